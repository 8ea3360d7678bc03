"""Whether a workspace's server runs, and where. Every command asks, so this module imports little."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil

from kg.workspace import Workspace, write_private


@dataclass(frozen=True)
class Server:
    """The last server that was started on a workspace. It may have ended since."""

    pid: int
    home: str  # where the workspace was then
    bolt: int
    http: int
    ready: bool = False

    @property
    def uri(self) -> str:
        return f"bolt://127.0.0.1:{self.bolt}"

    def process(self) -> psutil.Process | None:
        """The server's process. Its arguments tell it from a later process with the same id."""
        try:
            process = psutil.Process(self.pid)
            return process if home_argument(Workspace(Path(self.home))) in process.cmdline() else None
        except psutil.Error:
            return None


def home_argument(workspace: Workspace) -> str:
    return f"--home-dir={workspace.server}"


def state_file(workspace: Workspace) -> Path:
    """Holds the `Server`. Its time of change is the time of the last command."""
    return workspace.server / "server.json"


def record(workspace: Workspace, server: Server) -> None:
    write_private(state_file(workspace), json.dumps(asdict(server)))


def recorded(workspace: Workspace) -> Server | None:
    try:
        return Server(**json.loads(state_file(workspace).read_bytes()))
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return None


def running(workspace: Workspace) -> Server | None:
    """The server on this very folder. The record in a copied workspace names the original's, which does not count."""
    server = recorded(workspace)
    return server if server and server.home == str(workspace.home) and server.process() else None
