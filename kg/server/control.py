"""Starting and stopping a workspace's server."""

import logging
import math
import os
import re
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import psutil
from filelock import FileLock

from kg.core.errors import BylineError
from kg.server import java, state
from kg.server.state import Server
from kg.server.workspace import Workspace

log = logging.getLogger(__name__)

_CHATTER = re.compile(" INFO | WARN |Picked up ")
_PORT_TAKEN = "Address already in use"
# Recovery after a crash can take minutes on a large graph.
_START_SECONDS = 900
_STOP_SECONDS = 120


@contextmanager
def exclusively(workspace: Workspace) -> Iterator[None]:
    """Keep other processes from starting or stopping the server. The system frees the lock when its holder dies."""
    with workspace.accessed():
        workspace.make_folders()
        with FileLock(workspace.server / "control.lock", is_singleton=True):
            yield


def start(workspace: Workspace) -> Server:
    """The workspace's server, ready for queries. The workspace is made and the server started if need be."""
    with exclusively(workspace):
        if not workspace.password_file.exists():
            stop(workspace)
            java.forget_password(workspace)
            workspace.make_password()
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
        raise BylineError(f"Neo4j did not start: {_last_words(workspace)}")


def stop(workspace: Workspace) -> bool:
    """Stop the server, and say whether it ran."""
    if not workspace.exists():
        return False
    with exclusively(workspace):
        server = state.running(workspace)
        if not server or not (process := server.process()):
            return False
        with suppress(OSError):  # a server must stop on a full disk too
            state.record(workspace, replace(server, ready=False))  # commands that come now wait for the lock
        with suppress(psutil.NoSuchProcess):
            process.terminate()
            if not _ends(server, _STOP_SECONDS):
                process.kill()  # safe: every commit is in the transaction log
                _ends(server, _STOP_SECONDS)
        return True


def _last_words(workspace: Workspace) -> str:
    """Why the server ended, as far as it said."""
    console = _console(workspace)
    if "No space left" in console:
        return f"the disk is full. Free some space for {workspace.home} and run the command again."
    if "OutOfMemoryError" in console:
        return f"it ran out of memory. Put server.memory.heap.max_size=4g in {workspace.home / 'neo4j.conf'}."
    lines = console.splitlines()
    # Neo4j names the root cause last, and Java names it first.
    causes = [line for line in lines if line.startswith("Caused by") or " ERROR " in line]
    cause = next(iter(causes[::-1] + [line for line in lines if not _CHATTER.search(line)]), "it gave no reason")
    cause = cause.split(" ERROR ")[-1].strip()[:300].rstrip(".")
    return f"{cause}. Its log is {_console_file(workspace)}."


def _launch(workspace: Workspace) -> Server:
    last = state.recorded(workspace)
    if last and last.process() and not state.running(Workspace(Path(last.home))):
        _ends(last, _STOP_SECONDS)  # the workspace was moved under its server, which the watchdog is about to end
    idle = _idle_seconds()
    port = _free_port(last.bolt if last else 0)
    command = java.server_command(workspace, port)
    log.info(f"Starting Neo4j in {workspace.home}")
    java.set_password(workspace)
    _console_file(workspace).write_bytes(b"")
    server = Server(_detach(command, workspace), str(workspace.home), port)
    state.record(workspace, server)
    _detach(
        [sys.executable, "-P", "-m", "kg.server.watchdog", *map(str, (workspace.home, server.pid, idle))], workspace
    )
    return server


def _idle_seconds() -> float:
    minutes = os.environ.get("BYLINE_IDLE_MINUTES") or "60"
    try:
        return 60 * float(minutes) or math.inf
    except ValueError:
        raise BylineError(f"BYLINE_IDLE_MINUTES must be a number, or 0 for never, not {minutes!r}.") from None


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


def _free_port(wish: int) -> int:
    """The port of the last start if it is free, so that saved connections go on working."""
    try:
        listener = socket.create_server(("127.0.0.1", wish))
    except OSError:
        listener = socket.create_server(("127.0.0.1", 0))
    with listener:
        return listener.getsockname()[1]


def _comes_up(workspace: Workspace, server: Server) -> bool:
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline and state.lives(server.pid):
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
