"""Opening a graph: in a workspace, or on the user's own server."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from kg.core.progress import Progress
from kg.server.address import Address
from kg.server.workspace import locate
from kg.store import schema
from kg.store.graph import Graph, Row, local_address

__all__ = ["Graph", "Row", "connect", "external"]


@contextmanager
def connect(
    create: bool = True,
    home: Path | None = None,
    timeout: float | None = None,
    *,
    migrate: bool = True,
    progress: Progress | None = None,
) -> Iterator[Graph]:
    """The graph in the workspace at `home`, else on the server at NEO4J_URI, else in the default workspace.

    Without `create` a missing graph is an error. `timeout` limits each `Graph.read`, in seconds. A graph of an
    older format is migrated first, unless the caller only wants its lease or its files.
    """
    if home is None and (address := external()):
        graph = Graph(address, None, timeout)
    else:
        workspace = locate(home)
        if not create:
            workspace.require()
        graph = Graph(local_address(workspace), workspace, timeout)
    with closing(graph):
        if schema.ensure(graph, create) and migrate:
            from kg.store import migration

            with closing(Graph(graph.address, graph.workspace)) as unlimited:
                migration.migrate(unlimited, progress)
        yield graph


def external() -> Address | None:
    """The user's own server, if the environment names one."""
    if not (uri := os.environ.get("NEO4J_URI", "").strip()):
        return None
    username, password = os.environ.get("NEO4J_USERNAME") or "neo4j", os.environ.get("NEO4J_PASSWORD", "")
    return Address(uri, username, password, os.environ.get("NEO4J_DATABASE") or None)
