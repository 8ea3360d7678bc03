"""Institutions with their places, their parents and their counts."""

from collections.abc import Sequence

from kg.lookup.reading import Page, Reader, Window
from kg.lookup.search import checked
from kg.store.graph import Row
from kg.text.institutions import ror_id, sought_words

COLUMNS = ("id", "name", "country", "ror", "papers", "papers_with_parts", "authors", "parents")


def matches(reader: Reader, text: str = "", limit: int | None = None) -> tuple[list[Row], int]:
    """The institutions with this id or with these words in a name, those with most papers first, and their number.

    Each has `COLUMNS`. Its `parents` have an `id` and a `name`.
    """
    [found] = reader.read("institution_counts", ids=[key_of(text)], words=sought_words(checked(text)), limit=limit)
    return [{column: row[column] for column in COLUMNS} for row in found["items"]], found["total"]


def key_of(id: str) -> str:
    """An institution's key, from its id or its ROR link."""
    return ror_id(id)[-9:] or id.strip()


def details(reader: Reader, ids: Sequence[str]) -> dict[str, Row]:
    """`country`, `ror` and `parents`."""
    return reader.values("institution_details", ids)


def parts(reader: Reader, ids: Sequence[str], window: Window) -> dict[str, Page[Row]]:
    return reader.pages("institution_parts", ids, window)


def paper_counts(reader: Reader, ids: Sequence[str], with_parts: bool) -> dict[str, int]:
    return reader.values("institution_papers", ids, parts=with_parts)
