"""Reading papers from the files that users have."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from kg.core.errors import BylineError
from kg.sources import files
from kg.sources.cleaning import clean
from kg.sources.files import Unreadable
from kg.sources.formats import FORMATS, NoPapers, reader, recognise
from kg.sources.records import Problem, Record
from kg.sources.text import visible

MAX_SOURCE = 200


def read(
    paths: Iterable[Path | str], *, format: str | None = None, source: str | None = None
) -> Iterator[tuple[Path, Record | Problem]]:
    """Streams the cleaned records of files and folders, with a problem in place of each that cannot be read.

    A missing path, or a named file in no known format, raises `BylineError` before anything is read.
    """
    if format is not None:
        format = format.lower().replace("-", "_")
        if format not in FORMATS:
            raise BylineError(f"There is no format {format!r}. Choose from {', '.join(sorted(FORMATS))}.")
    if source is not None and not 0 < len(source := visible(source)) <= MAX_SOURCE:
        raise BylineError(f"The name of a source needs 1 to {MAX_SOURCE} characters, not {len(source)}.")
    found = _recognised(map(Path, paths), format)
    return (
        (path, item)
        for path, kind in found
        for item in ([kind] if isinstance(kind, Problem) else _read(path, kind, source))
    )


def _recognised(paths: Iterable[Path], format: str | None) -> list[tuple[Path, str | Problem]]:
    """Each file once, with its format. A stray file in a folder is a problem, and does not stop the others."""
    found: dict[Path, tuple[Path, str | Problem]] = {}
    passed_over = []
    for named in paths:
        in_folder = files.existing(named).is_dir()
        inside = files.within_folder(named) if in_folder else [named]
        if not inside:
            raise BylineError(f"{named} has no files in it.")
        for path in inside:
            try:
                kind: str | Problem = format or recognise(path)
            except NoPapers as error:
                passed_over.append(f"{path} {error}.")
                continue
            except (Unreadable, *files.DAMAGE) as error:
                if not in_folder:
                    raise BylineError(f"{path} {files.damage(error)}.") from error
                kind = Problem(str(path), "whole file", files.damage(error))
            found.setdefault(path.resolve(), (path, kind))
    if passed_over and not found:
        raise BylineError(passed_over[0])
    return list(found.values())


def _read(path: Path, format: str, source: str | None) -> Iterator[Record | Problem]:
    module = reader(format)
    place = ""
    try:
        for place, entry in module.entries(path):
            try:
                item = entry if isinstance(entry, Unreadable) else clean(module.record(entry), source)
            except Unreadable as error:
                item = error
            yield item if isinstance(item, Record) else Problem(str(path), visible(place), visible(str(item)))
        if not place:
            raise Unreadable(f"has no records in the format {format}")
    except (Unreadable, *files.DAMAGE) as error:
        yield Problem(str(path), f"after {visible(place)}" if place else "whole file", visible(files.damage(error)))
