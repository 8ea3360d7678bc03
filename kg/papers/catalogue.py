"""What the graph holds, in brief, so that a new or unchanged record needs no query of its own.

It is true only while its owner holds the lease.
"""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from kg.papers.merging import Paper
from kg.sources.records import Record

# An id that so many papers share is a placeholder, or names a collection.
CROWD = 1000


class Held(NamedTuple):
    paper: str
    digest: int
    files: tuple[str, ...]


class Catalogue:
    def __init__(self) -> None:
        self.records: dict[str, Held] = {}
        self.papers: set[str] = set()
        # Nearly every mark has one paper, which is kept without a set around it.
        self._holders: dict[int, str | set[str]] = {}

    def add(self, paper: Paper) -> None:
        self.enter(paper.id, paper.marks)
        for filed in paper.records:
            self.records[filed.key] = Held(paper.id, filed.digest, filed.files)

    def drop(self, paper: Paper) -> None:
        self.papers.remove(paper.id)
        for filed in paper.records:
            del self.records[filed.key]
        for mark in paper.marks:
            holders = self._holders[mark]
            if isinstance(holders, set) and len(holders) > 1:
                holders.remove(paper.id)
            else:
                del self._holders[mark]

    def holders(self, mark: int) -> Iterable[str]:
        holders = self._holders.get(mark, ())
        if isinstance(holders, str):
            return (holders,)
        return () if mark < 0 and len(holders) > CROWD else holders

    def free_id(self, record: Record) -> str:
        """Takes an id for the paper whose first record this is."""
        found = record.id
        for attempt in count(1):
            if found not in self.papers:
                break
            found = f"{record.source}:{record.id}" + (f":{attempt}" if attempt > 1 else "")
        self.papers.add(found)
        return found

    def enter(self, paper: str, marks: list[int]) -> None:
        self.papers.add(paper)
        for mark in marks:
            holders = self._holders.setdefault(mark, paper)
            if isinstance(holders, set):
                holders.add(paper)
            elif holders != paper:
                self._holders[mark] = {holders, paper}
