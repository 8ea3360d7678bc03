"""Telling whether an author or a paper is still as a curator saw it."""

import hashlib
import json
from collections.abc import Iterable, Mapping

from kg.core.errors import BylineError
from kg.store.graph import Graph


def version(name: str, hidden: bool, parts: Iterable[str]) -> str:
    """Of an author with this name and these mentions, or of a paper with these records."""
    return hashlib.sha256(json.dumps([name, hidden, sorted(parts)]).encode()).hexdigest()[:16]


def of_authors(graph: Graph, ids: Iterable[str]) -> dict[str, str]:
    """A retired id has none."""
    return _read(graph, list(ids), [])


def of_papers(graph: Graph, ids: Iterable[str]) -> dict[str, str]:
    return _read(graph, [], list(ids))


def check(graph: Graph, authors: Mapping[str, str], papers: Mapping[str, str]) -> None:
    """Raises unless each still has its version. Under the lease, that holds until the lease ends."""
    for kind, seen, read in (("person", authors, of_authors), ("paper", papers, of_papers)):
        if seen and read(graph, seen) != seen:
            raise BylineError(f"A correction or a resolve has changed this {kind} since you looked.", "outdated")


def epoch(graph: Graph) -> tuple[str, int]:
    """A value that changes with the records, the resolve and the staff list, and the number of undone corrections."""
    [row] = graph.read("lookup/epoch")
    return json.dumps(row["epoch"]), row["undone"]


def _read(graph: Graph, authors: list[str], papers: list[str]) -> dict[str, str]:
    rows = graph.read("lookup/versions", authors=authors, papers=papers)
    return {row["id"]: version(row["name"], row["hidden"], row["parts"]) for row in rows}
