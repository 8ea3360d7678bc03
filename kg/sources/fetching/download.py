"""A file of works that is being fetched, which a later run can go on with."""

import os
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec


class Position(msgspec.Struct):
    """How far a download has come. It is saved after the works that it counts."""

    size: int = 0  # bytes of the file that are whole
    filter: int = 0
    cursor: str = "*"
    before: int = 0  # works from earlier filters
    listed: int = 0  # works that this filter has given
    missing: int = 0  # works that earlier filters counted and did not give


class _Work(msgspec.Struct):
    id: str
    doi: str | None = None
    is_authors_truncated: bool | None = None


class Download:
    """The works so far, in hidden files beside the target that are named for the search."""

    def __init__(self, target: Path, search: str) -> None:
        self.target = target
        self._works = target.with_name(f".{target.name}.{sha256(search.encode()).hexdigest()[:12]}.part")
        self._position = self._works.with_suffix(".position")
        # Each work's place in the file.
        self.ids: dict[str, int] = {}
        self.dois: set[str] = set()
        self.cut = 0
        try:
            self.position = msgspec.json.decode(self._position.read_bytes(), type=Position)
            self._reopen()
        except (FileNotFoundError, msgspec.DecodeError, EOFError):
            self.position, self.ids, self.dois, self.cut = Position(), {}, set(), 0
            self._works.write_bytes(b"")

    def _reopen(self) -> None:
        if self._works.stat().st_size < self.position.size:
            raise EOFError
        # A kill may have left half a page after the saved position.
        os.truncate(self._works, self.position.size)
        with self._works.open("rb") as file:
            for line in file:
                self._note(line)

    def _note(self, line: bytes) -> None:
        work = msgspec.json.decode(line, type=_Work)
        self.ids[work.id] = len(self.ids)
        self.dois.add(work.doi or "")
        self.cut += bool(work.is_authors_truncated)

    def add(self, works: Iterable[dict[str, Any]]) -> None:
        """Appends works, and then saves `position`."""
        with self._works.open("ab") as file:
            for line in map(msgspec.json.encode, works):
                file.write(line + b"\n")
                self._note(line)
            file.flush()
            os.fsync(file.fileno())
            self.position.size = file.tell()
        draft = self._works.with_suffix(".draft")
        draft.write_bytes(msgspec.json.encode(self.position))
        draft.replace(self._position)

    def finish(self) -> None:
        self._works.replace(self.target)
        self._position.unlink(missing_ok=True)

    def drop_if_empty(self) -> None:
        """A search that failed at once leaves nothing behind."""
        if not self.ids:
            self._works.unlink(missing_ok=True)
            self._position.unlink(missing_ok=True)
