"""Knowing exported copies of papers again. They lie beside their originals, and are not to be imported with them."""

import logging
from collections.abc import Iterable, Iterator
from hashlib import file_digest
from itertools import groupby
from pathlib import Path

from kg.sources.records import Problem, Record
from kg.store.graph import Graph

log = logging.getLogger(__name__)

Item = tuple[Path, Record | Problem]


def remember(graph: Graph, path: Path) -> None:
    graph.write("records/remember_copy", digest=_digest(path))


def is_copy(graph: Graph, path: Path) -> bool:
    return _digest(path) in graph.read("records/copies")[0]["digests"]


def passed_over(graph: Graph, items: Iterable[Item]) -> Iterator[Item]:
    known = graph.read("records/copies")[0]["digests"]
    for path, of_file in groupby(items, key=lambda item: item[0]):
        if known and _digest(path) in known:
            log.info(f"Passed over {path}: it is a copy of this graph's papers that Byline wrote")
        else:
            yield from of_file


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()
    except OSError:  # its reader reports that
        return ""
