"""Institutions, venues, groups and topics, and the graph's totals."""

from collections.abc import Callable, Sequence
from typing import Literal

from kg.lookup.reading import Page, Reader, Window
from kg.lookup.search import checked
from kg.store.graph import Row
from kg.text import names
from kg.text.institutions import sought_words

Kind = Literal["institution", "venue", "group", "topic"]

_WORDS: dict[Kind, Callable[[str], list[str]]] = {
    "institution": sought_words,
    "venue": lambda text: names.fold(text).split(),
    "group": lambda text: text.lower().replace(",", " ").split(),
    "topic": lambda text: text.lower().replace(",", " ").split(),
}


def one(reader: Reader, kind: Kind, id: str) -> Row | None:
    return next((row["value"] for row in reader.read(kind, id=id)), None)


def find(reader: Reader, kind: Kind, text: str, window: Window) -> Page[Row]:
    """Those in which each word of the text starts a word, the largest first."""
    return window.page(reader.read(f"{kind}s", words=_WORDS[kind](checked(text)), **window.params)[0])


def institution_authors(reader: Reader, ids: Sequence[str], window: Window) -> dict[str, Page[Row]]:
    pages = reader.pages("institution_authors", ids, window)
    for page in pages.values():
        for author in page.items:
            reader.see_author(author)
    return pages


def venue_papers(reader: Reader, ids: Sequence[str], window: Window) -> dict[str, Page[Row]]:
    return reader.pages("venue_papers", ids, window)


def group_members(reader: Reader, ids: Sequence[str], window: Window) -> dict[str, Page[tuple[Row, int]]]:
    pages = reader.pages("group_members", ids, window)
    for page in pages.values():
        for author, _ in page.items:
            reader.see_author(author)
    return pages


def group_topics(reader: Reader, ids: Sequence[str]) -> dict[str, list[tuple[Row, float]]]:
    return reader.values("group_topics", ids)


def topic_groups(reader: Reader, ids: Sequence[str], window: Window) -> dict[str, Page[Row]]:
    return reader.pages("topic_groups", ids, window)


def totals(reader: Reader) -> Row:
    return reader.read("totals")[0]


def is_pending(reader: Reader) -> bool:
    """Whether papers have come, changed or gone since the last resolve."""
    return bool(reader.read("pending")[0]["pending"])


def files(reader: Reader) -> list[Row]:
    """Each imported file's `path`, its number of `records`, and their `sources`."""
    return reader.read("files")
