"""The folder that holds one graph: its database, its password and its cache."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from kg.core import folders
from kg.core.errors import BylineError

# What a start that was cut short may have left before the workspace had its password.
_FIRST_FILES = (".gitignore", "control.lock", "password.")


@dataclass(frozen=True)
class Workspace:
    home: Path

    @property
    def server(self) -> Path:
        """Neo4j's own folder, which only the user may enter."""
        return self.home / "neo4j"

    @property
    def data(self) -> Path:
        return self.server / "data"

    @property
    def password_file(self) -> Path:
        return self.server / "password"

    @property
    def state_file(self) -> Path:
        """Says where the server listens. Its time of change is the time of the last command."""
        return self.server / "server.json"

    @property
    def cache(self) -> Path:
        return self.home / "cache"

    @contextmanager
    def accessed(self) -> Iterator[None]:
        """Turn a full disk or a lack of permission into a message."""
        try:
            yield
        except OSError as error:
            full = error.errno == errno.ENOSPC
            raise BylineError(
                f"Cannot use {error.filename or self.home}: {error.strerror or error}. "
                f"{'Free some space' if full else 'Mend that'}, "
                "or choose another folder with BYLINE_HOME (the graph) or BYLINE_CACHE (downloads).",
                "disk_full" if full else "unusable_folder",
            ) from error

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.server).free

    def exists(self) -> bool:
        with self.accessed():
            return self.password_file.exists() or self.state_file.exists()

    def require(self) -> None:
        if not self.exists():
            raise BylineError(f"There is no workspace at {self.home}.", "no_workspace")

    def password(self) -> str:
        return self.password_file.read_text(encoding="utf-8", errors="replace").strip()

    def make_folders(self) -> None:
        own = (self.server, self.cache)
        # Byline deletes things in its two folders, so it never adopts ones that hold anything else.
        found = [path for folder in own for path in folder.glob("*") if not path.name.startswith(_FIRST_FILES)]
        if found and not self.exists():
            raise BylineError(
                f"{found[0].parent} holds files that are not Byline's. Set BYLINE_HOME to a new folder.",
                "unusable_folder",
            )
        self.home.mkdir(parents=True, exist_ok=True)
        for folder in own:
            folder.mkdir(mode=0o700, exist_ok=True)
            folder.chmod(0o700)  # a copy may have lost its permissions
        # A folder that holds the user's own files too must not hide them from git.
        alone = set(self.home.iterdir()) == set(own)
        for folder in (*own, self.home) if alone else own:
            if not (folder / ".gitignore").exists():
                write_private(folder / ".gitignore", "*\n")

    def make_password(self) -> None:
        write_private(self.password_file, secrets.token_hex(16) + "\n")


def locate(home: Path | None = None) -> Workspace:
    """The workspace at `home`, else at BYLINE_HOME, else at ./byline-data. It need not exist."""
    return Workspace(Path(home or os.environ.get("BYLINE_HOME") or "byline-data").expanduser().resolve())


def user_cache() -> Path:
    """The folder for downloads and the like, for all workspaces: BYLINE_CACHE, the user's cache, or a temporary one."""
    from platformdirs import user_cache_path

    if named := os.environ.get("BYLINE_CACHE"):
        return Path(named).expanduser().resolve()
    folders.ensure_home()
    try:
        return user_cache_path("byline", appauthor=False, ensure_exists=True).resolve()
    except OSError:
        return folders.temporary()


def write_private(path: Path, text: str) -> None:
    """Replace a file, whole or not at all, with one that only the user can read."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}")
    try:
        draft.touch(mode=0o600)
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
