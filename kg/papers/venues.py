"""Whether two records place a paper in the same journal or proceedings, and on the same pages."""

import re
from functools import lru_cache
from typing import NamedTuple

from kg.sources.records import Record
from kg.text import names

_MEETING = re.compile(r"\b(?:conf|symp|proc\b|proceedings|workshop|congress|meeting|forum|(?:19|20)\d\d\b)")
_FILLERS = re.compile(
    r"\b(?:and|for|in|of|on|the|acm|ieee|annual|int|international|conf|conference|proc|proceedings|digest|papers"
    r"|technical|\w*\d\w*)\b"
)
# A longer number is an article's, which one database gives where another has the pages.
_PAGES = re.compile(r"([a-z]{0,2}\d{1,5})(?:\W+([a-z]{0,2}\d{1,5})?)?")
# Of the shorter name's words, so many must start a word of the longer.
_SHARED = 0.75


class _Venue(NamedTuple):
    words: tuple[str, ...]
    years: frozenset[str]
    is_meeting: bool


def same_venue(one: Record, other: Record) -> bool:
    """True also where either is unknown, one abbreviates the other (`J Biol Chem`), or the words are reordered."""
    if not (one.venue and other.venue):
        return True
    short, long = sorted((_venue(one.venue), _venue(other.venue)), key=lambda venue: (len("".join(venue.words)), venue))
    if short.is_meeting != long.is_meeting or (short.years and long.years and short.years.isdisjoint(long.years)):
        return False
    return sum(any(word.startswith(part) for word in long.words) for part in short.words) >= _SHARED * len(short.words)


def is_meeting(record: Record) -> bool:
    return _venue(record.venue).is_meeting


def first_page(record: Record) -> str:
    return _pages(record)[0]


def same_pages(one: Record, other: Record) -> bool:
    """Whether both give one range of several pages. A range from page 1 says nothing, because many papers have it."""
    (first, last), (other_first, other_last) = _pages(one), _pages(other)
    # PubMed writes 123-9.
    ends_agree = bool(last and other_last) and (last.endswith(other_last) or other_last.endswith(last))
    return bool(first) and first == other_first and first != last and ends_agree


def other_pages(one: Record, other: Record) -> bool:
    """Whether the two have different pages, as an abstract and the full paper in one journal do."""
    (first, last), (other_first, other_last) = _pages(one), _pages(other)
    return bool(first and other_first) and first != other_first and not (last and last == other_last)


def _pages(record: Record) -> tuple[str, str]:
    found = _PAGES.fullmatch(record.pages.lower())
    return (found[1], found[2] or "") if found and found[1] != "1" else ("", "")


@lru_cache(maxsize=1 << 14)
def _venue(name: str) -> _Venue:
    text = names.fold(name)
    words = tuple(dict.fromkeys(_FILLERS.sub("", text).split()))
    return _Venue(words, frozenset(re.findall(r"\b(?:19|20)\d\d\b", text)), bool(_MEETING.search(text)))
