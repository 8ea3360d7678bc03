"""Finding files and opening them."""

import gzip
import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path, PurePath
from typing import IO, Any

import charset_normalizer

from kg.core.errors import BylineError
from kg.sources.text import without_colours

# What reading raises when a file is locked, cut short or not what its first bytes claim.
DAMAGE = (OSError, EOFError, zlib.error, zipfile.BadZipFile, UnicodeError)

_UNDECODED = re.compile("[\udc80-\udcff]")

MAX_ENTRY = 100_000_000
# Real exports shrink to a fifth or a tenth, and a collaboration's to a fiftieth. A bomb shrinks to a thousandth.
MAX_EXPANSION = 250
_ALWAYS_ALLOWED = 16_000_000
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

    def __init__(self, cause: str, code: str, example: str = "") -> None:
        super().__init__(cause, code)
        self.example = example


@dataclass(frozen=True)
class Embedded:
    """A file that has no path of its own, a DataFrame or an archive's member. `name` is what messages call it."""

    name: str
    open: Callable[[], IO[bytes]]
    # The archive's members by name.
    siblings: Mapping[str, "Embedded"] = field(default_factory=dict, compare=False, repr=False)

    def __str__(self) -> str:
        return self.name


File = Path | Embedded


def existing(path: Path) -> Path:
    if not path.exists():
        raise BylineError(f"{path} does not exist. Check the name and the folder.", "no_file", path=str(path))
    if not path.is_file() and not path.is_dir():
        raise BylineError(f"{path} is a pipe or a device. Save the records to a file, and name that.")
    return path


def within_folder(folder: Path) -> list[Path]:
    """The files under a folder in name order, without hidden ones and Office's lock files."""
    return sorted(path for path in folder.rglob("*") if path.is_file() and not is_hidden(path.relative_to(folder)))


def is_hidden(path: PurePath) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in path.parts)


def beside(path: File, rename: Callable[[str], str]) -> File | None:
    """Another file in the same folder or archive, if it is there."""
    if isinstance(path, Embedded):
        folder, _, name = path.name.rpartition("/")
        return path.siblings.get(f"{folder}/{rename(name)}")
    return other if (other := path.with_name(rename(path.name))).is_file() else None


def open_bytes(path: File) -> IO[bytes]:
    """A file's content, unpacked if it is gzip."""
    file = path.open() if isinstance(path, Embedded) else path.open("rb")
    try:
        compressed = file.read(2) == b"\x1f\x8b"
        file.seek(0)
    except BaseException:
        file.close()
        raise
    return io.BufferedReader(_Unpacked(file), 1 << 16) if compressed else file


class _Unpacked(io.RawIOBase):
    """A gzip stream that stops as soon as it has grown more than any export does."""

    def __init__(self, packed: IO[bytes]) -> None:
        self._packed, self._file = packed, gzip.GzipFile(fileobj=packed)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        if whence == io.SEEK_END:
            self.readall()
        return self._file.seek(offset, io.SEEK_CUR if whence else 0)

    def readinto(self, buffer: Any) -> int:
        size = self._file.readinto1(buffer)
        check_expansion(self._file.tell(), self._packed.tell())
        return size

    def close(self) -> None:
        self._packed.close()
        super().close()


def check_expansion(unpacked: int, packed: int) -> None:
    if unpacked > _ALWAYS_ALLOWED + MAX_EXPANSION * packed:
        raise Unreadable(f"unpacks to more than {MAX_EXPANSION} times its size, which is the limit", "too_large")


def is_markup(path: File) -> bool:
    """Whether a file is XML, which declares its own encoding."""
    return (
        first_bytes(path, 1000).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"<?", b"<!", b"<feed", b"<xml"))
    )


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
    name = None if is_markup(path) else CODE_PAGES.get(encoding(path))
    return f"is not UTF-8, and was read as {name}; if names look wrong, save it as UTF-8" if name else ""


def undecoded(text: str) -> bool:
    return not text.isascii() and _UNDECODED.search(text) is not None


def lines(path: File) -> Iterator[str]:
    """A file's lines with their ends. Files that were joined together leave byte-order marks, which are dropped."""
    with open_text(path) as file:
        for line in iter(partial(file.readline, MAX_ENTRY + 1), ""):
            if len(line) > MAX_ENTRY:
                raise Unreadable(f"has a line of more than {MAX_ENTRY:,} characters, which is the limit", "too_large")
            yield without_colours(line.lstrip("\ufeff")) if "\x1b" in line or "\ufeff" in line else line


def damage(error: Exception) -> str:
    """Says why a file could not be read to its end."""
    if isinstance(error, Unreadable):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be read: {error.strerror.lower()}"
    return "is damaged or cut short; export or download it again"
