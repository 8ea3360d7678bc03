"""The index that recommendations are made from: read from the graph, and kept until a writer has changed that."""

import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from kg.core.parallel import ahead
from kg.core.progress import Progress, silent
from kg.lookup.reading import Reader
from kg.lookup.selection import UNCOUNTED
from kg.recommending.index import Index, index_of
from kg.recommending.publications import Paper, Publications, Sparse, publications_of
from kg.recommending.texts import texts_of
from kg.store.graph import Graph
from kg.store.paging import READERS, of_papers

# It changes whenever an index comes to mean something else.
_FILE = "recommending-1.msgpack"


@dataclass(frozen=True)
class _Stamped:
    stamp: str
    index: Index


# The index that this process used last, by its file.
_in_memory: dict[Path, _Stamped] = {}
_indexing = threading.Lock()


def current(reader: Reader, progress: Progress = silent) -> Index:
    """The index of the graph as it is. Indexing serves later questions too, so this one's deadline waits for it."""
    file, began = reader.graph.cache / _FILE, time.monotonic()
    with _indexing:
        stamp, kept = Reader(reader.graph).read("stamp")[0]["stamp"], _in_memory.get(file)
        if not kept or kept.stamp != stamp:
            kept = _load(file) or kept
        if not kept or kept.stamp != stamp:
            kept = _Stamped(stamp, index_of(read(reader.graph, kept.index.publications if kept else None, progress)))
            _save(kept, file)
        _in_memory.clear()
        _in_memory[file] = kept
    reader.deadline += time.monotonic() - began
    return kept.index


def read(graph: Graph, earlier: Publications | None = None, progress: Progress = silent) -> Publications:
    """Every paper that counts, with its authors. Texts that `earlier` has are not read again."""

    def pages(query: str, ids: list[str], stage: str, **params: Any) -> Iterator[Any]:
        def page(part: list[str]) -> tuple[int, Any]:
            [[column]] = (row.values() for row in Reader(graph).read(query, ids=part, **params))
            return len(part), column

        done = 0
        for size, column in ahead(page, of_papers(graph, ids), READERS):
            progress(stage, done, len(ids))
            done += size
            yield column

    every = graph.read("neighbourhoods/every_paper")[0]["ids"]
    rows = pages("publications", every, "Indexing authors", uncounted=list(UNCOUNTED))
    papers = sorted(Paper(*row) for page in rows for row in page)
    return publications_of(papers, texts_of(papers, lambda ids: pages("paper_texts", ids, "Indexing words"), earlier))


def _save(kept: _Stamped, file: Path) -> None:
    # The cache only saves time, so a full disk is no reason to give up the answer.
    with suppress(OSError):
        for left in file.parent.glob("recommending-*"):
            left.unlink(missing_ok=True)
        draft = file.with_suffix(f".{secrets.token_hex(4)}")
        draft.write_bytes(msgspec.msgpack.encode(kept, enc_hook=_encoded))
        draft.replace(file)


def _load(file: Path) -> _Stamped | None:
    """The saved index, unless it is missing or damaged."""
    try:
        return msgspec.msgpack.decode(file.read_bytes(), type=_Stamped, dec_hook=_decoded)
    except (OSError, msgspec.DecodeError):
        return None


def _encoded(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype.str, value.tobytes()
    return value.shape, value.data, value.indices, value.indptr


def _decoded(kind: Any, value: Any) -> Any:
    shape, *parts = value
    if kind is Sparse:
        return Sparse(tuple(_decoded(np.ndarray, part) for part in parts), shape=tuple(shape))
    return np.frombuffer(parts[1], parts[0]).reshape(shape)
