"""Where the graph is, how to reach it with plain Cypher, and how much it holds."""

from dataclasses import dataclass
from pathlib import Path

from kg.server import state
from kg.server.workspace import locate
from kg.store.backups import Totals
from kg.store.connection import Graph, connect, external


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
    """Of the graph that the environment names. Starts nothing and creates nothing."""
    if not external():
        workspace = locate()
        workspace.require()
        if not state.running(workspace):
            return Status(False, workspace.home)
    with connect(create=False) as graph:
        return of(graph)


def of(graph: Graph) -> Status:
    found, address, workspace = totals(graph), graph.address, graph.workspace
    if not workspace:
        return Status(True, None, address.uri, address.username, totals=found)
    server = state.running(workspace)
    pid = server.pid if server else None
    return Status(True, workspace.home, address.uri, address.username, workspace.password_file, pid, found)
