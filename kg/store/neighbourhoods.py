"""Reading papers, their mentions and all around them into columns."""

from collections import Counter

from kg.core.progress import Progress, silent
from kg.corpus.network import Tables
from kg.store.connection import Graph
from kg.store.paging import pages

# Columns in which the same text comes many times, and is kept once.
_REPEATING = ("venues", "names", "mention_papers")
# Columns of lists. Most are empty, and an empty tuple takes no room.
_LISTS = ("fields", "references", "affiliations")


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
    if any(tables.references):
        _cite_by_paper_id(graph, tables)
    return tables


def _cite_by_paper_id(graph: Graph, tables: Tables) -> None:
    """A reference may name any of a paper's records, and which of them gave the paper its id must not matter."""
    pairs = {
        pair
        for page in pages(graph, "neighbourhoods/other_ids", "records")
        for pair in zip(page["ids"], page["papers"], strict=True)
    }
    uses = Counter([*tables.paper_ids, *(other for other, _ in pairs)])
    papers = {other: paper for other, paper in pairs if uses[other] == 1}
    for index, references in enumerate(tables.references):
        if not papers.keys().isdisjoint(references):
            tables.references[index] = [papers.get(reference, reference) for reference in references]
