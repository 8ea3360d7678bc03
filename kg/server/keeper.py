"""A small process beside each server that ends it when nobody needs it: `python -m kg.server.keeper HOME PID`."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from kg.server import control, state
from kg.workspace import Workspace


def keep(workspace: Workspace, pid: int) -> None:
    process = psutil.Process(pid)
    patience = idle_seconds()
    busy = time.time()
    while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
        server = state.recorded(workspace)
        if not server or server.pid != pid:
            # The workspace was moved or deleted. An orderly stop would write to where it no longer is.
            process.kill()
            return
        if _has_clients(process, server.bolt):
            busy = time.time()
        if time.time() - busy > patience:
            with control.exclusively(workspace):
                busy = max(busy, state.state_file(workspace).stat().st_mtime)
                if time.time() - busy > patience and state.running(workspace) == server:
                    control.stop(workspace)
        time.sleep(1)


def _has_clients(process: psutil.Process, port: int) -> bool:
    """A command keeps its connection for as long as it runs, and so do Browser and other Cypher clients."""
    return any(
        each.status == psutil.CONN_ESTABLISHED and each.laddr[1:] == (port,) for each in process.net_connections("tcp")
    )


def idle_seconds() -> float:
    return 60 * float(os.environ.get("BYLINE_IDLE_MINUTES") or 60)


if __name__ == "__main__":
    with suppress(psutil.NoSuchProcess):
        keep(Workspace(Path(sys.argv[1])), int(sys.argv[2]))
