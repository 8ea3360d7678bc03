"""Linking papers to those that they cite, whichever came first."""

from kg.core.progress import Progress
from kg.papers.citations import Citable
from kg.store.graph import Graph

BATCH = 2000


def link(graph: Graph, progress: Progress) -> None:
    """Catches up with every change since it last ran to its end, so an interrupted import loses no link."""
    citing = graph.read("citations/outdated")[0]["ids"]
    for start in range(0, len(citing), BATCH):
        progress("Linking citations", start, len(citing))
        papers = graph.read("citations/references", ids=citing[start : start + BATCH])[0]["papers"]
        references = list({reference for *_, own in papers for reference in own})
        citable = Citable(graph.read("citations/candidates", references=references)[0]["records"])
        rows = [(paper[0], list(citable.cited(*paper).items())) for paper in papers]
        graph.write("citations/replace", rows=rows)
    graph.write("citations/done")
