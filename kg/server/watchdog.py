"""A small process beside each server that ends it when nobody needs it. Its arguments are those of `watch`."""

import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from kg.server import classes, control, java, state
from kg.server.workspace import Workspace

_QUIET_SECONDS = 60


def watch(workspace: Workspace, pid: int, idle_seconds: float) -> None:
    """Return when the server has ended. It is stopped after `idle_seconds` without a client."""
    process = psutil.Process(pid)
    command = java.command()  # read now, since Byline may be upgraded or removed while the server runs
    busy = looked = time.time()
    archived = False
    while _lives(workspace, process):
        if time.time() - looked > min(idle_seconds / 4, 30) and (server := state.running(workspace)):
            looked = time.time()
            busy = looked if _has_clients(process, server.bolt) else max(busy, workspace.state_file.stat().st_mtime)
            if looked - busy > idle_seconds:
                with control.exclusively(workspace):
                    if state.running(workspace) == server:
                        control.stop(workspace)
            elif looked - busy > _QUIET_SECONDS and server.ready and not archived:
                archived = True
                classes.build_later(workspace, command)
        time.sleep(0.5)


def _lives(workspace: Workspace, process: psutil.Process) -> bool:
    """Whether the server lives. One whose workspace was moved or deleted is ended."""
    if not process.is_running() or not state.lives(process.pid):
        return False
    server = state.recorded(workspace)
    if not workspace.state_file.exists() or (server and server.pid != process.pid):
        process.kill()  # an orderly stop would write to where the workspace no longer is
        return False
    return True


def _has_clients(process: psutil.Process, port: int) -> bool:
    """A command keeps its connection for as long as it runs, and so do Browser and other Cypher clients."""
    return any(
        each.status == psutil.CONN_ESTABLISHED and each.laddr[1:] == (port,) for each in process.net_connections("tcp")
    )


if __name__ == "__main__":
    with suppress(psutil.NoSuchProcess):
        watch(Workspace(Path(sys.argv[1])), int(sys.argv[2]), float(sys.argv[3]))
