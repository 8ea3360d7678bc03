"""The list of authors, with their variants and counts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from kg.core.progress import Progress, silent
from kg.exports import people
from kg.exports.tables import Table
from kg.store.graph import Graph
from kg.store.paging import pages

COLUMNS = ("author_id", "author_name", "papers", "first_year", "last_year", "variants", "orcids", "institutions")
INSTITUTIONS = 10


def table(
    graph: Graph, progress: Progress = silent, *, nested: bool = False, ids: Sequence[str] | None = None
) -> Table:
    """These authors in this order, or all with the most published first. `nested` keeps lists and counts as such."""

    def counted(texts: Iterable[str], most: int | None = None) -> dict[str, int] | str:
        counts = dict(Counter(sorted(texts)).most_common(most))
        return counts if nested else "; ".join(f"{text} ({count})" for text, count in counts.items())

    if ids is None:
        found: Iterable[dict] = pages(graph, "exports/authors", "authors", "Reading authors", progress, ids=[])
    else:
        found = graph.read("exports/authors", first="", last="", ids=ids)
    rows: list[tuple] = [
        (
            *plain,
            counted(names),
            sorted(orcids) if nested else "; ".join(sorted(orcids)),
            counted(chain.from_iterable(institutions), INSTITUTIONS),
            local_id,
        )
        for page in found
        for *plain, names, orcids, institutions, local_id in page["authors"]
    ]
    place = {id: at for at, id in enumerate(ids or ())}
    rows.sort(key=lambda row: (place.get(row[0], 0), -row[2], row[1], row[0]))
    if people.have_local_ids(graph):
        return Table((*COLUMNS, "local_id"), rows)
    return Table(COLUMNS, (row[:-1] for row in rows))
