"""Reading the whole graph in bounded pages. The driver takes a page of columns far faster than as many rows."""

import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from kg.core.progress import Progress, silent
from kg.store.graph import Graph, Row

PAGE = 4000
# Neo4j Community gives each query one core.
READERS = min(4, os.cpu_count() or 1)


def pages(
    graph: Graph, query: str, over: str, stage: str = "", progress: Progress = silent, **params: object
) -> Iterator[Row]:
    """The one row of `query` for each range of keys, from `$first` to `$last`, in order.

    `over` is `papers`, `records` or `authors`. A caller that needs one state of the graph holds the lease.
    """
    [bounds] = graph.read(f"pages/{over}", size=PAGE)
    ranges = deque(bounds["ranges"])
    coming: deque[Future[list[Row]]] = deque()
    with ThreadPoolExecutor(READERS) as readers:
        for done in range(0, bounds["total"], PAGE):
            progress(stage, done, bounds["total"])
            while ranges and len(coming) <= READERS:
                first, last = ranges.popleft()
                coming.append(readers.submit(graph.read, query, first=first, last=last, **params))
            yield coming.popleft().result()[0]
