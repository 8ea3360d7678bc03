"""Work that needs the server down: stopping it, backing it up and restoring it."""

import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from zipfile import ZipFile

from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.jobs.status import totals
from kg.server import control, state
from kg.server.workspace import Workspace, locate
from kg.store import backups
from kg.store.backups import Totals
from kg.store.connection import connect, external


def local_workspace(home: Path | None = None) -> Workspace:
    """The workspace at `home`, or the default one. Refuses to guess where the environment names another server."""
    if home is None and external():
        raise BylineError("NEO4J_URI names your own server. Manage it with Neo4j's tools, or unset NEO4J_URI.")
    return locate(home)


def stop_after_writer(workspace: Workspace) -> bool:
    """Stop the server once no command is changing the graph, and say whether it ran."""
    with _no_writer(workspace, "db stop"):
        return control.stop(workspace)


def backup(workspace: Workspace, target: Path, progress: Progress = silent) -> Totals:
    """Write a backup to a new file. It waits for a writer, and the server is down while its files are read.

    A graph of an older format is saved as it is, without migrating it.
    """
    if target.exists():
        raise BylineError(f"{target} exists already. Name a new file for the backup.")
    draft = target.with_name(f"{target.name}.partial")
    with backups.reported(target), connect(create=False, home=workspace.home, migrate=False) as graph:
        draft.touch(mode=0o600)
        try:
            with graph.lease("backup"), control.exclusively(workspace):
                found = totals(graph)
                control.stop(workspace)
                with backups.reported(target):
                    backups.pack(workspace.data, found, draft, progress)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    return found


def restore(
    workspace: Workspace, source: Path, replace: bool = False, progress: Progress = silent
) -> tuple[Totals, Path | None]:
    """Make a backup the workspace's graph. Returns its totals, and the folder where a replaced graph is kept."""
    with backups.reported(source), ZipFile(source) as archive:
        found = backups.manifest(archive)
        with _no_writer(workspace, "restore"), control.exclusively(workspace):
            if not workspace.exists():
                workspace.make_password()
            occupied = workspace.data.exists() and (replace or _holds_data(workspace))
            if occupied and not replace:
                raise BylineError(f"{workspace.home} holds a graph already.", "workspace_occupied")
            staged, kept = (
                workspace.server / "restoring",
                workspace.server / f"replaced-{time.strftime('%Y%m%d-%H%M%S')}",
            )
            shutil.rmtree(staged, ignore_errors=True)
            try:
                backups.unpack(archive, staged, progress)
                control.stop(workspace)
                shutil.rmtree(workspace.cache)
                if workspace.data.exists():
                    workspace.data.rename(kept)
                staged.rename(workspace.data)
            finally:
                shutil.rmtree(staged, ignore_errors=True)
            if not occupied:
                shutil.rmtree(kept, ignore_errors=True)
            control.start(workspace)
    with connect(create=False, home=workspace.home, progress=progress):  # migrates a graph of an older format
        pass
    return found, kept if occupied else None


@contextmanager
def _no_writer(workspace: Workspace, purpose: str) -> Iterator[None]:
    with ExitStack() as stack:
        if state.running(workspace):
            with suppress(BylineError):  # a graph that cannot be opened has no writer
                graph = stack.enter_context(connect(create=False, home=workspace.home, migrate=False))
                stack.enter_context(graph.lease(purpose))
        yield


def _holds_data(workspace: Workspace) -> bool:
    with connect(home=workspace.home, migrate=False) as graph:
        return bool(graph.read("graph/any_data"))
