"""An open graph. Each group of its methods has a module: a new group is one more class in the list below."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from byline.curating import Curating
from byline.exporting import Exporting
from byline.frames import File, path_of
from byline.institutions import Institutions
from byline.looking import Looking
from byline.resolving import Resolving
from byline.serving import Serving
from byline.staffing import Staffing
from kg.core.errors import BylineError

if TYPE_CHECKING:
    from kg.jobs.status import Status
    from kg.server.workspace import Workspace
    from kg.store.backups import Totals


class Graph(Resolving, Looking, Institutions, Curating, Staffing, Exporting, Serving):
    """Papers and their authors in Neo4j. Get one from `byline.open`."""

    def status(self) -> Status:
        """Where the graph is, how to reach it with a Neo4j driver, and how much it holds."""
        from kg.jobs import status

        with self._job() as (store, _):
            return status.of(store)

    def backup(self, file: File) -> Totals:
        """Save the whole graph, with its ids and corrections, in a new zip file."""
        from kg.jobs import backup

        with self._job() as (store, progress):
            return backup.backup(_own(store.workspace), path_of(file), progress)

    def stop(self) -> None:
        """Stop the local server, after any job that is writing. The next call starts it again."""
        from kg.jobs import backup

        with self._job() as (store, _):
            backup.stop_after_writer(_own(store.workspace))

    def close(self) -> None:
        """End the connection, and what `serve` and `browse` started. The local server stops once it has been idle."""
        self._store = None
        self._closing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        if not (store := self._store):
            return "<byline.Graph, closed>"
        return f"<byline.Graph at {store.workspace.home if store.workspace else store.address.uri}>"


def _own(workspace: Workspace | None) -> Workspace:
    if workspace is None:
        raise BylineError("This graph is on your own server. Manage it with Neo4j's tools.")
    return workspace
