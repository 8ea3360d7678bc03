"""Finding files and opening them."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import IO, cast

import charset_normalizer

from kg.core.errors import BylineError

# What reading raises when a file is locked, cut short or not what its first bytes claim.
DAMAGE = (OSError, EOFError, zlib.error, UnicodeError)

_UNDECODED = re.compile("[\udc80-\udcff]")

MAX_ENTRY = 100_000_000
NOT_UTF8 = "is not UTF-8 text; save the file as UTF-8 (in Excel: CSV UTF-8)"
# What Excel's plain CSV is in Western Europe and the Americas, in China, and in Cyrillic. With more code pages to
# choose from, charset-normalizer takes most short Western tables for Central European ones.
CODE_PAGES = {"cp1252": "Windows-1252", "gb18030": "GB 18030", "cp1251": "Windows-1251"}
_OTHER_SCRIPT = re.compile(rb"[\x80-\xff]{4}")
_SAMPLE = 1 << 18
_SAMPLES = 256


class Unreadable(Exception):
    """An entry, or the rest of a file, cannot be read. The message follows the place: `line 3: has no title`."""

    def __init__(self, cause: str, code: str = "unreadable") -> None:
        super().__init__(cause)
        self.code = code


class Notice(Unreadable):
    """What is no error, and is told once for a whole file. The message is about one record, as `has no authors` is."""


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
    """A byte that does not fit the encoding stays as a surrogate, so that only its own entry is refused."""
    return io.TextIOWrapper(open_bytes(path), encoding(path), errors="surrogateescape")


def encoding(path: File) -> str:
    return _encoding(path, version(path))


def version(path: File) -> object:
    """Changes when the file does, for caches."""
    return None if isinstance(path, Embedded) else ((status := path.stat()).st_mtime_ns, status.st_size, status.st_ino)


@lru_cache(maxsize=4)
def _encoding(path: File, version: object) -> str:
    unicode = json.detect_encoding(first_bytes(path, 4))
    sample = _not_utf8(path) if unicode == "utf-8" else b""
    pages = list(CODE_PAGES) if _OTHER_SCRIPT.search(sample) else ["cp1252"]
    found = charset_normalizer.from_bytes(sample, cp_isolation=pages).best() if sample else None
    return found.encoding if found else unicode


def _not_utf8(path: File) -> bytes:
    """The first stretch of a file that is not ASCII, if most such lines in it are not UTF-8 either.

    The detector alone takes some true UTF-8, and most with one stray byte, for a code page.
    """
    with open_bytes(path) as file, suppress(Unreadable, *DAMAGE):
        for _ in range(_SAMPLES):
            if not (sample := file.read(_SAMPLE) + file.readline(_SAMPLE)).isascii():
                lines = [line.decode(errors="surrogateescape") for line in sample.splitlines() if not line.isascii()]
                return sample if 2 * sum(map(undecoded, lines)) > len(lines) else b""
    return b""


def code_page_notice(path: File) -> str:
    """What to tell the user of a file whose encoding had to be guessed, or nothing."""
    name = CODE_PAGES.get(encoding(path))
    return f"is not UTF-8, and was read as {name}; if names look wrong, save it as UTF-8" if name else ""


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
