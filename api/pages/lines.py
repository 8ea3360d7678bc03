"""The templates' filters: numbers and lines of text. Those that run for every paper are quicker here than as macros."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from markupsafe import Markup, escape
from msgspec.structs import asdict

from api import addresses
from kg.lookup.bibliography import Entry
from kg.lookup.comparison import Item, Side
from kg.sources.records import Record
from kg.text import names
from kg.text.plurals import counted

# These would turn round the text that follows a user's.
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def shown(text: str) -> str:
    """A user's text, still to be escaped."""
    return addresses.masked(text if text.isascii() else _OVERRIDES.sub("", text))


def span(years: Iterable[int | None]) -> str:
    known = sorted(filter(None, years))
    return "–".join(map(str, dict.fromkeys(known[:1] + known[-1:])))


def percent(chance: float) -> str:
    """Only a ruling is certain, so nothing else is rounded to 0% or 100%."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"


def by_year(entries: Iterable[Entry]) -> Counter[int]:
    return Counter(entry.year for entry in entries if entry.year)


def facts(entry: Entry) -> str:
    cited = entry.cited_by and counted(entry.cited_by, "citation")
    return " · ".join(
        str(fact) for fact in (entry.year, entry.venue, cited, *(n for _, n in entry.institutions)) if fact
    )


def source_line(paper: Record | Mapping[str, Any]) -> str:
    """Such as `Cold Regions 12 (3), 45-67, 2021`."""
    known = asdict(paper) if isinstance(paper, Record) else paper
    place = " ".join(filter(None, (known["venue"], known["volume"], known["issue"] and f"({known['issue']})")))
    return ", ".join(str(part) for part in (place, known["pages"], known["year"]) if part)


def team(entry: Entry) -> str:
    return ", ".join([each.name for each in entry.coauthors]) + _others(entry)


def marked_team(entry: Entry, side: Side) -> Markup:
    return _marked([(each.name, side.shares(each)) for each in entry.coauthors], ", ") + _others(entry)


def marked_items(items: Iterable[Item]) -> Markup:
    return _marked(((item.label, item.shared) for item in items), " · ")


def differing(text: str, other: str) -> Markup:
    """The text, with the words marked that the other lacks. Against no text at all, nothing is."""
    known = set(names.fold(other).split())
    words = [(word, bool(known) and not known.issuperset(names.fold(word).split())) for word in shown(text).split()]
    runs = [(" ".join(word for word, _ in run), differs) for differs, run in groupby(words, key=lambda word: word[1])]
    return _marked(runs, " ", '<mark class="differs">')


def _others(entry: Entry) -> str:
    return f" and {others:,} more" if (others := entry.team - 1 - len(entry.coauthors)) > 0 else ""


def _marked(texts: Iterable[tuple[str, bool]], between: str, tag: str = "<mark>") -> Markup:
    # Neighbours that are not marked are escaped as one text.
    pieces = []
    for marked, run in groupby(texts, key=lambda text: text[1]):
        if marked:
            pieces += [f"{tag}{escape(shown(text))}</mark>" for text, _ in run]
        else:
            pieces.append(escape(shown(between.join([text for text, _ in run]))))
    return Markup(between.join(pieces))


FILTERS = (by_year, counted, differing, facts, marked_items, marked_team, percent, source_line, span, team)
