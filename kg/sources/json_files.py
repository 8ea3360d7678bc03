"""Splitting JSON files into entries: lines, lists, pages of an API, and objects of papers by id."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import IO, Any

import ijson
import msgspec

from kg.sources import files
from kg.sources.entries import Entries
from kg.sources.files import NOT_UTF8, Unreadable

_WRAPPERS = ("results", "message", "items", "papers", "records", "works", "data")
_PAPER_KEYS = frozenset({"authors", "author", "authorships", "title", "doi"})
_HEAD = 4_000_000
_NOT_FINITE = re.compile(r'(?<!\\)": ?(?:NaN|-?Infinity)(?=\s*[,}]|\s*$)')
_OPEN_VALUE = re.compile(r'(?<!")"(?:: ?-?[A-Za-z]{0,8})?\Z')
_LONG_LINE = 100_000
MAX_DEPTH = 500
_OPENING_OR_CLOSING = bytes.maketrans(b"{}", b"[]")
_NO_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
# Stands for the keys of an object that holds papers by id.
_BY_ID = "*"


def entries(path: files.File) -> Entries:
    prefix = _prefix(path)
    return _lines(path) if prefix is None else _document(path, prefix)


def is_keyed(path: files.File) -> bool:
    return _prefix(path) == _BY_ID


def _prefix(path: files.File) -> str | None:
    """Where the papers stand in a document, as ijson writes it, or None where each line is a document."""
    with files.open_text(path) as file:
        head = file.read(_HEAD).lstrip()
    top = [line.strip() for line in head.split("\n", 20)[:20]]
    opened = top[0].startswith("[") or top[0].endswith(("{", "["))
    if not opened and any(map(_is_whole_line, top)):
        return None
    try:
        with files.open_text(path) as file:
            found = _first_paper(file)
    except (ijson.JSONError, UnicodeError):
        return "item" if top[0].startswith("[") else "" if opened else None
    # Without one, it is a page or a list with no papers in it.
    return found if found is not None else "item" if opened or not any(top[1:]) else None


def _is_whole_line(line: str) -> bool:
    """Whether a line holds a paper or a page of them. A long one is judged without decoding all of it."""
    if len(line) > _LONG_LINE and line.startswith("{") and line.count("{") == line.count("}"):
        with suppress(ijson.JSONError, UnicodeError):
            return _first_paper(io.StringIO(line)) not in (None, _BY_ID)
    return any(isinstance(paper, dict) and _has_paper_key(paper) for paper in _unwrapped(_decoded(line)))


def _has_paper_key(paper: dict[str, Any]) -> bool:
    # unarXive puts arXiv's metadata beside a paper's text.
    return any(map(_is_paper_key, paper)) or (
        isinstance(paper.get("metadata"), dict) and "authors" in paper["metadata"]
    )


def _first_paper(file: IO[str]) -> str | None:
    """Reads up to the first key that only a paper has."""
    stack: list[str] = []
    for event, value in islice(ijson.basic_parse(_Utf8(file)), 100_000):
        if event in ("start_map", "start_array"):
            stack.append("item")
        elif event in ("end_map", "end_array"):
            stack.pop()
        elif event == "map_key":
            stack[-1] = value
            if _is_paper_key(value) and all(key in (*_WRAPPERS, "item") for key in stack[:-1]):
                return ".".join(stack[:-1])
            if value in ("authors", "title") and len(stack) == 2 and stack[0] not in ("meta", "metadata"):
                return _BY_ID
            if stack == ["metadata", "authors"]:
                return ""
    return None


def _is_paper_key(key: str) -> bool:
    return key.strip().lower() in _PAPER_KEYS


def _unwrapped(entry: Any) -> list[Any]:
    """The papers of a line, which may hold a whole page of them."""
    while isinstance(entry, dict) and "authors" not in entry and "title" not in entry:
        inner = next((entry[key] for key in _WRAPPERS if isinstance(entry.get(key), dict | list)), None)
        if inner is None:
            break
        entry = inner
    return entry if isinstance(entry, list) else [entry]


def _lines(path: files.File) -> Entries:
    for number, line in enumerate(files.lines(path), 1):
        if line.strip():
            papers = _unwrapped(_decoded(line))
            for count, paper in enumerate(papers, 1):
                yield f"line {number}" if len(papers) == 1 else f"line {number}, record {count}", paper


def _decoded(line: str) -> Any:
    try:
        return msgspec.json.decode(line)
    except (ValueError, RecursionError):
        if files.undecoded(line):
            return Unreadable(NOT_UTF8)
    # The slower parser takes NaN and halves of characters, and says where a fault is.
    try:
        return json.loads(line.strip().removesuffix(","), strict=False)
    except json.JSONDecodeError as error:
        return Unreadable(f"is not valid JSON ({error.msg.lower().removesuffix(' at')} at column {error.pos + 1})")
    except (ValueError, RecursionError):
        return Unreadable("is not valid JSON (nested too deeply, or with an endless number)")


def _document(path: files.File, prefix: str) -> Entries:
    papers: Iterator[Any]
    if prefix == _BY_ID:
        papers = ({"id": key} | paper if isinstance(paper, dict) else paper for key, paper in members(path))
    else:
        papers = _streamed(path, ijson.items, prefix)
    for number, paper in enumerate(papers, 1):
        yield f"record {number}", paper


def members(path: files.File) -> Iterator[tuple[str, Any]]:
    """The keys and values of the object that fills a file."""
    return _streamed(path, ijson.kvitems, "")


def _streamed(path: files.File, parse: Any, prefix: str) -> Iterator[Any]:
    with files.open_text(path) as file:
        source = _Utf8(file)
        try:
            for item in parse(source, prefix, multiple_values=True, use_float=True):
                source.next_item()
                yield item
        except UnicodeError as error:
            raise Unreadable(NOT_UTF8) from error
        except ijson.JSONError as error:
            cause = str(error).partition("\n")[0].rpartition("error: ")[2].rstrip(".")[:80]
            raise Unreadable(f"is not valid JSON ({cause}), so the rest of the file is not read") from error


class _Utf8:
    """ijson reads only UTF-8 bytes. It has no limits of its own, and needs memory by the square of the depth."""

    def __init__(self, file: IO[str]) -> None:
        self._file = file
        self.since_item = 0
        self._depth = 0

    def next_item(self) -> None:
        self.since_item = self._depth = 0

    def read(self, size: int) -> bytes:
        # The parser starts a string again with each chunk, so chunks grow with the record.
        text = self._file.read(size and max(size, self.since_item))
        # Python writes NaN for a missing number, which ijson refuses. A chunk must not end amid one.
        for _ in range(20):
            text += self._file.read(1) if _OPEN_VALUE.search(text[-13:]) else ""
        chunk = (_NOT_FINITE.sub('": null', text) if "NaN" in text or "Infinity" in text else text).encode()
        self.since_item += len(chunk)
        if self.since_item > files.MAX_ENTRY:
            raise Unreadable(f"has a record of more than {files.MAX_ENTRY:,} bytes, which is the limit", "too_large")
        brackets = chunk.translate(_OPENING_OR_CLOSING, _NO_BRACKETS)
        for start in range(0, len(brackets), MAX_DEPTH):
            stretch = brackets[start : start + MAX_DEPTH]
            self._depth += 2 * stretch.count(b"[") - len(stretch)
            if self._depth > MAX_DEPTH:
                raise Unreadable(f"is nested more than {MAX_DEPTH} levels deep, which is the limit", "too_large")
        return chunk
