"""`byline run` and `byline demo`."""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from cli.commands import export, papers, resolve
from cli.output import Json, note, plain, progress, show_json, table
from kg.core.errors import BylineError
from kg.sources import demo as sample

app = typer.Typer()

DEMO_HOME = Path("byline-demo")
DEMO_NAME = "Wei Wang"


@app.command()
def run(
    files: papers.Files,
    out: Annotated[Path | None, typer.Option(help="Write the assignment here: .csv, .tsv or .jsonl.")] = None,
    format: papers.Format = None,
    source: papers.Source = None,
    method: resolve.Method = None,
    seed: resolve.Seed = None,
    device: resolve.Device = "auto",
    workers: resolve.Workers = None,
    scheduler: resolve.Scheduler = None,
    json: Json = False,
) -> None:
    """Import papers, work out their authors, and export the result if asked.

    Example: byline run scopus.csv --out authors.csv
    """
    from kg.adversarial.device import check
    from kg.exports.targets import check_not_imported
    from kg.jobs import exporting, importing, resolving
    from kg.store.connection import connect

    check(device)
    prepared = exporting.prepare(out, inputs=files) if out else None
    items = papers.opened(files, format, source)
    exported = None
    with connect() as graph, resolve.cluster_at(scheduler, graph) as cluster, graph.lease("run"):
        if out:
            check_not_imported(graph, out)
        with progress() as report_progress:
            imported = importing.add(graph, items, report_progress)
        papers.warn(imported.problems)
        if not json:
            papers.summarise(imported)
        with progress() as report_progress:
            chosen = method and method.value
            resolved = resolving.run(
                graph,
                method=chosen,
                seed=seed,
                device=device,
                workers=workers,
                cluster=cluster,
                progress=report_progress,
            )
            if prepared:
                exported = exporting.run(graph, prepared, progress=report_progress)
    if json:
        show_json({"import": imported, "resolve": resolved, "export": exported})
    else:
        resolve.summarise(resolved)
        if exported:
            export.summarise(exported)
        note("Next: byline authors NAME, byline review" + ("" if out else ", byline export authors.csv"))
    raise typer.Exit(papers.SKIPPED if imported.problems else 0)


@app.command()
def demo(
    home: Annotated[Path, typer.Option(help="The folder for the demo's own workspace.")] = DEMO_HOME,
    json: Json = False,
) -> None:
    """Run the main job on a small invented corpus, in a workspace of its own.

    Example: byline demo
    """
    from kg.jobs import importing, resolving
    from kg.sources import reading
    from kg.store.connection import connect, external

    with connect(home=home) as graph, graph.lease("demo"), progress() as report_progress:
        if graph.read("records/other_sources", source=sample.SOURCE)[0]["found"]:
            raise BylineError(f"The workspace {home} holds other papers.", "demo_occupied")
        imported = importing.add(graph, reading.read([sample.PAPERS], source=sample.SOURCE), report_progress)
        resolved = resolving.run(graph, progress=report_progress)
        namesakes = graph.read("exports/namesakes", name=DEMO_NAME)
    commands = _next_steps(home, namesakes, external() is not None)
    if json:
        show_json({"import": imported, "resolve": resolved, "namesakes": namesakes, "next": commands})
        return
    plain(f"{imported.papers} invented papers have {imported.mentions} mentions of {resolved.authors} authors.")
    plain()
    rows = ([row["id"], row["papers"], "; ".join(row["written"]), row["institution"]] for row in namesakes)
    table(["Author", "Papers", "Written as", "Institution"], rows, title=f"The people called {DEMO_NAME}:")
    through_uv = "UV_RUN_RECURSION_DEPTH" in os.environ
    plain("\nTry next, with `uv run` before each `byline`:" if through_uv else "\nTry next:")
    for command in commands:
        plain(f"  {command}")
    plain("\nFor your own papers, open a new terminal and run: byline run FILE --out authors.csv")


def _next_steps(home: Path, namesakes: list[dict], external: bool) -> list[str]:
    folder = str(home.expanduser().resolve())
    if os.name == "nt":
        setup = ["$env:BYLINE_HOME = '{}'".format(folder.replace("'", "''")), "$env:NEO4J_URI = ''"]
    else:
        setup = [f"export BYLINE_HOME={shlex.quote(folder)}", "unset NEO4J_URI"]
    ids = [row["id"] for row in namesakes]
    return [
        *setup[: 1 + external],
        f'byline authors "{DEMO_NAME}"',
        *([f"byline show {ids[0]}"] if ids else []),
        *([f"byline explain {ids[0]} {ids[1]}"] if len(ids) > 1 else []),
        "byline groups",
        "byline export demo-authors.csv",
        "byline browse",
        "byline db stop",
    ]
