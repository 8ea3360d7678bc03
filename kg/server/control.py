"""Starting and stopping a workspace's server."""

import logging
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import psutil
from filelock import FileLock

from kg.errors import BylineError
from kg.server import java, state
from kg.server.state import Server
from kg.workspace import Workspace

log = logging.getLogger(__name__)

_PORT_TAKEN = "Address already in use"
# Recovery after a crash can take minutes on a large graph.
_START_SECONDS = 900
_STOP_SECONDS = 120


@contextmanager
def exclusively(workspace: Workspace) -> Iterator[None]:
    """Keep other processes from starting or stopping the server. The system frees the lock when its holder dies."""
    try:
        workspace.make_folders()
        with FileLock(workspace.server / "control.lock", is_singleton=True):
            yield
    except OSError as error:
        raise BylineError(
            f"Cannot write to {error.filename or workspace.home}: {error.strerror or error}. "
            "Free some space or mend the permissions, or choose another folder with BYLINE_HOME or BYLINE_CACHE."
        ) from error


def start(workspace: Workspace) -> Server:
    """The workspace's server, ready for queries. The workspace is made and the server started if need be."""
    with exclusively(workspace):
        for _ in range(3):
            server = state.running(workspace) or _launch(workspace)
            if server.ready:
                return server
            if _comes_up(workspace, server):
                server = replace(server, ready=True)
                state.record(workspace, server)
                return server
            if _PORT_TAKEN not in _console(workspace):
                break
        raise BylineError(f"Neo4j did not start: {last_words(workspace)}")


def stop(workspace: Workspace) -> bool:
    """Stop the server, and say whether it ran."""
    if not workspace.exists():
        return False
    with exclusively(workspace):
        server = state.running(workspace)
        if not server or not (process := server.process()):
            return False
        state.record(workspace, replace(server, ready=False))  # commands that come now wait for the lock
        with suppress(psutil.NoSuchProcess):
            process.terminate()
            if not _ends(server, _STOP_SECONDS):
                process.kill()  # safe: every commit is in the transaction log
                _ends(server, _STOP_SECONDS)
        return True


def last_words(workspace: Workspace) -> str:
    """Why the server ended, as far as it said."""
    console = _console(workspace)
    if "No space left" in console:
        return f"the disk is full. Free some space for {workspace.home} and run the command again."
    if "OutOfMemoryError" in console:
        return f"it ran out of memory. Put server.memory.heap.max_size=4g in {workspace.home / 'neo4j.conf'}."
    causes = [line for line in console.splitlines() if line.startswith(("Caused by", "Error")) or " ERROR " in line]
    cause = causes[-1].strip()[:300].rstrip(".") if causes else "it gave no reason"
    return f"{cause}. Its log is {_console_file(workspace)}."


def _launch(workspace: Workspace) -> Server:
    last = state.recorded(workspace)
    if last and last.process() and not state.running(Workspace(Path(last.home))):
        _ends(last, _STOP_SECONDS)  # the workspace was moved under its server, which the keeper is about to end
    if not workspace.exists():
        workspace.make_password()
    bolt, http = _free_ports((last.bolt, last.http) if last else (0, 0))
    command = java.server_command(workspace, bolt, http)
    log.info(f"Starting Neo4j in {workspace.home}")
    if not (workspace.data / "dbms" / "auth.ini").exists():
        java.set_password(workspace)
    _console_file(workspace).write_bytes(b"")
    server = Server(_detach(command, workspace), str(workspace.home), bolt, http)
    state.record(workspace, server)
    _detach([sys.executable, "-P", "-m", "kg.server.keeper", str(workspace.home), str(server.pid)], workspace)
    return server


def _detach(command: list[str], workspace: Workspace) -> int:
    """Start a process that outlives this one, its terminal and Ctrl-C."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    with _console_file(workspace).open("ab") as console:
        process = subprocess.Popen(
            command,
            cwd=workspace.server,
            env=java.environment(),
            stdin=subprocess.DEVNULL,
            stdout=console,
            stderr=console,
            start_new_session=True,
            creationflags=flags,
        )
    threading.Thread(target=process.wait, daemon=True).start()  # leaves no zombie under a long-lived parent
    return process.pid


def _free_ports(wishes: tuple[int, int]) -> list[int]:
    """The ports of the last start where they are free, so that saved connections go on working."""
    with ExitStack() as held:
        ports = []
        for wish in wishes:
            try:
                listener = socket.create_server(("127.0.0.1", wish))
            except OSError:
                listener = socket.create_server(("127.0.0.1", 0))
            ports.append(held.enter_context(listener).getsockname()[1])
        return ports


def _comes_up(workspace: Workspace, server: Server) -> bool:
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline and psutil.pid_exists(server.pid):
        if " Started." in _console(workspace):
            return True
        time.sleep(0.05)
    return False


def _ends(server: Server, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while server.process():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def _console_file(workspace: Workspace) -> Path:
    return workspace.server / "console.log"


def _console(workspace: Workspace) -> str:
    return _console_file(workspace).read_text(encoding="utf-8", errors="replace")
