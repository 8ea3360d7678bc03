"""The file that an export goes to: it appears whole or not at all, and never in place of a user's papers."""

import io
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from kg.core.errors import BylineError
from kg.papers.merging import stored_name
from kg.sources.records import Record
from kg.store.graph import Graph


def check(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuses, before any work is done, a file that cannot be written or that is or would become an input."""
    with _explained(path):
        for given in inputs:
            if given.is_dir() and path.resolve().is_relative_to(given.resolve()):
                raise BylineError(f"{path} is in the folder {given}, which is read as input. Write it somewhere else.")
            if path.exists() and given.exists() and path.samefile(given):
                raise _is_input(path)
        if path.exists() and not path.is_file():
            raise BylineError(f"{path} is not a plain file. Name a file, such as authors.csv.")
        if not path.resolve().parent.is_dir():
            raise BylineError(f"The folder {path.parent} does not exist. Make it, or write somewhere else.")
        if path.exists() and not os.access(path, os.W_OK):
            raise BylineError(f"{path} is read-only. Choose another name.")
        draft = _draft(path)
        draft.touch()
        draft.unlink()


def check_holds_no_papers(path: Path) -> None:
    from kg.sources import reading

    if path.exists():
        first = None
        with suppress(BylineError):
            first = next(reading.read([path]), None)
        if first and isinstance(first[1], Record):
            raise BylineError(f"{path} holds papers, and an export would replace them. Choose another name.")


def check_not_imported(graph: Graph, path: Path) -> None:
    if path.exists() and graph.read("records/from_file", file=stored_name(path))[0]["imported"]:
        raise _is_input(path)


@contextmanager
def replacing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A text file that takes the path's place once it is whole."""
    with replacing_bytes(path) as raw:
        file = io.TextIOWrapper(raw, encoding, newline="")
        yield file
        file.detach()


@contextmanager
def replacing_bytes(path: Path) -> Iterator[BinaryIO]:
    draft = _draft(path)
    with _explained(path):
        try:
            with draft.open("xb") as file:
                if path.exists():
                    shutil.copymode(path, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path.resolve())
        finally:
            draft.unlink(missing_ok=True)


def _draft(path: Path) -> Path:
    return path.resolve().with_name(f".byline-{secrets.token_hex(4)}.part")


def _is_input(path: Path) -> BylineError:
    return BylineError(f"{path} is one of the input files, and an export would replace it. Choose another name.")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (error.strerror or "it failed").lower()
        raise BylineError(f"Cannot write {path}: {cause}. Close it if it is open, or write somewhere else.") from error
