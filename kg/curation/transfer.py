"""The file that carries corrections to another workspace: JSON Lines, with a correction on each line."""

import re
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from kg.authors.log import Correction
from kg.core.errors import BylineError
from kg.curation.entries import LONGEST_TEXT
from kg.papers.absent import AbsentMention
from kg.sources import files

_MENTION_ID = re.compile("[0-9a-f]{16}")
# No record's key is longer.
_LONGEST_KEY = 1300


class Carried(NamedTuple):
    """`described` lets a workspace find the mentions where it has them under other ids."""

    line: int
    correction: Correction
    described: list[AbsentMention]


class _Rest(Struct):
    described: list[AbsentMention] = []


def line_of(correction: Correction, described: list[AbsentMention]) -> str:
    return msgspec.json.encode(msgspec.to_builtins(correction) | {"described": described}).decode() + "\n"


def parse(path: Path) -> list[Carried]:
    """Raises unless the whole file is sound."""
    if files.existing(path).is_dir():
        raise BylineError(f"{path} is a folder.", "not_corrections")
    found = []
    try:
        for number, line in enumerate(files.lines(path), 1):
            if line.strip():
                try:
                    correction, rest = msgspec.json.decode(line, type=Correction), msgspec.json.decode(line, type=_Rest)
                    found.append(Carried(number, _sound(correction, rest.described), rest.described))
                except (msgspec.MsgspecError, UnicodeError) as error:
                    cause = f"{path}, line {number} is not a correction ({error})."
                    raise BylineError(cause, "not_corrections") from error
    except (files.Unreadable, *files.DAMAGE) as error:
        raise BylineError(f"{path} {files.damage(error)}.") from error
    return found


def _sound(entry: Correction, described: list[AbsentMention]) -> Correction:
    if entry.is_about_papers:
        if not all(":" in key and len(key) <= _LONGEST_KEY for key in entry.named):
            raise msgspec.ValidationError("a record is written SOURCE:ID")
    elif not all(map(_MENTION_ID.fullmatch, entry.named)):
        raise msgspec.ValidationError("a mention's id must be 16 hexadecimal digits")
    if not (entry.same and entry.name if entry.kind == "rename" else entry.mentions):
        raise msgspec.ValidationError("it names no mentions, or a rename has no name")
    if bool(entry.staff) != (entry.kind in ("tie", "untie")) or (entry.staff and entry.different):
        raise msgspec.ValidationError("a tie or an untie, and no other kind, names one listed person")
    if len(set(entry.named)) < len(entry.named):
        raise msgspec.ValidationError("it names a mention twice")
    if len(entry.name) > LONGEST_TEXT:
        raise msgspec.ValidationError(f"a name may have {LONGEST_TEXT:,} characters")
    numbers = (number for each in described for number in (each.title_key, *each.name, each.year or 0))
    if not {each.id for each in described} <= set(entry.named) or any(abs(number) >> 63 for number in numbers):
        raise msgspec.ValidationError("its descriptions of mentions are damaged")
    return entry
