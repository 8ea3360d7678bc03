"""Research groups, with their members and topics."""

from typing import Any

from kg.curation.references import find
from kg.store.graph import Graph


def largest(graph: Graph, *, author: str | None = None, about: str = "", limit: int = 20) -> list[dict[str, Any]]:
    """Groups with their members and topics: those with most papers, or with most of one author's."""
    if author is not None:
        author = find(graph, author).author
    words = about.lower().replace(",", " ").split()
    ids = [row["id"] for row in graph.read("groups/largest", author=author, words=words, limit=limit)]
    return graph.read("groups/describe", ids=ids)
