"""Tables of figures: a row for each author, department or institution, or for each of its years and types."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from kg.core.progress import Progress, silent
from kg.exports.kinds import By, Level
from kg.exports.tables import Table
from kg.lookup import counting, figures
from kg.lookup.counting import Credit
from kg.lookup.selection import Scope

_HEADINGS = {
    Level.AUTHORS: ("author_id", "author_name"),
    Level.DEPARTMENTS: ("department", "staff"),
    Level.INSTITUTIONS: ("institution_id", "institution", "country", "ror"),
    Level.TOTAL: (),
}


class Ranking(NamedTuple):
    table: Table
    # How many holders there are, whatever the limit.
    total: int
    # Selected members of staff who are tied to no author.
    untied: int


def ranking(
    scope: Scope, level: Level, by: Collection[By] = (), limit: int | None = None, progress: Progress = silent
) -> Ranking:
    """The first `limit` holders, those with most papers first."""
    credits: figures.Credits
    described: dict[str, tuple]
    if level is Level.AUTHORS:
        order = figures.leading(credits := figures.of_selected_authors(scope, progress), limit)
        described = {id: (id, name) for id, name in figures.author_names(scope.graph, order).items()}
    elif level is Level.DEPARTMENTS:
        order = figures.leading(credits := figures.of_selected_departments(scope, progress), limit)
        described = {name: (name, len(scope.departments[name])) for name in order}
    elif level is Level.INSTITUTIONS:
        order = figures.leading(credits := figures.of_institutions(figures.papers(scope, progress, places=True)), limit)
        found = figures.institutions(scope.graph, order)
        described = {key: (key, each.name, each.country, each.ror) for key, each in found.items()}
    else:
        credits = {"": figures.of_all(figures.papers(scope, progress), scope.authors)}
        order, described = [""], {"": ()}
    splits = [each for each in By if each in by]
    rows = [(*described[key], *parts, *cells(own)) for key in order for parts, own in _split(credits[key], splits)]
    return Ranking(Table((*_HEADINGS[level], *map(str, splits), *counting.COLUMNS), rows), len(credits), scope.untied)


def cells(own: Sequence[Credit]) -> tuple:
    """One holder's figures, under `counting.COLUMNS`."""
    return tuple(vars(counting.summed(own)).values())


def listed_authors(scope: Scope, with_papers: Collection[str]) -> list[str]:
    """The authors that a list has. One who has no paper that counts is left out only by a limit on years or types."""
    if scope.authors is not None:
        return sorted(scope.authors)
    return sorted(with_papers if scope.selection.limits_papers else scope.graph.read("exports/author_ids")[0]["ids"])


def _split(own: Sequence[Credit], by: Sequence[By]) -> Iterator[tuple[tuple, Sequence[Credit]]]:
    if not by:
        yield (), own
        return
    for value, part in (counting.by_year(own) if by[0] is By.YEAR else counting.by_type(own)).items():
        yield from (((value, *values), credits) for values, credits in _split(part, by[1:]))
