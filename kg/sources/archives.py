"""The files in a zip archive, which are read where they are and never unpacked to disk."""

import zipfile
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from kg.sources import files
from kg.sources.files import Embedded, File, Unreadable

MAX_MEMBERS = 10_000
# Workbooks and other office documents are zip files too.
_DOCUMENT_PARTS = frozenset({"[Content_Types].xml", "mimetype"})


def is_archive(path: File) -> bool:
    """Raises `Unreadable` for any zip file, a workbook too, that would unpack to more than is believable."""
    if files.first_bytes(path, 4) not in (b"PK\x03\x04", b"PK\x05\x06"):
        return False
    with files.open_bytes(path) as file, _opened(file) as archive:
        listed = archive.infolist()
        if len(listed) > MAX_MEMBERS:
            raise Unreadable(f"holds {len(listed):,} files; the limit is {MAX_MEMBERS:,}", "too_large")
        # zipfile never gives more of a member than its stated size.
        files.check_expansion(sum(member.file_size for member in listed), file.seek(0, 2))
        return _DOCUMENT_PARTS.isdisjoint(archive.namelist())


def members(path: Path) -> list[Embedded]:
    """The archive's files in name order, without hidden ones."""
    with files.open_bytes(path) as file, _opened(file) as archive:
        listed = sorted({member.filename for member in archive.infolist() if not member.is_dir()})
    shown = [name for name in listed if not files.is_hidden(PurePosixPath(name.replace("\\", "/")))]
    if not shown:
        raise Unreadable("is an archive with no files in it")
    siblings: dict[str, Embedded] = {}
    siblings |= {f"{path}/{name}": Embedded(f"{path}/{name}", partial(_open, path, name), siblings) for name in shown}
    return list(siblings.values())


def _opened(file: IO[bytes] | Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise Unreadable("is a damaged archive or workbook; download or save it again") from error


def _open(path: Path, name: str) -> IO[bytes]:
    # The member keeps the file open after the archive is closed.
    with _opened(path) as archive:
        try:
            return archive.open(name)
        except RuntimeError as error:
            raise Unreadable("is locked by a password, or packed in an unusual way; unpack the archive") from error
