"""One question's reads, and the check that they fit together.

Neo4j gives readers no snapshot: a writer may commit between two queries, or in the middle of one. So a reader remembers
what it has seen of each author and mention, and the whole question is asked again if two sightings disagree.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from kg.core.errors import BylineError
from kg.store.failures import TookTooLong
from kg.store.graph import Graph, Row

Key = Sequence[int | str]

_PAUSES = (0.01, 0.03, 0.1, 0.2, 0.4, 0.8, 1.6)
# How Neo4j fails a query whose nodes or relationships are deleted under it.
_RACES = ("Neo.ClientError.Statement.EntityNotFound", "Neo.DatabaseError.Statement.ExecutionFailed")


class Changed(BylineError):
    """The graph changed under a reader."""

    def __init__(self) -> None:
        super().__init__("The graph kept changing while it was read. Try again.", "graph_changing")


@dataclass(frozen=True)
class Window:
    """The first items whose keys are greater than `after`."""

    first: int
    after: Key = ()

    @property
    def params(self) -> Row:
        return {"limit": self.first + 1, "after": list(self.after)}

    def page(self, row: Row) -> "Page[Any]":
        items = row["items"][: self.first]
        return Page(
            [key for key, _ in items], [item for _, item in items], len(row["items"]) > self.first, row["total"]
        )

    def of[T](self, items: Sequence[tuple[tuple[int], T]]) -> "Page[T]":
        """A page of a list that is at hand, in the order of its keys."""
        after = tuple(part for part in self.after if isinstance(part, int))
        return self.page({"items": [item for item in items if item[0] > after], "total": len(items)})


@dataclass(frozen=True)
class Page[T]:
    keys: list[Key]
    items: list[T]
    more: bool
    total: int | None  # None where counting costs more than the page


class Reader:
    """`deadline` is on the clock of `time.monotonic`."""

    def __init__(self, graph: Graph, deadline: float = float("inf")) -> None:
        self.graph = graph
        self.deadline = deadline
        self.authors: dict[str, Row] = {}
        self._assigned: dict[str, str | None] = {}

    def check_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise TookTooLong("The query took too long. Ask for less at a time.")

    def in_time(self, stage: str, done: int, total: int | None) -> None:
        """As the `progress` of long work, it ends that work at the deadline."""
        self.check_time()

    def read(self, query: str, /, **params: Any) -> list[Row]:
        self.check_time()
        try:
            return self.graph.read(f"lookup/{query}", **params)
        except BylineError as error:
            if getattr(error.__cause__, "code", None) in _RACES:
                raise Changed from error
            raise

    def rows(self, query: str, ids: Sequence[str], /, **params: Any) -> dict[str, Row]:
        """The row of each id, all of which were there a moment ago. A column `owner` is the id's author."""
        rows = {row["id"]: row for row in self.read(query, ids=ids, **params)}
        if rows.keys() != set(ids):
            raise Changed
        for row in rows.values():
            if "owner" in row:
                self.see_author(row["owner"])
        return rows

    def values(self, query: str, ids: Sequence[str], /, **params: Any) -> dict[str, Any]:
        return {id: row["value"] for id, row in self.rows(query, ids, **params).items()}

    def pages(self, query: str, ids: Sequence[str], window: Window) -> dict[str, Page[Any]]:
        return {id: window.page(row) for id, row in self.rows(query, ids, **window.params).items()}

    def see_author(self, author: Row) -> None:
        if None in author.values() or self.authors.setdefault(author["id"], author) != author:
            raise Changed

    def see_mention(self, mention: str, author: str | None) -> None:
        if self._assigned.setdefault(mention, author) != author:
            raise Changed


def consistently[T](graph: Graph, question: Callable[[Reader], T], deadline: float = float("inf")) -> T:
    """Ask until the answer is of one piece."""
    for pause in _PAUSES:
        try:
            return question(Reader(graph, deadline))
        except Changed:
            time.sleep(pause)
    try:
        return question(Reader(graph, deadline))
    except Changed as error:
        if failure := error.__cause__:  # one that lasts was no race
            raise failure from failure.__cause__
        raise
