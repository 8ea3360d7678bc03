"""What all readers share: their shape, and the limits on a record's size."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from kg.sources.files import DAMAGE, Unreadable

# Each entry of a file with its place. One that cannot even be split off is an `Unreadable`.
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
        raise Unreadable(f"has {size:,} {what}; the limit is {limit:,}", "too_large")


def peeked(entries: Entries, count: int) -> tuple[list[Any], Entries]:
    """The readable ones among the first entries, and all the entries. A fault still comes in its turn."""
    top: list[tuple[str, Any]] = []
    fault = None
    try:
        top.extend(islice(entries, count))
    except (Unreadable, *DAMAGE) as error:
        fault = error

    def again() -> Entries:
        yield from top
        if fault:
            raise fault
        yield from entries

    return [entry for _, entry in top if not isinstance(entry, Unreadable)], again()
