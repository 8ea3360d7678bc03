"""Which author each personal entry of each record is."""

from collections.abc import Iterator, Mapping, Sequence

from kg.core.progress import Progress, silent
from kg.exports import people
from kg.exports.tables import Table
from kg.lookup.selection import Scope
from kg.papers.merging import decode
from kg.sources.records import Record
from kg.store.graph import Graph
from kg.store.paging import pages

COLUMNS = (
    "paper", "position", "name", "author_id", "author_name", "confidence", "orcid", "doi", "year", "title", "source",
)  # fmt: skip

# A mention's author, the author's name, the confidence, its ORCID, and a name to show in place of its own.
Decided = tuple[str | None, str | None, float | None, str, str]
_UNRESOLVED = (None, None, None, "", "")
_NOBODY = people.Person("", "")


def table(scope: Scope, progress: Progress = silent) -> Table:
    """By source, record and position. The caller holds the lease until it has read the rows."""
    graph = scope.graph
    known = people.read(graph)
    rows = _rows(scope, known, progress)
    if scope.authors is not None:
        rows = (row for row in rows if scope.has_author(row[3]))
    if people.have_local_ids(graph):
        return Table((*COLUMNS, "local_id"), ((*row, known.get(row[3], _NOBODY).local_id or None) for row in rows))
    return Table(COLUMNS, rows)


def authors(graph: Graph, progress: Progress = silent) -> Iterator[tuple[str, str, int, str | None]]:
    """Source, record id, position and author id for each personal entry. An unresolved one has no author."""
    return ((row[-1], row[0], row[1], row[3]) for row in _rows(Scope(graph), {}, progress))


def rows_of(
    record: Record, mentions: Sequence[str], doi: str | None, year: int | None, decided: Mapping[str, Decided]
) -> Iterator[tuple]:
    """`COLUMNS` for one record. What it lacks of ORCID, DOI and year comes from its paper."""
    ending = (record.doi or doi, record.year or year, record.title or None, record.source)
    for position, (entry, mention) in enumerate(zip(record.authors, mentions, strict=True), 1):
        if not entry.collective:
            author, name, confidence, orcid, mask = decided.get(mention, _UNRESOLVED)
            yield (
                record.id,
                position,
                mask or entry.shown,
                author,
                name,
                confidence,
                entry.orcid or orcid or None,
                *ending,
            )


def _rows(scope: Scope, known: Mapping[str, people.Person], progress: Progress) -> Iterator[tuple]:
    for page in pages(scope.graph, "exports/assignment", "records", "Reading the assignment", progress):
        names = (known.get(author, _NOBODY).name or None for author in page["authors"])
        confidences = (round(each, 3) if each >= 0 else None for each in page["confidences"])
        decisions = zip(page["authors"], names, confidences, page["orcids"], page["masks"], strict=True)
        decided = dict(zip(page["mentions"], decisions, strict=True))
        columns = (page[column] for column in ("paperIds", "records", "listed", "dois", "years"))
        for paper, json, mentions, doi, year in zip(*columns, strict=True):
            if scope.has_paper(paper):
                yield from rows_of(decode(json), mentions, doi, year, decided)
