"""The list of authors, with their variants and counts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path

from kg.core.progress import Progress, silent
from kg.exports import people, tables
from kg.store.connection import Graph
from kg.store.paging import pages

COLUMNS = ("author_id", "author_name", "papers", "first_year", "last_year", "variants", "orcids", "institutions")
INSTITUTIONS = 10


def write(graph: Graph, path: Path, progress: Progress = silent) -> int:
    """The most published first."""
    known = people.read(graph)
    rows = sorted(_rows(graph, known, tables.is_json(path), progress), key=lambda row: (-row[2], row[1], row[0]))
    if people.have_local_ids(known):
        return tables.write(path, (*COLUMNS, "local_id"), ((*row, known[row[0]].local_id or None) for row in rows))
    return tables.write(path, COLUMNS, rows)


def _rows(graph: Graph, known: Mapping[str, people.Person], nested: bool, progress: Progress) -> Iterator[tuple]:
    def counted(texts: Iterable[str], most: int | None = None) -> dict[str, int] | str:
        counts = dict(Counter(sorted(texts)).most_common(most))
        return counts if nested else "; ".join(f"{text} ({count})" for text, count in counts.items())

    for page in pages(graph, "exports/authors", "authors", "Reading authors", progress):
        for author, papers, names, orcids, institutions, first_year, last_year in page["authors"]:
            person = known[author]
            yield (
                author,
                person.name,
                papers,
                first_year,
                last_year,
                counted([person.name] * len(names) if person.hidden else names),
                sorted(orcids) if nested else "; ".join(sorted(orcids)),
                counted(chain.from_iterable(institutions), INSTITUTIONS),
            )
