"""Two authors, or two parts of one, side by side, with what they share."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from kg.authors.naming import Shown, may_pair
from kg.lookup import bibliography
from kg.lookup.bibliography import Bibliography, Coauthor, Entry
from kg.lookup.reading import Changed, Reader
from kg.text import names

# Each facet gives an entry's items, as a key and a label.
_Items = Callable[[Entry], Iterable[tuple[str, str]]]
_Tally = dict[str, tuple[str, int]]


@lru_cache(maxsize=1 << 16)
def _name_key(name: str) -> str:
    return " ".join(sorted(names.fold(name).split()))


_FACETS: dict[str, _Items] = {
    "names": lambda entry: [(_name_key(entry.name), entry.name)],
    "ids": lambda entry: [(id, id) for id in entry.ids],
    "institutions": lambda entry: entry.institutions,
    "coauthors": lambda entry: [(each.author or each.name, each.name) for each in entry.coauthors],
    "venues": lambda entry: [(entry.venue, entry.venue)] if entry.venue else [],
    "keywords": lambda entry: [(keyword, keyword) for keyword in entry.keywords],
}


class Item(NamedTuple):
    label: str
    papers: int
    shared: bool


@dataclass(frozen=True)
class Side:
    """`entries` start with the mention asked about, and go on with those that share most with the other side."""

    author: Bibliography
    entries: list[Entry]
    facets: dict[str, list[Item]]  # the shared first, then the commonest
    shared: dict[str, set[str]]  # by facet, the keys that the other side has too

    def shares(self, coauthor: Coauthor) -> bool:
        return (coauthor.author or coauthor.name) in self.shared["coauthors"]


def of_authors(reader: Reader, first: str, second: str, asked: Collection[str] = ()) -> list[Side]:
    found = bibliography.read(reader, [first, second], keywords=True)
    return _sides([(found[id], found[id].entries) for id in (first, second)], asked)


def of_parts(reader: Reader, author: str, part: Collection[str], asked: Collection[str] = ()) -> list[Side]:
    """Some of an author's mentions, beside the rest."""
    whole = bibliography.read(reader, [author], keywords=True)[author]
    parts = [[entry for entry in whole.entries if (entry.mention in part) == inside] for inside in (True, False)]
    if not all(parts):
        raise Changed
    return _sides([(whole, entries) for entries in parts], asked)


def among(reader: Reader, id: str, others: Collection[str]) -> Side:
    """One author alone. What counts as shared is its co-authors among the others."""
    author = bibliography.read(reader, [id], keywords=True)[id]
    own = {facet: _tally(author.entries, items) for facet, items in _FACETS.items()}
    shared = {facet: set(others) if facet == "coauthors" else set() for facet in _FACETS}
    return _side(author, author.entries, own, shared, ())


def _sides(parts: Sequence[tuple[Bibliography, list[Entry]]], asked: Collection[str]) -> list[Side]:
    tallies = [{facet: _tally(entries, items) for facet, items in _FACETS.items()} for _, entries in parts]
    # Marks between a person with hidden names and one of another name would be reasons to pair them.
    pairs = may_pair(*(Shown(author.name, author.hidden) for author, _ in parts))
    sides = []
    for (author, entries), own, other in zip(parts, tallies, tallies[::-1], strict=True):
        shared = {facet: _shared(facet, own[facet], other[facet]) if pairs else set() for facet in _FACETS}
        sides.append(_side(author, entries, own, shared, asked))
    return sides


def _side(
    author: Bibliography,
    entries: list[Entry],
    own: dict[str, _Tally],
    shared: dict[str, set[str]],
    asked: Collection[str],
) -> Side:
    entries = sorted(entries, key=lambda entry: (entry.mention not in asked, -_overlap(entry, shared)))
    return Side(author, entries, {facet: _listed(own[facet], shared[facet]) for facet in _FACETS}, shared)


def _tally(entries: Iterable[Entry], items: _Items) -> _Tally:
    """Each key's longest label, and its number of entries."""
    counts, labels = Counter[str](), dict[str, str]()
    for entry in entries:
        for key, label in items(entry):
            counts[key] += 1
            if len(label) > len(labels.setdefault(key, label)):
                labels[key] = label
    return {key: (labels[key], count) for key, count in counts.items()}


def _shared(facet: str, own: _Tally, other: _Tally) -> set[str]:
    keys = own.keys() & other.keys()
    if facet == "coauthors":  # as for the resolver, one name is enough, since a co-author may be split too
        theirs = {_name_key(label) for label, _ in other.values()}
        keys |= {key for key, (label, _) in own.items() if _name_key(label) in theirs}
    return keys


def _listed(tally: _Tally, shared: set[str]) -> list[Item]:
    items = [Item(label, count, key in shared) for key, (label, count) in tally.items()]
    return sorted(items, key=lambda item: (not item.shared, -item.papers, item.label))


def _overlap(entry: Entry, shared: dict[str, set[str]]) -> int:
    return sum((each.author or each.name) in shared["coauthors"] for each in entry.coauthors)
