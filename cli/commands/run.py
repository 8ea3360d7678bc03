"""`byline run` and `byline demo`."""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from cli.commands import export, papers, resolve
from cli.output import Json, note, plain, progress, show_json, table

app = typer.Typer()

DEMO_HOME = Path("byline-demo")


@app.command()
def run(
    files: papers.Files,
    out: Annotated[Path | None, typer.Option(help="Write the assignment here: .csv, .tsv or .jsonl.")] = None,
    format: papers.Format = None,
    source: papers.Source = None,
    method: resolve.Method = None,
    seed: resolve.Seed = None,
    source_ids: resolve.SourceIds = None,
    device: resolve.Device = "auto",
    workers: resolve.Workers = None,
    scheduler: resolve.Scheduler = None,
    json: Json = False,
) -> None:
    """Import papers, work out their authors, and export the result if asked.

    Example: byline run scopus.csv --out authors.csv
    """
    from kg.jobs import running
    from kg.store.connection import connect

    job = running.prepare(files, out=out, format=format, source=source, device=device)
    with connect() as graph, progress() as report_progress:
        ran = running.run(
            graph,
            job,
            method=method and method.value,
            seed=seed,
            source_ids=source_ids,
            workers=workers,
            scheduler=scheduler,
            progress=report_progress,
            on_import=papers.warn,
        )
    imported, resolved, exported = ran.imported, ran.resolved, ran.exported
    if json:
        show_json({"import": imported, "resolve": resolved, "export": exported})
    else:
        papers.summarise(imported)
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
    from kg.jobs import running
    from kg.store.connection import connect, external

    with connect(home=home) as graph, progress() as report_progress:
        ran, namesakes = running.demo(graph, report_progress)
    imported, resolved = ran.imported, ran.resolved
    commands = _next_steps(home, running.DEMO_NAME, namesakes, external() is not None)
    if json:
        show_json({"import": imported, "resolve": resolved, "namesakes": namesakes, "next": commands})
        return
    plain(f"{imported.papers} invented papers have {imported.mentions} mentions of {resolved.authors} authors.")
    plain()
    rows = ([row["id"], row["papers"], "; ".join(row["written"]), row["institution"]] for row in namesakes)
    table(["Author", "Papers", "Written as", "Institution"], rows, title=f"The people called {running.DEMO_NAME}:")
    through_uv = "UV_RUN_RECURSION_DEPTH" in os.environ
    plain("\nTry next, with `uv run` before each `byline`:" if through_uv else "\nTry next:")
    for command in commands:
        plain(f"  {command}")
    plain("\nFor your own papers, open a new terminal and run: byline run FILE --out authors.csv")


def _next_steps(home: Path, name: str, namesakes: list[dict], external: bool) -> list[str]:
    folder = str(home.expanduser().resolve())
    if os.name == "nt":
        setup = ["$env:BYLINE_HOME = '{}'".format(folder.replace("'", "''")), "$env:NEO4J_URI = ''"]
    else:
        setup = [f"export BYLINE_HOME={shlex.quote(folder)}", "unset NEO4J_URI"]
    ids = [row["id"] for row in namesakes]
    return [
        *setup[: 1 + external],
        f'byline authors "{name}"',
        *([f"byline show {ids[0]}"] if ids else []),
        *([f"byline explain {ids[0]} {ids[1]}"] if len(ids) > 1 else []),
        "byline groups",
        "byline export demo-authors.csv",
        "byline browse",
        "byline db stop",
    ]
