"""`byline figures` and `byline report`."""

from pathlib import Path
from typing import Annotated

import typer

from cli import limits
from cli.output import Json, note, plain, progress, show_json, table
from kg.exports.kinds import Level
from kg.text.plurals import counted

app = typer.Typer()

_HEADINGS = {
    "author_id": "Id",
    "author_name": "Name",
    "fractional_papers": "Fractional",
    "first_authorships": "First",
    "last_authorships": "Last",
    "h_index": "h-index",
    "citation_sources": "Counts from",
}
# Too wide for a terminal. `--json` has them.
_LEFT_OUT = ("institution_id", "ror")


@app.command()
def figures(
    of: Annotated[Level, typer.Argument(help="Whose figures. `total` is everyone together.")] = Level.AUTHORS,
    by: limits.By = None,
    limit: Annotated[int, typer.Option(min=1, help="How many to show, those with most papers first.")] = 20,
    staff: limits.Staff = False,
    department: limits.Department = None,
    author: limits.Authors = None,
    years: limits.Years = None,
    types: limits.Types = None,
    json: Json = False,
) -> None:
    """Count the papers, authorships, citations and h-index of authors, departments or institutions.

    Example: byline figures authors --years 2020-2024 --type article,review
    """
    from kg.exports.tables import flat
    from kg.jobs import exporting
    from kg.lookup.selection import Selection
    from kg.store.connection import connect

    selection = Selection.of(staff, department, author or None, years, types)
    with connect(create=False) as graph, progress() as shown:
        found = exporting.figures_table(graph, of, selection, by or (), limit, shown)
    rows = [dict(zip(found.table.columns, row, strict=True)) for row in found.table.rows]
    if json:
        show_json(rows)
    elif rows:
        columns = [column for column in found.table.columns if column not in _LEFT_OUT]
        headings = [_HEADINGS.get(column, column.capitalize()) for column in columns]
        table(headings, ([flat(row[column]) for column in columns] for row in rows))
    if not rows:
        note(
            "No paper that counts fits these limits."
            if found.total or of is Level.AUTHORS
            else f"No {of} are on these papers."
        )
    elif found.total > limit:
        note(f"These are the first {limit:,} of {found.total:,}. Write all with `byline export FILE --what {of}`.")
    limits.tell_untied(found.untied)


@app.command()
def report(
    file: Annotated[Path, typer.Argument(help="The file to write, such as report.html.")],
    title: Annotated[str | None, typer.Option(help="The report's heading.")] = None,
    staff: limits.Staff = False,
    department: limits.Department = None,
    author: limits.Authors = None,
    years: limits.Years = None,
    types: limits.Types = None,
    json: Json = False,
) -> None:
    """Write a report on the corpus, a department or a person, as one HTML file that prints well.

    Example: byline report physics.html --department Physics
    """
    from kg.jobs import reporting
    from kg.lookup.selection import Selection
    from kg.store.connection import connect

    selection = Selection.of(staff, department, author or None, years, types)
    reporting.check(file)
    with connect(create=False) as graph, progress() as shown:
        written = reporting.run(graph, file, selection, title=title, progress=shown)
    limits.tell_untied(written.untied)
    if json:
        show_json(written)
    else:
        plain(f"Wrote a report on {counted(written.papers, 'paper')} to {written.file}.")
