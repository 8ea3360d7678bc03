"""The folder that holds one graph: its database, its password and its cache."""

import os
import secrets
from dataclasses import dataclass
from pathlib import Path

from kg.errors import BylineError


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
    def cache(self) -> Path:
        return self.home / "cache"

    def exists(self) -> bool:
        return self.password_file.exists()

    def require(self) -> None:
        if not self.exists():
            raise BylineError(
                f"There is no workspace at {self.home}. Make one with `byline run FILE`, or set BYLINE_HOME to yours."
            )

    def password(self) -> str:
        return self.password_file.read_text(encoding="utf-8").strip()

    def make_folders(self) -> None:
        self.home.mkdir(parents=True, exist_ok=True)
        # A folder that holds the user's own files too must not hide them from git.
        alone = {path.name for path in self.home.iterdir()} <= {self.server.name, self.cache.name}
        for folder in (self.server, self.cache):
            folder.mkdir(mode=0o700, exist_ok=True)
            folder.chmod(0o700)  # a copy may have lost its permissions
        for folder in (self.server, self.cache, *([self.home] if alone else [])):
            write_private(folder / ".gitignore", "*\n")

    def make_password(self) -> None:
        write_private(self.password_file, secrets.token_hex(16) + "\n")


def locate(home: Path | None = None) -> Workspace:
    """The workspace at `home`, else at BYLINE_HOME, else at ./byline-data. It need not exist."""
    return Workspace(Path(home or os.environ.get("BYLINE_HOME") or "byline-data").expanduser().resolve())


def user_cache() -> Path:
    """Where downloads and other things that can be made again are kept, for all workspaces."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("BYLINE_CACHE") or user_cache_path("byline", appauthor=False)).expanduser().resolve()


def write_private(path: Path, text: str) -> None:
    """Replace a file, whole or not at all, with one that only the user can read."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}")
    try:
        draft.touch(mode=0o600)
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
