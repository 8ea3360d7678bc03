"""What all readers share: their shape, and the limits on a record's size."""

from collections.abc import Iterator
from typing import Any

from kg.sources.files import Unreadable

# A reader is a module with `entries(path) -> Entries`, which splits a file, and `record(entry) -> Record`.
# Each entry comes with its place in the file. One that cannot even be split off is an `Unreadable`.
Entries = Iterator[tuple[str, Any]]

MAX_AUTHORS = 25_000
MAX_ITEMS = 100_000
# Ids, names, venues and keywords become index keys, which Neo4j limits to about 8,000 bytes.
MAX_KEY = 1_000
MAX_TITLE = 10_000
MAX_AFFILIATION = 100_000
MAX_ABSTRACT = 1_000_000


def within(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise Unreadable(f"has {size:,} {what}; the limit is {limit:,}")
