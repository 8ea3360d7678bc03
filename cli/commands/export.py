"""`byline export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli import limits
from cli.commands.papers import SKIPPED
from cli.output import Json, note, plain, progress, show_json
from kg.core.errors import BylineError
from kg.exports.kinds import MAX_AUTHORS, Kind
from kg.text.plurals import counted

if TYPE_CHECKING:
    from kg.jobs.exporting import Exported

app = typer.Typer()

# What a row is, for each kind of export.
_ROWS = {
    "affiliations": "affiliation",
    "assignment": "mention",
    "authors": "author",
    "departments": "department",
    "institutions": "institution",
    "network": "author",
    "papers": "paper",
    "relabelled": "record",
}


@app.command()
def export(
    file: Annotated[
        Path,
        typer.Argument(
            help="A table: .csv, .xlsx, .tsv or .jsonl. Papers: also .bib or .ris. A network: .gexf or .json."
        ),
    ],
    what: Annotated[
        Kind | None,
        typer.Option(help="By default the assignment, the network for .gexf, and papers for .bib and .ris."),
    ] = None,
    relabel: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="ORIGINAL", help="Copy this Scopus or WoS file with one label per person. Repeat for more."
        ),
    ] = None,
    by: limits.By = None,
    max_authors: Annotated[
        int, typer.Option(min=2, help="In the network, papers with more authors give no links.")
    ] = MAX_AUTHORS,
    min_papers: Annotated[int, typer.Option(min=0, help="In the network, leave out authors with fewer papers.")] = 0,
    staff: limits.Staff = False,
    department: limits.Department = None,
    author: limits.Authors = None,
    years: limits.Years = None,
    types: limits.Types = None,
    json: Json = False,
) -> None:
    """Write a file: each mention's author, the authors with their figures, their papers, or their network.

    Example: byline export people.xlsx --what authors --years 2020-2024
    """
    from kg.jobs import exporting
    from kg.lookup.selection import Selection
    from kg.store.connection import connect

    if relabel and (what or by):
        raise BylineError(f"--relabel and {'--what' if what else '--by'} ask for different files. Give one of them.")
    selection = Selection.of(staff, department, author or None, years, types)
    if relabel:
        prepared = exporting.prepare_relabelling(file, relabel, selection)
    else:
        prepared = exporting.prepare(file, what, selection=selection, by=by or ())
    with connect(create=False) as graph, progress() as shown:
        report = exporting.run(graph, prepared, max_authors=max_authors, min_papers=min_papers, progress=shown)
    if report.unresolved:
        note(f"No author_id yet for {counted(report.unresolved, 'mention')}. Run `byline resolve`, and export again.")
    limits.tell_untied(report.untied)
    for problem in report.problems:
        note(f"Left out {problem}")
    if json:
        show_json(report)
    else:
        summarise(report, bool(by))
    raise typer.Exit(SKIPPED if report.problems else 0)


def summarise(report: "Exported", broken_down: bool = False) -> None:
    content = counted(report.rows, "row" if broken_down else _ROWS.get(report.kind, "row"))
    if report.kind == Kind.NETWORK:
        content += f" and {counted(report.links, 'link')}"
    plain(f"Wrote {content} to {report.file}.")
    if report.kind == Kind.PROFILES and not report.rows:
        plain("Byline disagrees with no source's author id on these papers.")
    if report.duplicates:
        plain(f"Left out {counted(report.duplicates, 'record')} of papers that are in it already.")
    if report.large_papers:
        plain(f"{counted(report.large_papers, 'paper')} with more authors than --max-authors gave no links.")
