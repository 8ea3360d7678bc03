"""The list of authors: who they are, their figures, and what the sources and the staff list know of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from kg.core.progress import Progress, silent
from kg.exports import people
from kg.exports.figures import cells, listed_authors
from kg.exports.tables import Table
from kg.lookup import counting, figures
from kg.lookup.hidden import HiddenNames
from kg.lookup.selection import Scope, in_batches

COLUMNS = ("author_id", "author_name", "papers", "first_year", "last_year", "variants", "orcids", "institutions")
INSTITUTIONS = 10


def table(scope: Scope, progress: Progress = silent, *, order: Sequence[str] = ()) -> Table:
    """The selected authors in this order, or else the most published first.

    The figures are those of the selected papers. The other columns describe the person, from all papers.
    """
    graph, hidden = scope.graph, HiddenNames(scope.graph)
    credits = figures.of_authors(figures.papers(scope, progress), scope.authors)
    has_local_ids = people.have_local_ids(graph)
    columns = [*COLUMNS, *["local_id"] * has_local_ids, *counting.COLUMNS[1:], "source_ids"]
    own_columns, own_cells = _staff_columns(scope, columns, hidden)
    blank = [None] * len(own_columns)
    rows: list[tuple] = []
    for row in in_batches(graph, "exports/authors", listed_authors(scope, credits), "Reading authors", progress):
        id, name, first_year, last_year, names, orcids, institutions, source_ids, local_id = row
        papers, *counts = cells(credits.get(id, ()))
        rows.append(
            (
                *(id, name, papers, first_year, last_year, _counted(names), sorted(orcids)),
                _counted(chain.from_iterable(institutions), INSTITUTIONS),
                *[local_id] * has_local_ids,
                *counts,
                # A source's profile goes by the name on the papers.
                [] if id in hidden or not source_ids else list(_counted(chain.from_iterable(source_ids))),
                *own_cells.get(id, blank),
            )
        )
    place = {id: at for at, id in enumerate(order)}
    rows.sort(key=lambda row: (place.get(row[0], 0), -row[2], row[1], row[0]))
    return Table((*columns, *own_columns), rows)


def _counted(texts: Iterable[str], most: int | None = None) -> dict[str, int]:
    if len(ordered := sorted(texts)) < 2:
        return dict.fromkeys(ordered, 1)
    return dict(Counter(ordered).most_common(most))


def _staff_columns(
    scope: Scope, taken: Sequence[str], hidden: HiddenNames
) -> tuple[list[str], dict[str, list[str | None]]]:
    """The headings of the staff list's own columns, and each tied author's cells."""
    own = list(dict.fromkeys(column for member in scope.staff for column in member.columns))
    headings, used = [], {heading.casefold() for heading in taken}
    for heading in own:
        while heading.casefold() in used:
            heading = f"staff_{heading}"
        used.add(heading.casefold())
        headings.append(heading)
    return headings, {
        member.author: [
            None if not (cell := member.columns.get(column)) or hidden.reveals(cell, member.author) else cell
            for column in own
        ]
        for member in scope.staff
        if member.author
    }
