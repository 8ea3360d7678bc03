"""Starting and stopping a workspace's server."""

import logging
import math
import os
import re
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import psutil
from filelock import FileLock

from kg.core.errors import BylineError
from kg.server import classes, java, state
from kg.server.processes import detach
from kg.server.state import Server
from kg.server.workspace import Workspace

log = logging.getLogger(__name__)

_CHATTER = re.compile(" INFO | WARN |Picked up ")
_PORT_TAKEN = "Address already in use"
# Recovery after a crash can take minutes on a large graph.
_START_SECONDS = 900
_STOP_SECONDS = 120
# On a full disk Neo4j hangs while starting or stopping, because it cannot write its log.
_LEAST_ROOM = 8 * 2**20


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
        raise _not_started(workspace)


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
            _wait(lambda: not server.process() or _is_stuck(workspace), _STOP_SECONDS)
            _kill(server)
        if server.ready:
            classes.build_later(workspace, java.command())
        return True


def _kill(server: Server) -> None:
    """It loses nothing: every commit is in the transaction log."""
    if process := server.process():
        with suppress(psutil.NoSuchProcess):
            process.kill()
        _wait(lambda: not server.process(), _STOP_SECONDS)


def _is_stuck(workspace: Workspace) -> bool:
    """Whether the disk is full. A server that starts with just enough room may use some of it."""
    return workspace.free_bytes() < _LEAST_ROOM // 8


def _disk_full(workspace: Workspace) -> BylineError:
    return BylineError(f"The disk that holds {workspace.home} is full. Free some space, and try again.", "disk_full")


def _not_started(workspace: Workspace) -> BylineError:
    """Why the server ended, as far as it said."""
    console = _console(workspace)
    if "No space left" in console:
        return _disk_full(workspace)
    if "OutOfMemoryError" in console:
        fix = f"Put server.memory.heap.max_size=4g in {workspace.home / 'neo4j.conf'}."
        return BylineError(f"Neo4j did not start: it ran out of memory. {fix}", "server_failed")
    lines = console.splitlines()
    # Neo4j names the root cause last, and Java names it first.
    causes = [line for line in lines if line.startswith("Caused by") or " ERROR " in line]
    cause = next(iter(causes[::-1] + [line for line in lines if not _CHATTER.search(line)]), "it gave no reason")
    cause = cause.split(" ERROR ")[-1].strip()[:300].rstrip(".")
    return BylineError(f"Neo4j did not start: {cause}. Its log is {_console_file(workspace)}.", "server_failed")


def _launch(workspace: Workspace) -> Server:
    last = state.recorded(workspace)
    if last and last.process() and not state.running(Workspace(Path(last.home))):
        # The workspace was moved under its server, which the watchdog is about to end.
        _wait(lambda: not last.process(), _STOP_SECONDS)
    if workspace.free_bytes() < _LEAST_ROOM:
        raise _disk_full(workspace)
    idle = _idle_seconds()
    port = _free_port(last.bolt if last else 0)
    command = java.server_command(workspace, port)
    log.info(f"Starting Neo4j in {workspace.home}")
    java.set_password(workspace)
    _console_file(workspace).write_bytes(b"")
    server = Server(detach(command, workspace.server, _console_file(workspace)), str(workspace.home), port)
    state.record(workspace, server)
    watchdog = [sys.executable, "-P", "-m", "kg.server.watchdog", *map(str, (workspace.home, server.pid, idle))]
    detach(watchdog, workspace.server, _console_file(workspace))
    return server


def _idle_seconds() -> float:
    minutes = os.environ.get("BYLINE_IDLE_MINUTES") or "60"
    try:
        return 60 * float(minutes) or math.inf
    except ValueError:
        raise BylineError(
            f"BYLINE_IDLE_MINUTES must be a number, or 0 for never, not {minutes!r}.", "bad_setting"
        ) from None


def _free_port(wish: int) -> int:
    """The port of the last start if it is free, so that saved connections go on working."""
    try:
        listener = socket.create_server(("127.0.0.1", wish))
    except OSError:
        listener = socket.create_server(("127.0.0.1", 0))
    with listener:
        return listener.getsockname()[1]


def _comes_up(workspace: Workspace, server: Server) -> bool:
    def started() -> bool:
        return " Started." in _console(workspace)

    _wait(lambda: started() or not state.lives(server.pid) or _is_stuck(workspace), _START_SECONDS)
    if _is_stuck(workspace):
        _kill(server)
        raise _disk_full(workspace)
    return started() and state.lives(server.pid)


def _wait(condition: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)


def _console_file(workspace: Workspace) -> Path:
    return workspace.server / "console.log"


def _console(workspace: Workspace) -> str:
    return _console_file(workspace).read_text(encoding="utf-8", errors="replace")
