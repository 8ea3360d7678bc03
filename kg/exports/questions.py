"""The review queue as a sheet to fill in."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from kg.core.errors import BylineError
from kg.curation.references import Card
from kg.curation.review import Question
from kg.exports import tables, targets
from kg.sources import sheets

_SIDE = ("", "_name", "_author", "_mentions", "_title", "_year", "_venue", "_affiliation", "_coauthors")
COLUMNS = ("answer", "note", "now", "probability", "gain", *(f"{s}{c}" for c in _SIDE for s in ("first", "second")))


def write(path: Path, questions: Iterable[Question]) -> int:
    return write_sheet(path, COLUMNS, map(row_of, questions), ("first", "second"))


def write_sheet(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]], sides: tuple[str, str]) -> int:
    """Never in place of a sheet that has answers: they may not have been applied yet. `sides` are columns of it."""
    if path.suffix.lower() not in (".csv", ".tsv", tables.WORKBOOK):
        raise BylineError(f"Questions are written as CSV or .xlsx. Name a file such as {path.stem or 'questions'}.csv.")
    targets.check(path)
    if path.exists() and not _is_unanswered(path, sides):
        raise BylineError(f"{path} exists, and is not a sheet of unanswered questions. Choose another name.")
    return tables.write(path, columns, rows)


def _is_unanswered(path: Path, sides: tuple[str, str]) -> bool:
    try:
        return not any(row["answer"] or row["note"] for row in sheets.rows(path, "answer", *sides))
    except BylineError:
        return False


def row_of(question: Question) -> list[object]:
    def side(card: Card, size: int) -> tuple[object, ...]:
        places, coauthors = "; ".join(card.affiliations), "; ".join(card.coauthors)
        return card.label, card.name, card.author, size, card.title, card.year, card.venue, places, coauthors

    sides = zip(side(question.first, question.sizes[0]), side(question.second, question.sizes[1]), strict=True)
    now = "together" if question.together else "apart"
    return ["", "", now, round(question.probability, 2), question.gain, *(cell for pair in sides for cell in pair)]
