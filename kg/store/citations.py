"""Linking papers to those that they cite, whichever came first."""

from kg.core.progress import Progress
from kg.store.connection import Graph

BATCH = 2000


def link(graph: Graph, progress: Progress) -> None:
    """Catches up with every change since it last ran to its end, so an interrupted import loses no link."""
    citing = graph.read("papers/citing")[0]["ids"]
    for start in range(0, len(citing), BATCH):
        progress("Linking citations", start, len(citing))
        graph.write("papers/cite", ids=citing[start : start + BATCH])
    graph.write("papers/cited")
