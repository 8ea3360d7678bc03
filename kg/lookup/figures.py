"""The figures of authors, departments and institutions, and of all of them together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.lookup import counting, staff
from kg.lookup.counting import CountedPaper, Credit
from kg.lookup.reading import Reader
from kg.lookup.selection import EVERYTHING, Scope, Selection, in_batches, papers_in_batches
from kg.store.graph import Graph

Credits = dict[str, list[Credit]]


@dataclass(frozen=True)
class Institution:
    name: str
    country: str | None
    ror: str | None


def papers(scope: Scope, progress: Progress = silent, *, places: bool = False) -> list[CountedPaper]:
    """The selected papers that count, the newest first. Venues and institutions are read only with `places`."""
    return _read(scope.graph, scope.papers, scope.selection, places, progress)


def of_authors(counted: Iterable[CountedPaper], only: frozenset[str] | None = None) -> Credits:
    def holders(paper: CountedPaper) -> list[tuple[str, ...]]:
        return [(author,) if author and (only is None or author in only) else () for author in paper.authors]

    return counting.credits(counted, holders)


def of_departments(counted: Iterable[CountedPaper], scope: Scope) -> Credits:
    """Every selected department, also one without papers. Someone in several shares their part among all of those."""
    own: dict[str, list[str]] = defaultdict(list)
    for name, members in (Scope(scope.graph) if scope.selection.department else scope).departments.items():
        for author in {member.author for member in members if member.author and scope.has_author(member.author)}:
            own[author].append(name)
    credits = counting.credits(counted, lambda paper: [own.get(author, ()) for author in paper.authors])
    return {name: credits.get(name, []) for name in scope.departments}


def of_institutions(counted: Iterable[CountedPaper]) -> Credits:
    return counting.credits(counted, lambda paper: paper.institutions)


def of_all(counted: Iterable[CountedPaper], only: frozenset[str] | None = None) -> list[Credit]:
    """The credits of these authors as one body, or of everyone. Then a paper by a consortium alone counts too."""
    if only is None:
        return [(paper, 1.0, bool(paper.authors), len(paper.authors) > 1) for paper in counted]
    found = counting.credits(counted, lambda paper: [("",) if author in only else () for author in paper.authors])
    return found.get("", [])


def leading(credits: Credits, limit: int | None = None) -> list[str]:
    """The holders with most papers first, and among equals those with most citations."""
    order = sorted(credits, key=lambda holder: -len(credits[holder]))
    if limit and limit < len(order):
        least = len(credits[order[limit - 1]])
        order = [holder for holder in order if len(credits[holder]) >= least]
    order.sort(key=lambda holder: (-len(own := credits[holder]), -sum(c[0].citations or 0 for c in own), holder))
    return order[:limit]


def author_names(graph: Graph, ids: Sequence[str]) -> dict[str, str]:
    return {row[0]: row[1] for row in in_batches(graph, "figures/author_names", ids)}


def institutions(graph: Graph, keys: Sequence[str]) -> dict[str, Institution]:
    return {key: Institution(*rest) for key, *rest in in_batches(graph, "figures/institutions", keys)}


def of_selected_authors(scope: Scope, progress: Progress = silent) -> Credits:
    """Under a limit on people, also those who have no paper that counts."""
    return {id: [] for id in scope.authors or ()} | of_authors(papers(scope, progress), scope.authors)


def of_selected_departments(scope: Scope, progress: Progress = silent) -> Credits:
    if not staff.departments(scope.graph):
        raise BylineError("The staff list has no column of departments.")
    return of_departments(papers(scope, progress), scope)


def for_authors(reader: Reader, ids: Sequence[str], selection: Selection = EVERYTHING) -> Credits:
    """Each of these authors' credits, in the selection's years and types."""
    found = reader.graph.read("figures/authors_papers", ids=ids, **selection.filters)[0]["ids"]
    counted = _read(reader.graph, found, selection, False, reader.in_time)
    return {id: [] for id in ids} | of_authors(counted, frozenset(ids))


def for_institutions(reader: Reader, keys: Sequence[str], selection: Selection = EVERYTHING) -> Credits:
    """Each of these institutions' credits, in the selection's years and types."""
    found = reader.graph.read("figures/institutions_papers", ids=keys, **selection.filters)[0]["ids"]
    credits = of_institutions(_read(reader.graph, found, selection, True, reader.in_time))
    return {key: credits.get(key, []) for key in keys}


def _read(
    graph: Graph, ids: Sequence[str], selection: Selection, places: bool, progress: Progress
) -> list[CountedPaper]:
    rows = papers_in_batches(graph, "figures/teams", ids, "Counting papers", progress, places=places)
    return [CountedPaper(*row) for row in rows if selection.counts(row[2])]
