"""Review by spreadsheet: questions out, answers in."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from kg.authors.log import Contradiction, Kind
from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.curation.references import Card, find
from kg.curation.review import Question
from kg.exports import tables, targets
from kg.jobs import corrections
from kg.jobs.transfer import Applied
from kg.sources import sheets
from kg.store.authors import read_log
from kg.store.connection import Graph

_WORDS: dict[str, Kind | None] = {
    **dict.fromkeys(("same", "yes", "y", "true"), "same"),
    **dict.fromkeys(("different", "no", "n", "d", "false"), "different"),
    **dict.fromkeys(("", "skip", "unsure", "?"), None),
}
_SIDE = ("", "_name", "_author", "_mentions", "_title", "_year", "_venue", "_affiliation", "_coauthors")
COLUMNS = ("answer", "note", "now", "probability", "gain", *(f"{s}{c}" for c in _SIDE for s in ("first", "second")))


class Answer(NamedTuple):
    place: str
    kind: Kind
    first: str
    second: str
    note: str


def write(path: Path, questions: Iterable[Question]) -> int:
    """Never in place of a sheet that has answers: they may not have been applied yet."""
    if path.suffix.lower() not in (".csv", ".tsv"):
        raise BylineError(f"Questions are written as CSV. Name a file such as {path.stem or 'questions'}.csv.")
    targets.check(path)
    if path.exists() and not _is_unanswered(path):
        raise BylineError(f"{path} exists, and is not a sheet of unanswered questions. Choose another name.")
    return tables.write(path, COLUMNS, map(_row, questions))


def _is_unanswered(path: Path) -> bool:
    try:
        return not any(row["answer"] or row["note"] for row in sheets.rows(path, "answer", "first", "second"))
    except BylineError:
        return False


def _row(question: Question) -> list[object]:
    def side(card: Card, size: int) -> tuple[object, ...]:
        places, coauthors = "; ".join(card.affiliations), "; ".join(card.coauthors)
        return card.label, card.name, card.author, size, card.title, card.year, card.venue, places, coauthors

    sides = zip(side(question.first, question.sizes[0]), side(question.second, question.sizes[1]), strict=True)
    now = "together" if question.together else "apart"
    return ["", "", now, round(question.probability, 2), question.gain, *(cell for pair in sides for cell in pair)]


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


def apply(graph: Graph, answers: list[Answer], who: str = "", progress: Progress = silent) -> Applied:
    """Record each answer that the log does not hold yet. One that cannot be recorded does not stop the others."""
    result = Applied()
    with graph.lease("review"):
        log = read_log(graph)
        for done, answer in enumerate(answers):
            progress("Applying answers", done, len(answers))
            try:
                ends = [find(graph, answer.first), find(graph, answer.second)]
                entry = corrections.pair(graph, answer.kind, ends, corrections.Signature(who, answer.note))
            except BylineError as error:
                result.refused.append(f"{answer.place}: {str(error).rstrip('.')}")
                continue
            if any(f.kind == entry.kind and set(f.named) == set(entry.named) for f in log.about(entry.mentions)):
                result.already += 1
                continue
            try:
                corrections.record(graph, log, entry)
                result.applied += 1
            except Contradiction as error:
                result.refused.append(f"{answer.place} ({entry.summary}) contradicts {error.others}")
    return result
