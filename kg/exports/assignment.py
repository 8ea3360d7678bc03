"""Which author each personal entry of each record is."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from kg.core.progress import Progress, silent
from kg.exports import people, tables
from kg.papers.merging import decode
from kg.store.connection import Graph
from kg.store.paging import pages

COLUMNS = (
    "paper", "position", "name", "author_id", "author_name", "confidence", "orcid", "doi", "year", "title", "source",
)  # fmt: skip
_NOBODY = people.Person("", "", False)


def write(graph: Graph, path: Path, progress: Progress = silent) -> int:
    known = people.read(graph)
    if people.have_local_ids(known):
        extended = ((*row, known.get(row[3], _NOBODY).local_id or None) for row in rows(graph, known, progress))
        return tables.write(path, (*COLUMNS, "local_id"), extended)
    return tables.write(path, COLUMNS, rows(graph, known, progress))


def authors(graph: Graph, progress: Progress = silent) -> Iterator[tuple[str, str, int, str | None]]:
    """Source, record id, position and author id for each personal entry. An unresolved one has no author."""
    return ((row[-1], row[0], row[1], row[3]) for row in rows(graph, {}, progress))


def rows(graph: Graph, known: Mapping[str, people.Person], progress: Progress) -> Iterator[tuple]:
    """`COLUMNS`, by source, record and position. What a record lacks of ORCID, DOI and year comes from its paper."""
    for page in pages(graph, "exports/assignment", "records", "Reading the assignment", progress):
        decisions = zip(page["authors"], page["confidences"], page["orcids"], strict=True)
        decided = dict(zip(page["mentions"], decisions, strict=True))
        for json, mentions, doi, year in zip(page["records"], page["listed"], page["dois"], page["years"], strict=True):
            record = decode(json)
            ending = (record.doi or doi, record.year or year, record.title or None, record.source)
            for position, (entry, mention) in enumerate(zip(record.authors, mentions, strict=True), 1):
                if entry.collective:
                    continue
                author, confidence, orcid = decided.get(mention, (None, -1, ""))
                name, _, hidden = known.get(author, _NOBODY)
                yield (
                    record.id,
                    position,
                    name if hidden else entry.shown,
                    author,
                    name or None,
                    round(confidence, 3) if confidence >= 0 else None,
                    entry.orcid or orcid or None,
                    *ending,
                )
