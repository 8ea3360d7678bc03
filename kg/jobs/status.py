"""Where the graph is, how to reach it with plain Cypher, and how much it holds."""

from dataclasses import dataclass
from pathlib import Path

from kg.server import state
from kg.server.workspace import locate
from kg.store.connection import Graph, connect, external


@dataclass(frozen=True)
class Totals:
    format: int
    papers: int
    mentions: int
    authors: int
    corrections: int


@dataclass(frozen=True)
class Status:
    running: bool
    workspace: Path | None  # None for the user's own server
    uri: str | None = None
    username: str | None = None
    password_file: Path | None = None
    pid: int | None = None
    totals: Totals | None = None


def totals(graph: Graph) -> Totals:
    return Totals(**graph.read("graph/totals")[0])


def status() -> Status:
    """Starts nothing and creates nothing."""
    if address := external():
        with connect(create=False) as graph:
            return Status(True, None, address.uri, address.username, totals=totals(graph))
    workspace = locate()
    workspace.require()
    if not (server := state.running(workspace)):
        return Status(False, workspace.home)
    with connect(create=False) as graph:
        return Status(
            True, workspace.home, graph.address.uri, "neo4j", workspace.password_file, server.pid, totals(graph)
        )
