"""Rows as CSV, an Excel workbook or JSON Lines."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from kg.exports.targets import replacing

SEPARATORS = {"": ",", ".csv": ",", ".tsv": "\t"}
JSON_LINES = (".jsonl", ".ndjson")
WORKBOOK = ".xlsx"
SUFFIXES = (*SEPARATORS, *JSON_LINES, WORKBOOK)

_FORMULA_STARTS = frozenset("=+-@\t\r\n＝＋－＠")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


class Table(NamedTuple):
    """A cell is a text, a number, None for an absent value, a list of texts, or a dict of texts with their counts."""

    columns: Sequence[str]
    rows: Iterable[Sequence[object]]


def as_text(cell: str) -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe, which marks it as text."""
    return f"'{cell}" if cell[:1] in _FORMULA_STARTS and not _NUMBER.fullmatch(cell) else cell


def flat(cell: object) -> object:
    """A list or a dict as one text: `Wei Wang (8); W. Wang (2)`."""
    if type(cell) is dict:
        return "; ".join([f"{text} ({count})" for text, count in cell.items()])
    return "; ".join(cell) if type(cell) is list else cell


def is_json(path: Path) -> bool:
    return path.suffix.lower() in JSON_LINES


def write(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> int:
    """Returns the number of rows. Only JSON Lines keeps lists and dicts as such."""
    if is_json(path):
        return write_json(path, (dict(zip(columns, row, strict=True)) for row in rows))
    if path.suffix.lower() == WORKBOOK:
        from kg.exports import workbooks

        return workbooks.write(path, columns, ([flat(cell) for cell in row] for row in rows))
    count = 0
    # Without the byte-order mark, Excel garbles every name that is not ASCII.
    with replacing(path, "utf-8-sig") as file:
        writer = csv.writer(file, delimiter=SEPARATORS[path.suffix.lower()])
        writer.writerow(map(as_text, columns))
        for row in rows:
            cells = [flat(c) if type(c) is list or type(c) is dict else c for c in row]
            writer.writerow([as_text(c) if type(c) is str and c[:1] in _FORMULA_STARTS else c for c in cells])
            count += 1
    return count


def write_json(path: Path, items: Iterable[object]) -> int:
    """One item a line. Returns their number."""
    count, encode = 0, msgspec.json.Encoder().encode
    with replacing(path) as file:
        for item in items:
            file.write(encode(item).decode() + "\n")
            count += 1
    return count
