"""`byline export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.commands.papers import SKIPPED, counted
from cli.output import Json, note, plain, progress, show_json
from kg.core.errors import BylineError
from kg.exports.kinds import MAX_AUTHORS, Kind

if TYPE_CHECKING:
    from kg.jobs.exporting import Exported

app = typer.Typer()


@app.command()
def export(
    file: Annotated[Path, typer.Argument(help="A table: .csv, .tsv or .jsonl. A network: .gexf or .json.")],
    what: Annotated[Kind | None, typer.Option(help="By default the assignment, or the network for .gexf.")] = None,
    relabel: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="ORIGINAL", help="Copy this Scopus or WoS file with one label per person. Repeat for more."
        ),
    ] = None,
    max_authors: Annotated[
        int, typer.Option(min=2, help="In the network, papers with more authors give no links.")
    ] = MAX_AUTHORS,
    json: Json = False,
) -> None:
    """Write who is who to a file: each mention's author, the authors, or their network.

    Example: byline export authors.csv
    """
    from kg.jobs import exporting
    from kg.store.connection import connect

    if relabel and what:
        raise BylineError("--relabel and --what ask for different files. Give one of them.")
    prepared = exporting.prepare_relabelling(file, relabel) if relabel else exporting.prepare(file, what)
    with connect(create=False) as graph, progress() as report_progress:
        report = exporting.run(graph, prepared, max_authors=max_authors, progress=report_progress)
    if report.unresolved:
        note(f"No author_id yet for {counted(report.unresolved, 'mention')}. Run `byline resolve`, and export again.")
    for problem in report.problems:
        note(f"Left out {problem}")
    if json:
        show_json(report)
    else:
        summarise(report)
    raise typer.Exit(SKIPPED if report.problems else 0)


def summarise(report: "Exported") -> None:
    content = counted(report.rows, {"assignment": "mention", "relabelled": "record"}.get(report.kind, "author"))
    if report.kind == Kind.NETWORK:
        content += f" and {counted(report.links, 'link')}"
    plain(f"Wrote {content} to {report.file}.")
    if report.duplicates:
        plain(f"Left out {counted(report.duplicates, 'record')} of papers that are in it already.")
    if report.large_papers:
        plain(f"{counted(report.large_papers, 'paper')} with more authors than --max-authors gave no links.")
