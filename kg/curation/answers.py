"""Reading a curator's answers from a sheet of questions."""

from pathlib import Path
from typing import NamedTuple

from kg.authors.log import Kind
from kg.core.errors import BylineError
from kg.sources import sheets

_WORDS: dict[str, Kind | None] = {
    **dict.fromkeys(("same", "yes", "y", "true"), "same"),
    **dict.fromkeys(("different", "no", "n", "d", "false"), "different"),
    **dict.fromkeys(("", "skip", "unsure", "?"), None),
}


class Answer(NamedTuple):
    place: str
    kind: Kind
    first: str
    second: str
    note: str


def parse(path: Path) -> list[Answer]:
    """The answered rows. Raises unless every answer can be understood."""
    answers = []
    for row in sheets.rows(path, "answer", "first", "second"):
        if (word := row["answer"].casefold().rstrip(".")) not in _WORDS:
            raise BylineError(f"{path}, {row.place}: the answer {word[:40]!r} must be same, different or empty.")
        if kind := _WORDS[word]:
            if not (row["first"] and row["second"]):
                raise BylineError(f"{path}, {row.place}: an answer needs both `first` and `second`. Restore the row.")
            answers.append(Answer(row.place, kind, row["first"], row["second"], row["note"]))
    return answers
