"""Reading the whole graph in bounded pages. The driver takes a page of columns far faster than as many rows."""

import os
from collections.abc import Iterator, Sequence

from kg.core.parallel import ahead
from kg.core.progress import Progress, silent
from kg.store.graph import Graph, Row

PAGE = 4000
# A page of papers ends at about so many mentions, since one paper may have thousands.
MENTIONS = 20_000
# Neo4j Community gives each query one core.
READERS = min(4, os.cpu_count() or 1)


def pages(
    graph: Graph, query: str, over: str, stage: str = "", progress: Progress = silent, **params: object
) -> Iterator[Row]:
    """The one row of `query` for each range of keys, from `$first` to `$last`, in order.

    `over` is `papers`, `records` or `authors`. A caller that needs one state of the graph holds the lease.
    """
    [bounds] = graph.read(f"pages/{over}", size=PAGE)

    def page(ends: list[str]) -> Row:
        return graph.read(query, first=ends[0], last=ends[1], **params)[0]

    for number, row in enumerate(ahead(page, bounds["ranges"], READERS)):
        progress(stage, number * PAGE, bounds["total"])
        yield row


def of_papers(graph: Graph, ids: Sequence[str], most: int = PAGE) -> Iterator[list[str]]:
    """The ids in lists of at most so many, which are shorter where the papers have large teams."""
    for start in range(0, len(ids), most):
        part, page, mentions = ids[start : start + most], list[str](), 0
        for id, count in zip(part, graph.read("pages/mentions", ids=part)[0]["counts"], strict=True):
            if mentions >= MENTIONS:
                yield page
                page, mentions = [], 0
            page.append(id)
            mentions += count
        yield page
