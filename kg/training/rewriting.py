"""Records as poorer sources would give them, and names as other databases and cultures would write them."""

import random
import zlib
from collections import defaultdict

from msgspec.structs import replace

from kg.sources.records import Record, RecordAuthor
from kg.text.names import parse

_RESPELLINGS = (("a", "e"), ("u", "ou"), ("i", "y"), ("k", "c"), ("v", "w"), ("o", "u"), ("i", "ee"), ("s", "z"))


def without_source_ids(record: Record) -> Record:
    if not any(author.ids for author in record.authors):
        return record
    return replace(record, authors=tuple(replace(author, ids={}) for author in record.authors))


def bare(record: Record) -> Record:
    """Only the title and the names, and for some records the year and the venue."""
    authors = tuple(replace(author, affiliations=(), orcid="", email="") for author in record.authors)
    year = record.year if len(record.title) % 2 else None
    venue = record.venue if len(record.title) % 7 else ""
    return replace(record, authors=authors, abstract="", keywords=(), references=(), year=year, venue=venue)


def renamed(record: Record, chance: random.Random, initials: float, variants: float) -> Record:
    """A record that has only initials with one chance, and in which each name is a variant with another."""
    cut = chance.random() < initials

    def rewritten(author: RecordAuthor) -> RecordAuthor:
        vary = chance.random() < variants
        if author.collective or not (cut or vary):
            return author
        name = parse(author.written)
        given, family = list(name.given), list(name.family)
        while vary and given:
            given, family = _variant(given, family, parse(chance.choice(record.authors).written).family[-1], chance)
            vary = chance.random() < 0.25
        written = " ".join(f"{word[0]}." if cut or len(word) == 1 else word for word in given)
        return replace(author, name="", given=written.title(), family=" ".join(family).title())

    return replace(record, authors=tuple(map(rewritten, record.authors)))


def _variant(given: list[str], family: list[str], other: str, chance: random.Random) -> tuple[list[str], list[str]]:
    """Given and family names with one of the changes that real records show. `other` is some other family name."""
    first, last = given[0], family[-1]
    variants = [
        (given, [*family[:-1], _slip(last, chance)]),
        ([_slip(first, chance), *given[1:]], family),
        (given, [*family[:-1], last.replace(*chance.choice(_RESPELLINGS), 1)]),
        ([first.replace(*chance.choice(_RESPELLINGS), 1), *given[1:]], family),
        (given, [*family, other]),
        ([*given, *family], [other]),
        ([first], family),
        ([first], [*given[1:], *family]) if len(given[-1]) > 1 else ([first[0]], family),
    ]
    if len(first) > 1:
        # The two fields exchanged; the family name as an initial; only the first name; and a name before the first.
        variants += [(family, given), ([last[0]], [first]), ([], [first]), ([other, *given], family)]
        variants += [([*family, first], [other]), ([first[:3], *given[1:]], family)]
    return chance.choice(variants)


def _slip(word: str, chance: random.Random) -> str:
    at = chance.randrange(len(word))
    return word[:at] + word[at + 1 :] if len(word) > 5 else word


def crowded(records: list[Record], chance: random.Random) -> list[Record]:
    """The same papers where several people of each common family share a given name, as in a far larger corpus."""
    givens: defaultdict[tuple[str, ...], set[tuple[str, ...]]] = defaultdict(set)
    for author in (author for record in records for author in record.authors):
        if (name := parse(author.written)).is_spelled_out:
            givens[name.family].add(name.given)
    namesakes = chance.choice((6, 10, 16))
    kept = {
        family: chance.sample(sorted(names), len(names) // namesakes)
        for family, names in givens.items()
        if len(names) >= 3 * namesakes
    }

    def pooled(author: RecordAuthor) -> RecordAuthor:
        name = parse(author.written)
        if name.family not in kept or not name.is_spelled_out:
            return author
        given = kept[name.family][zlib.crc32(" ".join(name.given).encode()) % len(kept[name.family])]
        return replace(author, name="", given=" ".join(given).title(), family=" ".join(name.family).title())

    return [replace(record, authors=tuple(map(pooled, record.authors))) for record in records]
