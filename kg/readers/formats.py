"""Telling a file's format from its content."""

from pathlib import Path

# Each is read by the module of its name.
FORMATS = ("jsonl",)


def recognise(path: Path) -> str:
    return "jsonl"
