"""What the graph holds, in brief, so that a new or unchanged record needs no query of its own.

It is true only while its owner holds the lease. Until it is `whole`, it answers only for the keys and ids that
`kg.store.papers.cover` has looked up. A paper that it knows, it knows with all its records and blocking keys.
"""

import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from kg.papers.absent import AbsentMention, describe
from kg.papers.blocking import IndexedRecord
from kg.papers.merging import Paper
from kg.papers.rulings import Rulings
from kg.sources.records import Record, RecordAuthor

# An id that so many papers share is a placeholder, or names a collection.
CROWD = 1000


class Listing(NamedTuple):
    paper: str
    digest: int
    files: tuple[str, ...]


class PaperIndex:
    """Records by key, papers by blocking key, and what curators' corrections ask of an import."""

    def __init__(self) -> None:
        self.whole = False
        # The papers in the graph when the index was started.
        self.stored = 0
        # The record keys, blocking keys and records' sources with ids that have been looked up.
        self.covered: set[object] = set()
        self.records: dict[str, Listing] = {}
        self.papers: set[str] = set()
        # The one source of each paper's records, or "" if they have several.
        self._sources: dict[str, str] = {}
        self.rulings = Rulings()
        # For each mention that corrections name, the ids under which they name it.
        self.corrected: Mapping[str, Sequence[str]] = {}
        self.absent: dict[str, AbsentMention] = {}
        # Nearly every blocking key has one paper, which is kept without a set around it.
        self._holders: dict[int, str | set[str]] = {}

    def add(self, paper: Paper) -> None:
        for stored in paper.records:
            listing = Listing(paper.id, stored.digest, stored.files)
            self.enter(stored.key, stored.record.source, listing, paper.blocking_keys)

    def enter(self, record: str, source: str, listing: Listing, blocking_keys: Iterable[int]) -> None:
        """Lists one record, with its paper's blocking keys."""
        self.records[record], paper = listing, listing.paper
        self.papers.add(paper)
        self._sources[paper] = sys.intern(source) if self._sources.get(paper, source) == source else ""
        for key in blocking_keys:
            holders = self._holders.setdefault(key, paper)
            if isinstance(holders, set):
                holders.add(paper)
            elif holders != paper:
                self._holders[key] = {holders, paper}

    def drop(self, paper: Paper) -> None:
        self.papers.remove(paper.id)
        del self._sources[paper.id]
        for stored in paper.records:
            del self.records[stored.key]
        for key in paper.blocking_keys:
            holders = self._holders[key]
            if isinstance(holders, set) and len(holders) > 1:
                holders.remove(paper.id)
            else:
                del self._holders[key]

    def holders(self, blocking_key: int) -> Iterable[str]:
        holders = self._holders.get(blocking_key, ())
        if isinstance(holders, str):
            return (holders,)
        return () if blocking_key < 0 and len(holders) > CROWD else holders

    def may_match(self, record: IndexedRecord) -> bool:
        """Whether the record could describe a known paper. Within one source, that takes an equal title or id."""
        return any(
            record.is_exact(key) or self._sources[paper] != record.record.source
            for key in record.blocking_keys
            for paper in self.holders(key)
        )

    def free_id(self, record: Record) -> str:
        """Takes an id for the paper whose first record this is."""
        found = record.id
        for attempt in count(1):
            if found not in self.papers:
                break
            found = f"{record.source}:{record.id}" + (f":{attempt}" if attempt > 1 else "")
        self.papers.add(found)
        return found

    def is_reserved(self, mention: str, author: RecordAuthor) -> bool:
        """Whether a correction waits for someone else under this mention id."""
        return mention in self.absent and self.absent[mention].is_namesake_of(author)

    def remember(self, paper: Paper, mention: str) -> list[AbsentMention]:
        """Notes that a mention goes, if corrections name it."""
        found = [describe(paper, mention, known_as) for known_as in self.corrected.get(mention, ())]
        self.absent.update((each.id, each) for each in found)
        return found
