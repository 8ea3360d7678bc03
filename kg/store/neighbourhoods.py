"""Reading papers, their mentions and all around them into columns."""

from kg.core.progress import Progress, silent
from kg.corpus.network import Tables
from kg.store.graph import Graph
from kg.store.paging import pages

# Columns in which the same text comes many times, and is kept once.
_REPEATING = ("venues", "names", "mention_papers")
# Columns of lists. Most are empty, and an empty tuple takes no room.
_LISTS = ("fields", "citations", "references", "affiliations")


def read(graph: Graph, progress: Progress = silent) -> Tables:
    """Every paper, and every mention of a person. Hold the lease to get one state of the graph."""
    tables = Tables()
    texts: dict[str, str] = {}
    for page in pages(graph, "neighbourhoods/page", "papers", "Reading the graph", progress):
        for column, values in page.items():
            if column in _REPEATING:
                values = map(texts.setdefault, values, values)
            elif column in _LISTS:
                values = map(tuple, values)
            getattr(tables, column).extend(values)
    return tables
