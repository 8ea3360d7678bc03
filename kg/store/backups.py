"""A backup's file: a zip of the store and its transaction log. The users, and so the password, are not in it."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from kg.core.errors import BylineError
from kg.core.progress import Progress
from kg.store import schema

_MANIFEST = "byline.json"
_FOLDERS = ("databases/neo4j/", "transactions/neo4j/")


@dataclass(frozen=True)
class Totals:
    format: int
    papers: int
    mentions: int
    authors: int
    corrections: int


def pack(data: Path, found: Totals, target: Path, progress: Progress) -> None:
    files = [path for folder in _FOLDERS for path in sorted((data / folder).rglob("*")) if path.is_file()]
    with target.open("wb") as file:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.writestr(_MANIFEST, msgspec.json.encode(found))
            for done, path in enumerate(files):
                progress("Writing the backup", done, len(files))
                archive.write(path, path.relative_to(data))
        file.flush()
        os.fsync(file.fileno())


def manifest(archive: ZipFile) -> Totals:
    names = archive.namelist()
    if _MANIFEST not in names or f"{_FOLDERS[0]}neostore" not in names:
        raise BadZipFile
    manifest = msgspec.json.decode(archive.read(_MANIFEST), type=dict)
    schema.check_format(manifest.get("format", 0))
    return msgspec.convert(manifest, Totals)


def unpack(archive: ZipFile, folder: Path, progress: Progress) -> None:
    names = [name for name in archive.namelist() if name.startswith(_FOLDERS)]
    for done, name in enumerate(names):
        progress("Reading the backup", done, len(names))
        archive.extract(name, folder)  # checks each file's CRC


@contextmanager
def reported(path: Path) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, zlib.error, msgspec.MsgspecError) as error:
        raise BylineError(f"{path} is damaged, or is no backup. Nothing was changed.", "not_a_backup") from error
    except OSError as error:
        raise BylineError(f"Cannot use {path}: {error.strerror or error}.") from error
