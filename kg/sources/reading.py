"""Reading papers from the files that users have."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from kg.core.errors import BylineError
from kg.sources import archives, files, sheets
from kg.sources.cleaning import clean
from kg.sources.files import File, Notice, Unreadable
from kg.sources.formats import FORMATS, NoPapers, reader, recognise
from kg.sources.records import Problem, Record
from kg.sources.text import visible

if TYPE_CHECKING:
    from pandas import DataFrame

type Input = str | PathLike[str] | DataFrame

MAX_SOURCE = 200
_PLACES_SHOWN = 3


def read(
    inputs: Iterable[Input], *, format: str | None = None, source: str | None = None
) -> Iterator[tuple[Path, Record | Problem]]:
    """Streams the cleaned records of files, folders, archives and DataFrames, and their problems.

    Each comes with the path of its file or archive, or a frame's stand-in such as `DataFrame-3fa2c1d0`.
    A missing path, or a named file in no known format, raises `BylineError` before anything is read.
    """
    if format is not None:
        format = format.lower().replace("-", "_")
        if format not in FORMATS:
            raise BylineError(
                f"There is no format {format!r}. Choose from {', '.join(sorted(FORMATS))}.", "unknown_format"
            )
    if source is not None and not 0 < len(source := visible(source)) <= MAX_SOURCE:
        raise BylineError(f"The name of a source needs 1 to {MAX_SOURCE} characters, not {len(source)}.")
    found = _recognised(inputs, format)
    return (
        (path, item)
        for path, file, kind in found
        for item in ([kind] if isinstance(kind, Problem) else _read(file, kind, source))
    )


def _recognised(inputs: Iterable[Input], format: str | None) -> list[tuple[Path, File, str | Problem]]:
    """Each file once, with its format. A stray file in a folder or an archive does not stop the others."""
    found: dict[tuple[Path, str], tuple[Path, File, str | Problem]] = {}
    passed_over = []
    for named in inputs:
        for path, outer, alone in _files(named):
            waiting = [outer]
            for file in waiting:
                try:
                    if isinstance(file, Path) and archives.is_archive(file):
                        waiting += archives.members(file)
                        continue
                    kind: str | Problem = format or recognise(file)
                except NoPapers as error:
                    passed_over.append(f"{file} {error}.")
                    continue
                except (Unreadable, *files.DAMAGE) as error:
                    kind = _stopped(file, "whole file", error)
                    if alone and file is outer:
                        raise BylineError(f"{file} {kind.cause}.", kind.code, path=str(path)) from error
                found.setdefault((path.resolve(), str(file).removeprefix(str(path))), (path, file, kind))
    if passed_over and not found:
        raise BylineError(passed_over[0], "no_records")
    return list(found.values())


def _files(named: Input) -> list[tuple[Path, File, bool]]:
    """Each file's path, its content, and whether the user named it."""
    if not isinstance(named, str | PathLike):
        if not hasattr(named, "itertuples"):
            raise BylineError(f"Papers come as paths or pandas DataFrames, not as {type(named).__name__}.")
        from kg.sources import frames

        file = frames.as_file(named)
        return [(Path(file.name), file, True)]
    path = files.existing(Path(named))
    if not path.is_dir():
        return [(path, path, True)]
    if not (inside := files.within_folder(path)):
        raise BylineError(f"{path} has no files in it.", "no_records")
    return [(path, path, False) for path in inside]


def _read(path: File, format: str, source: str | None) -> Iterator[Record | Problem]:
    module = reader(format)
    place = ""
    notices: dict[tuple[str, str], list[str]] = defaultdict(list)
    examples: dict[str, str] = {}
    try:
        for place, entry in module.entries(path):
            try:
                item = entry if isinstance(entry, Unreadable) else clean(module.record(entry), source)
            except Unreadable as error:
                item = error
            if isinstance(item, Record):
                yield item
            elif isinstance(item, Notice):
                notices[visible(str(item)), item.code].append(visible(place))
                examples.setdefault(item.code, visible(item.example))
            else:
                yield Problem(str(path), visible(place), visible(str(item)), item.code)
        if not place:
            raise Unreadable(f"has no records in the format {format}", "no_records")
        if not sheets.is_workbook(path) and (guess := files.code_page_notice(path)):
            yield Problem(str(path), "whole file", guess, "encoding_guessed", is_error=False, count=0)
    except (Unreadable, *files.DAMAGE) as error:
        yield _stopped(path, f"after {visible(place)}" if place else "whole file", error)
    for (cause, code), places in notices.items():
        told = f"{cause} ({examples[code]})" if examples[code] else cause
        yield Problem(str(path), _listed(places), told, code, is_error=False, count=len(places))


def _stopped(path: File, place: str, error: Exception) -> Problem:
    return Problem(str(path), place, visible(files.damage(error)), getattr(error, "code", "unreadable"))


def _listed(places: list[str]) -> str:
    """`line 3`, or `each of 12 records (line 3; line 8; line 9; …)`."""
    shown = "; ".join(places[:_PLACES_SHOWN]) + ("; …" if len(places) > _PLACES_SHOWN else "")
    return f"each of {len(places):,} records ({shown})" if len(places) > 1 else shown
