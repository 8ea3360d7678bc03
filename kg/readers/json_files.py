"""Splitting JSON files into entries."""

import json
from pathlib import Path
from typing import Any

import msgspec

from kg import files
from kg.files import NOT_UTF8, Unreadable
from kg.readers.entries import Entries


def entries(path: Path) -> Entries:
    for number, line in enumerate(files.lines(path), 1):
        if not line.isspace():
            yield f"line {number}", _decoded(line)


def _decoded(line: str) -> Any:
    try:
        return msgspec.json.decode(line)
    except (ValueError, RecursionError):
        if files.undecoded(line):
            return Unreadable(NOT_UTF8)
    # The slower parser takes NaN and halves of characters, and says where a fault is.
    try:
        return json.loads(line, strict=False)
    except json.JSONDecodeError as error:
        return Unreadable(f"is not valid JSON ({error.msg.lower()}, column {error.pos + 1})")
    except (ValueError, RecursionError):
        return Unreadable("is not valid JSON (nested too deeply, or with an endless number)")
