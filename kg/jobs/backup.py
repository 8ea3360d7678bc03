"""Work that needs the server down: stopping it, backing it up and restoring it.

A backup is a zip file of the store and its transaction log. The users, and so the password, are not in it.
"""

import os
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.jobs.status import Totals, totals
from kg.server import control, state
from kg.server.workspace import Workspace
from kg.store import schema
from kg.store.connection import connect

_MANIFEST = "byline.json"
_FOLDERS = ("databases/neo4j/", "transactions/neo4j/")


def stop_after_writer(workspace: Workspace) -> bool:
    """Stop the server once no command is changing the graph, and say whether it ran."""
    with _no_writer(workspace, "db stop"):
        return control.stop(workspace)


def backup(workspace: Workspace, target: Path, progress: Progress = silent) -> Totals:
    """Write a backup to a new file. It waits for a writer, and the server is down while its files are read."""
    if target.exists():
        raise BylineError(f"{target} exists already. Name a new file for the backup.")
    draft = target.with_name(f"{target.name}.partial")
    with _reported(target), connect(create=False, home=workspace.home) as graph:
        draft.touch(mode=0o600)
        try:
            with graph.lease("backup"), control.exclusively(workspace):
                found = totals(graph)
                control.stop(workspace)
                with _reported(target):
                    _pack(workspace.data, found, draft, progress)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    return found


def restore(
    workspace: Workspace, source: Path, replace: bool = False, progress: Progress = silent
) -> tuple[Totals, Path | None]:
    """Make a backup the workspace's graph. Returns its totals, and the folder where a replaced graph is kept."""
    with _reported(source), ZipFile(source) as archive:
        found = _manifest(archive)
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
                _unpack(archive, staged, progress)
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
    return found, kept if occupied else None


@contextmanager
def _no_writer(workspace: Workspace, purpose: str) -> Iterator[None]:
    with ExitStack() as stack:
        if state.running(workspace):
            with suppress(BylineError):  # a graph that cannot be opened has no writer
                graph = stack.enter_context(connect(create=False, home=workspace.home))
                stack.enter_context(graph.lease(purpose))
        yield


def _holds_data(workspace: Workspace) -> bool:
    with connect(home=workspace.home) as graph:
        return bool(graph.read("graph/any_data"))


def _pack(data: Path, found: Totals, target: Path, progress: Progress) -> None:
    files = [path for folder in _FOLDERS for path in sorted((data / folder).rglob("*")) if path.is_file()]
    with target.open("wb") as file:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.writestr(_MANIFEST, msgspec.json.encode(found))
            for done, path in enumerate(files):
                progress("Writing the backup", done, len(files))
                archive.write(path, path.relative_to(data))
        file.flush()
        os.fsync(file.fileno())


def _manifest(archive: ZipFile) -> Totals:
    names = archive.namelist()
    if _MANIFEST not in names or f"{_FOLDERS[0]}neostore" not in names:
        raise BadZipFile
    manifest = msgspec.json.decode(archive.read(_MANIFEST), type=dict)
    schema.check_format(manifest.get("format", 0))
    return msgspec.convert(manifest, Totals)


def _unpack(archive: ZipFile, folder: Path, progress: Progress) -> None:
    names = [name for name in archive.namelist() if name.startswith(_FOLDERS)]
    for done, name in enumerate(names):
        progress("Reading the backup", done, len(names))
        archive.extract(name, folder)  # checks each file's CRC


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, zlib.error, msgspec.MsgspecError) as error:
        raise BylineError(f"{path} is damaged, or is no backup. Nothing was changed.", "not_a_backup") from error
    except OSError as error:
        raise BylineError(f"Cannot use {path}: {error.strerror or error}.") from error
