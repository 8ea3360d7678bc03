"""Mentions that a correction names and the graph lacks, and how they are known when their papers come.

A mention's id derives from its paper's title, so it differs where the title was edited or comes from another database.
"""

from collections.abc import Iterator

from msgspec import Struct
from rapidfuzz import fuzz

from kg.papers.alignment import parsed
from kg.papers.blocking import hashed
from kg.papers.matching import differ
from kg.papers.merging import Paper
from kg.papers.titles import companions, title_of
from kg.sources.records import RecordAuthor


class AbsentMention(Struct, frozen=True, omit_defaults=True):
    """The name is only hashed, because it may be a hidden one and this is written into files of corrections."""

    id: str
    records: tuple[str, ...]
    title_key: int
    # Of the family name with the first initial, and of the first given name, or 0 if that is not spelled out.
    name: tuple[int, int]
    title: str = ""
    doi: str = ""
    year: int | None = None

    def may_be(self, author: RecordAuthor) -> bool:
        short, given = _hashes(author)
        return not author.collective and short == self.name[0] and not differ(given, self.name[1])

    def is_namesake_of(self, author: RecordAuthor) -> bool:
        """Whether the author has the same family name and initial, and so could get its id, but another given name."""
        short, given = _hashes(author)
        return short == self.name[0] and differ(given, self.name[1])

    def on(self, paper: Paper) -> str | None:
        """The id that the mention has on this paper, if it is the same paper and only one of its authors fits."""
        if not self._is_paper(paper):
            return None
        fitting = [(mention, _hashes(author)) for mention, author in _entries(paper) if self.may_be(author)]
        mentions = {mention for mention, name in fitting if name == self.name} or {mention for mention, _ in fitting}
        return mentions.pop() if len(mentions) == 1 else None

    def _is_paper(self, paper: Paper) -> bool:
        same_record = any(stored.key in self.records for stored in paper.records)
        same_doi = bool(self.doi) and any(stored.record.doi == self.doi for stored in paper.records)
        if same_record and same_doi:
            return True
        if not (same_record or same_doi):
            same_title = any(stored.indexed.title_key == self.title_key for stored in paper.records)
            return same_title and not differ(self.doi, paper.merged.doi) and not differ(self.year, paper.merged.year)
        # An id may have been given to another paper since, and a book's DOI is often on each chapter.
        ours, theirs = title_of(self.title), title_of(paper.merged.title)
        alike = ours.key in theirs.key or theirs.key in ours.key or fuzz.ratio(ours.key, theirs.key) >= 70
        return alike and not companions(ours, theirs)


def describe(paper: Paper, mention: str, known_as: str) -> AbsentMention:
    """One of a paper's mentions, under the id that a correction has for it."""
    merged = paper.merged
    return AbsentMention(
        known_as,
        tuple(stored.key for stored in paper.records),
        min(stored.indexed.title_key for stored in paper.records),
        _hashes(merged.authors[paper.mentions.index(mention)]),
        merged.title,
        merged.doi,
        merged.year,
    )


def _entries(paper: Paper) -> Iterator[tuple[str, RecordAuthor]]:
    for stored in paper.records:
        yield from zip(stored.mentions, stored.record.authors, strict=True)


def _hashes(author: RecordAuthor) -> tuple[int, int]:
    name = parsed(author.written)
    given = "".join(name.given[:1])
    return hashed(f"{''.join(name.family)} {given[:1]}".encode()), hashed(given.encode()) if len(given) > 1 else 0
