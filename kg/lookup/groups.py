"""Research groups, with their members and topics."""

from typing import Any

from kg.core.errors import BylineError
from kg.store.connection import Graph


def largest(graph: Graph, *, author: str | None = None, about: str = "", limit: int = 20) -> list[dict[str, Any]]:
    """Groups with their members and topics: those with most papers, or with most of one author's."""
    if author is not None:
        if not (found := graph.read("groups/author", id=author.strip())):
            raise BylineError(f"There is no author {author}.", "unknown_author")
        author = found[0]["id"]
    words = about.lower().replace(",", " ").split()
    ids = [row["id"] for row in graph.read("groups/largest", author=author, words=words, limit=limit)]
    return graph.read("groups/describe", ids=ids)
