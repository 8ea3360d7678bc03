"""`byline import` and `byline remove`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from cli.output import Json, note, plain, progress, show_json
from kg.core.errors import BylineError

if TYPE_CHECKING:
    from kg.jobs.importing import Report
    from kg.sources.records import Problem, Record

app = typer.Typer()

_ALIKE = 10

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

    items = opened(files, format, source)
    with connect() as graph, progress() as report_progress:
        report = importing.add(graph, items, report_progress)
    warn(report.problems)
    if json:
        show_json(report)
    else:
        summarise(report)
        if report.added or report.updated:
            note("Next: byline resolve")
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


def opened(files: list[Path], format: str | None, source: str | None) -> "Iterator[tuple[Path, Record | Problem]]":
    """The files' records. Reads up to the first good one, so that useless input makes no workspace."""
    from kg.sources import reading
    from kg.sources.records import Problem

    items = reading.read(files, format=format, source=source)
    start = []
    for item in items:
        start.append(item)
        if not isinstance(item[1], Problem):
            return chain(start, items)
    warn(cast(Problem, problem) for _, problem in start)
    raise BylineError(f"No papers could be read from {', '.join(map(str, files))}. docs/formats.md lists the formats.")


def warn(problems: "Iterable[Problem]") -> None:
    """A line for each problem, or one for many of a kind, so that they do not bury the others."""
    kinds: defaultdict[tuple[str, str], list[Problem]] = defaultdict(list)
    for problem in problems:
        kinds[problem.file, problem.cause].append(problem)
    for (file, cause), alike in kinds.items():
        if len(alike) > _ALIKE:
            note(f"Skipped {len(alike):,} records of {file} ({cause}): {', '.join(p.place for p in alike)}")
        else:
            for problem in alike:
                note(f"Skipped {problem}")


def summarise(report: "Report") -> None:
    parts = [f"{report.added:,} new"]
    if report.matched:
        parts[0] += f" ({report.matched:,} of them matched to another record's paper)"
    others = {"updated": report.updated, "unchanged": report.unchanged, "skipped": len(report.problems)}
    parts += [f"{count:,} {word}" for word, count in others.items() if count]
    plain(f"Records: {', '.join(parts)}.")
    plain(f"The graph has {counted(report.papers, 'paper')} with {counted(report.mentions, 'mention')}.")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
