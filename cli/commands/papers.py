"""`byline import` and `byline remove`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.advice import tell_problems
from cli.output import Json, note, plain, progress, show_json
from kg.text.plurals import counted

if TYPE_CHECKING:
    from kg.jobs.importing import Imported

app = typer.Typer()

# The exit status when the work was done but some records were skipped.
SKIPPED = 3

Files = Annotated[list[Path], typer.Argument(metavar="FILE...", help="Export files or folders of them; .gz too.")]
Format = Annotated[str | None, typer.Option("--format", help="The files' format, if it is not recognised.")]
Source = Annotated[
    str | None, typer.Option(help="The collection within which the ids are unique. By default, the files' kind.")
]


@app.command("import")
def import_(files: Files, format: Format = None, source: Source = None, json: Json = False) -> None:
    """Add papers to the graph.

    Example: byline import scopus.csv savedrecs.txt
    """
    from kg.jobs import importing
    from kg.store.connection import connect

    items = importing.opened(files, format, source)
    with connect() as graph, progress() as report_progress:
        report = importing.add(graph, items, report_progress)
    tell(report, report if json else None)
    raise typer.Exit(SKIPPED if report.problems else 0)


@app.command()
def remove(
    targets: Annotated[
        list[str], typer.Argument(metavar="PAPER|FILE...", help="Papers' ids or DOIs, or imported files or folders.")
    ],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would go, and change nothing.")] = False,
    json: Json = False,
) -> None:
    """Take papers, or all of a file's records, out of the graph.

    Example: byline remove scopus.csv
    """
    from kg.jobs import removal
    from kg.store.connection import connect

    with connect(create=False) as graph, progress() as report_progress:
        report = removal.remove(graph, targets, dry_run=dry_run, progress=report_progress)
    if json:
        show_json(report)
        return
    verb = "Would remove" if dry_run else "Removed"
    plain(f"{verb} {counted(report.records, 'record')} and {counted(report.papers, 'paper')}.")
    for file, count in report.kept.items():
        plain(f"Kept {counted(count, 'record')} that also came from {file}.")
    if report.records and not dry_run:
        note("Next: byline resolve")


def tell(report: "Imported", as_json: object) -> None:
    """An import's problems, and then its outcome in words, or else `as_json`."""
    warn(report)
    if as_json:
        show_json(as_json)
    else:
        summarise(report)
        if report.added or report.updated:
            note("Next: byline resolve")


def warn(report: "Imported") -> None:
    tell_problems([*report.notices, *report.problems])


def summarise(report: "Imported") -> None:
    parts = [f"{report.added:,} new"]
    if report.matched:
        parts[0] += f" ({report.matched:,} of them matched to another record's paper)"
    others = {"updated": report.updated, "unchanged": report.unchanged, "skipped": len(report.problems)}
    parts += [f"{count:,} {word}" for word, count in others.items() if count]
    plain(f"Records: {', '.join(parts)}.")
    plain(f"The graph has {counted(report.papers, 'paper')} with {counted(report.mentions, 'mention')}.")
