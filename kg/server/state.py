"""Whether a workspace's server runs, and where. Every command asks, so this module imports little."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import psutil

from kg.server.workspace import Workspace, write_private


@dataclass(frozen=True)
class Server:
    """The last server that was started on a workspace. It may have ended since."""

    pid: int
    home: str  # where the workspace was then
    bolt: int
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


def lives(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def home_argument(workspace: Workspace) -> str:
    return f"--home-dir={workspace.server}"


def record(workspace: Workspace, server: Server) -> None:
    write_private(workspace.state_file, msgspec.json.encode(server).decode())


def recorded(workspace: Workspace) -> Server | None:
    try:
        return msgspec.json.decode(workspace.state_file.read_bytes(), type=Server)
    except (OSError, msgspec.DecodeError):
        return None


def running(workspace: Workspace) -> Server | None:
    """The server on this very folder. The record in a copied workspace names the original's, which does not count."""
    server = recorded(workspace)
    return server if server and server.home == str(workspace.home) and server.process() else None
