"""Finding files and opening them."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

from kg.core.errors import BylineError

# What reading raises when a file is locked, cut short or not what its first bytes claim.
DAMAGE = (OSError, EOFError, zlib.error, UnicodeError)

_UNDECODED = re.compile("[\udc80-\udcff]")

MAX_ENTRY = 100_000_000
NOT_UTF8 = "is not UTF-8 text; save the file as UTF-8 (in Excel: CSV UTF-8)"


class Unreadable(Exception):
    """An entry, or the rest of a file, cannot be read. The message follows the place: `line 3: has no authors`."""


@dataclass(frozen=True)
class Embedded:
    """A file that has no path of its own, such as a DataFrame. `name` is what messages call it."""

    name: str
    open: Callable[[], IO[bytes]]

    def __str__(self) -> str:
        return self.name


File = Path | Embedded


def existing(path: Path) -> Path:
    if not path.exists():
        raise BylineError(f"{path} does not exist. Check the name and the folder.")
    if not path.is_file() and not path.is_dir():
        raise BylineError(f"{path} is a pipe or a device. Save the records to a file, and name that.")
    return path


def within_folder(folder: Path) -> list[Path]:
    """The files under a folder in name order, without hidden ones and Office's lock files."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not any(part.startswith((".", "~$", "__MACOSX")) for part in path.relative_to(folder).parts)
    )


def open_bytes(path: File) -> IO[bytes]:
    if isinstance(path, Embedded):
        return path.open()
    with path.open("rb") as file:
        compressed = file.read(2) == b"\x1f\x8b"
    return cast(IO[bytes], gzip.open(path)) if compressed else path.open("rb")


def first_bytes(path: File, size: int) -> bytes:
    with open_bytes(path) as file:
        return file.read(size)


def open_text(path: File) -> IO[str]:
    """UTF-8 or UTF-16. A byte that is neither stays as a surrogate, so that only its own entry is refused."""
    return io.TextIOWrapper(open_bytes(path), json.detect_encoding(first_bytes(path, 4)), errors="surrogateescape")


def undecoded(text: str) -> bool:
    return not text.isascii() and _UNDECODED.search(text) is not None


def lines(path: File) -> Iterator[str]:
    """A file's lines with their ends. Files that were joined together leave byte-order marks, which are dropped."""
    with open_text(path) as file:
        while line := file.readline(MAX_ENTRY + 1):
            if len(line) > MAX_ENTRY:
                raise Unreadable(f"has a line of more than {MAX_ENTRY:,} characters, which is the limit")
            yield line.lstrip("\ufeff")


def damage(error: Exception) -> str:
    """Says why a file could not be read to its end."""
    if isinstance(error, Unreadable):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be read: {error.strerror.lower()}"
    return "is damaged or cut short; export or download it again"
