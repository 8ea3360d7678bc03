"""Rows as CSV or JSON Lines."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from kg.exports.targets import replacing

SEPARATORS = {"": ",", ".csv": ",", ".tsv": "\t"}
JSON_LINES = (".jsonl", ".ndjson")

_FORMULA_STARTS = frozenset("=+-@\t\r\n＝＋－＠")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Iterable[Sequence[object]]


def as_text(cell: str) -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe, which marks it as text."""
    return f"'{cell}" if cell[:1] in _FORMULA_STARTS and not _NUMBER.fullmatch(cell) else cell


def is_json(path: Path) -> bool:
    return path.suffix.lower() in JSON_LINES


def write(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> int:
    """Returns the number of rows. None is an absent value."""
    count = 0
    if is_json(path):
        encode = msgspec.json.Encoder().encode
        with replacing(path) as file:
            for row in rows:
                file.write(encode(dict(zip(columns, row, strict=True))).decode() + "\n")
                count += 1
        return count
    # Without the byte-order mark, Excel garbles every name that is not ASCII.
    with replacing(path, "utf-8-sig") as file:
        writer = csv.writer(file, delimiter=SEPARATORS[path.suffix.lower()])
        writer.writerow(columns)
        for row in rows:
            writer.writerow([as_text(c) if type(c) is str and c[:1] in _FORMULA_STARTS else c for c in row])
            count += 1
    return count
