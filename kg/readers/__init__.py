"""Reading papers from the files that users have."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

from kg import files
from kg.files import Unreadable
from kg.readers.cleaning import clean
from kg.readers.formats import recognise
from kg.records import Problem, Record

MAX_SOURCE = 200


def read(
    paths: Iterable[Path | str], *, format: str | None = None, source: str | None = None
) -> Iterator[tuple[Path, Record | Problem]]:
    """Streams the cleaned records of files and folders, with a problem in place of each that cannot be read.

    A path that is missing, or a named file in no known format, raises `BylineError` before anything is read.
    """
    found = []
    for path in map(Path, paths):
        found += files.within_folder(path) if files.existing(path).is_dir() else [path]
    return ((path, item) for path in files.unique(found) for item in _read(path, format or recognise(path), source))


def _read(path: Path, format: str, source: str | None) -> Iterator[Record | Problem]:
    reader = import_module(f"kg.readers.{format}")
    place = ""
    try:
        for place, entry in reader.entries(path):
            try:
                if isinstance(entry, Unreadable):
                    raise entry
                yield clean(reader.record(entry), source)
            except Unreadable as error:
                yield Problem(str(path), place, str(error))
    except (Unreadable, *files.DAMAGE) as error:
        yield Problem(str(path), f"after {place}" if place else "at its start", files.damage(error))
