"""Recommendations with the names and titles that the graph has now."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import batched, islice

from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.lookup import summaries
from kg.lookup.reading import Reader
from kg.lookup.recommendations import indexing
from kg.recommending.answers import Answer, answers
from kg.recommending.index import Index
from kg.recommending.kinds import What
from kg.recommending.reasons import Reason
from kg.store.graph import Row
from kg.text import names


@dataclass(frozen=True)
class Recommendation:
    """An author or a paper, and why."""

    id: str
    name: str  # an author's name, or a paper's title
    score: float
    reasons: list[str]
    row: Row  # as other look-ups give an author (`id`, `name`, `paper_count`) or a paper (`id`, `title`, `year`, `doi`)


def recommend(
    reader: Reader, asked: Sequence[str], what: str, limit: int, progress: Progress = silent
) -> dict[str, tuple[Row, list[Recommendation]]]:
    """For each author's id or mention as it was given, that author and the recommendations, the best first."""
    if what not in tuple(What):
        raise BylineError(f"Byline cannot recommend {what!r}. Ask for one of: {', '.join(What)}.")
    if limit < 0:
        raise BylineError(f"The limit cannot be negative, and is {limit}.")
    authors = {text: summaries.author_of(reader, text)[0] for text in asked}
    found = for_authors(reader, [author["id"] for author in authors.values()], What(what), limit, progress)
    return {text: (author, found[author["id"]]) for text, author in authors.items()}


def for_authors(
    reader: Reader, ids: Sequence[str], what: What, limit: int, progress: Progress = silent
) -> dict[str, list[Recommendation]]:
    """By the ids of living authors. The first call after the graph has changed brings the index up to date."""
    index = indexing.current(reader, progress)
    return {id: list(islice(_recommended(reader, index, id, what, limit), limit)) for id in ids}


def _recommended(reader: Reader, index: Index, id: str, what: What, at_once: int) -> Iterator[Recommendation]:
    known = index.publications.authors
    author = bisect_left(known, id)
    if known[author : author + 1] == [id]:  # or else none of the author's papers counts
        for batch in batched(answers(index, author, what), at_once, strict=False):
            yield from _shown(reader, index, id, what, batch)


def _shown(reader: Reader, index: Index, asking: str, what: What, batch: Sequence[Answer]) -> Iterator[Recommendation]:
    """What a running writer has removed since the index was read is left out."""
    found, is_paper = index.publications, what is What.PAPERS
    ids = [(found.papers if is_paper else found.authors)[answer.number] for answer in batch]
    reasons = [reason for answer in batch for reason in answer.reasons]
    [read] = reader.read(
        "recommended",
        asking=asking,
        papers=ids if is_paper else [],
        authors=[found.authors[number] for each in reasons for number in each.authors] + ([] if is_paper else ids),
        institutions=[found.institutions[each.institution] for each in reasons if each.institution is not None],
    )
    authors, papers, places = ({row["id"]: row for row in read[kind]} for kind in ("authors", "papers", "institutions"))
    for author in authors.values():
        reader.see_author(author)
    written = dict(read["written"])
    own_names = set(map(names.parse, written.get(asking, ())))

    def worded(reason: Reason) -> str | None:
        rows = [authors.get(found.authors[number]) for number in reason.authors]
        if reason.institution is not None:
            rows.append(places.get(found.institutions[reason.institution]))
        shown = [row["name"] for row in rows if row]
        return reason.text.format(*shown, ", ".join(reason.words)) if len(shown) == len(rows) else None

    for id, answer in zip(ids, batch, strict=True):
        row, why = (papers if is_paper else authors).get(id), list(filter(None, map(worded, answer.reasons)))
        if row and why and (is_paper or not any(_could_be_same(n, own_names) for n in written.get(id, [row["name"]]))):
            name = row["title"] or "" if is_paper else row["name"]
            yield Recommendation(id, name, float(f"{answer.score:.3g}"), why, row)


def _could_be_same(name: str, own_names: set[names.Name]) -> bool:
    """Someone this close, with such a name, is most often the author again. It could be a hidden former name, too."""
    parsed = names.parse(name)
    return parsed in own_names or any((how := names.relation(parsed, own)) and how.is_close for own in own_names)
