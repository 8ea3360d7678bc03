"""Reading a curator's answers from a sheet of questions."""

from pathlib import Path
from typing import NamedTuple

from kg.authors.log import Kind
from kg.core.errors import BylineError
from kg.sources import sheets

_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("same", "yes", "y", "true"), True),
    **dict.fromkeys(("different", "no", "n", "d", "false"), False),
    **dict.fromkeys(("", "skip", "unsure", "?"), None),
}


class Answer(NamedTuple):
    place: str
    kind: Kind
    first: str
    second: str
    note: str


def parse(path: Path) -> list[Answer]:
    """The answered rows of a sheet from the review queue. Raises unless every answer can be understood."""
    return _answered(path, ("first", "second"), ("same", "different"), "same, different")


def parse_proposals(path: Path) -> list[Answer]:
    """Likewise for a sheet of proposals. `first` is a local id, and `second` an author."""
    return _answered(path, ("staff_id", "author"), ("tie", "untie"), "yes, no")


def are_proposals(path: Path) -> bool:
    """Whether a sheet is one of proposals, and not of the review queue."""
    first = next(sheets.rows(path, "answer"), None)
    return first is not None and "staff_id" in first.header.keys


def _answered(path: Path, sides: tuple[str, str], kinds: tuple[Kind, Kind], words: str) -> list[Answer]:
    answers, (first, second) = [], sides
    for row in sheets.rows(path, "answer", first, second):
        if (word := row["answer"].casefold().rstrip(".")) not in _WORDS:
            raise BylineError(f"{path}, {row.place}: the answer {word[:40]!r} must be {words} or empty.")
        if _WORDS[word] is not None:
            if not (row[first] and row[second]):
                cause = f"an answer needs both `{first}` and `{second}`"
                raise BylineError(f"{path}, {row.place}: {cause}. Restore the row.")
            answers.append(Answer(row.place, kinds[not _WORDS[word]], row[first], row[second], row["note"]))
    return answers
