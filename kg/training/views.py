"""Views of a labelled set: the same papers as poorer sources, and smaller searches, would give them.

A scorer that has seen only rich records of ambiguous names merges too much where records are sparse, and shreds
ordinary corpora, where nearly every name is one person.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress

from msgspec.structs import replace

from kg.sources.labels import Label
from kg.sources.records import Record, RecordAuthor
from kg.text.names import Name, parse
from kg.text.names.candidates import related
from kg.text.names.commonness import commonness
from kg.training.metrics import score

# A set is ordinary if its names alone give this B-cubed precision.
ORDINARY = 95
# From this log10 chance on, a name has namesakes even in an ordinary set.
COMMON = -4.7
# The sizes of the searches that are cut from an ordinary set, and how many there are of each.
SEARCHES = ((12, 40), (60, 24), (400, 12), (2500, 6), (12_000, 2))


@dataclass(frozen=True)
class View:
    kind: str
    records: list[Record]
    labels: list[Label]
    share: float  # of the set's weight


def views(records: list[Record], labels: list[Label], seed: int) -> Iterator[View]:
    chance = random.Random(seed)
    names = {(r.id, position): a.written for r in records for position, a in enumerate(r.authors, 1)}
    parsed = {written: parse(written) for written in dict.fromkeys(names.values())}
    name_of = {place: parsed[written] for place, written in names.items()}
    labels = [label for label in labels if (label.paper, label.position) in name_of]
    by_name = score(
        (x.person for x in labels), (name_of[x.paper, x.position] for x in labels), (x.group for x in labels)
    )
    if by_name.b3_p < ORDINARY:
        yield View("whole", records, labels, 0.45)
        yield View("bare", [_renamed(bare(r), chance, 0.3, 0.01) for r in _sample(records, 0.6, chance)], labels, 0.2)
        yield View("initials", [_renamed(r, chance, 1, 0) for r in _sample(records, 0.6, chance)], labels, 0.15)
        yield View("thin", [_renamed(bare(r), chance, 0.1, 0.01) for r in _sample(records, 0.2, chance)], labels, 0.1)
        for _ in range(8):
            yield View("few", _few(records, labels, chance), labels, 0.1 / 8)
        return

    inferred = _with_name_labels(labels, name_of)
    yield View("whole", records, labels, 1.0)
    yield View("initials", [_renamed(replace(r, abstract=""), chance, 1, 0) for r in records], inferred, 0.7)
    ordered = sorted(records, key=lambda record: (record.year or 0, record.venue, record.id))
    for size, count in SEARCHES:
        for number in range(count if 4 * size <= len(records) else 0):
            found = _search(ordered, name_of, size, chance)
            initials = (0, 1, 0, 0.6)[number % 4]
            found = [_renamed(bare(r) if number % 3 == 1 else r, chance, initials, 0.02) for r in found]
            yield View("search", found, inferred, 1.0 / count / len(SEARCHES))


def _sample(records: list[Record], share: float, chance: random.Random) -> list[Record]:
    return chance.sample(records, max(1, int(min(len(records), 12_000) * share)))


def _few(records: list[Record], labels: list[Label], chance: random.Random) -> list[Record]:
    """A handful of papers by each of a few namesakes."""
    papers: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for label in labels:
        papers[label.group][label.person].append(label.paper)
    kept: set[str] = set()
    for people in chance.sample(list(papers.values()), min(len(papers), 12)):
        for ids in chance.choices(list(people.values()), [len(ids) for ids in people.values()], k=2):
            kept.update(chance.sample(ids, min(len(ids), chance.randint(1, 4))))
    return [record for record in records if record.id in kept]


def _search(
    ordered: list[Record], name_of: dict[tuple[str, int], Name], size: int, chance: random.Random
) -> list[Record]:
    """Papers from one stretch of years, some of them by people who are already among the results."""
    span = min(len(ordered), max(chance.choice((4, 12, 30)) * size, 5000))
    start = chance.randrange(len(ordered) - span + 1)
    stretch = ordered[start : start + span]
    papers: defaultdict[Name, list[Record]] = defaultdict(list)
    for record in stretch:
        for position in range(1, len(record.authors) + 1):
            papers[name_of[record.id, position]].append(record)
    found = chance.sample(stretch, int(size * chance.choice((0.4, 0.7, 1))))
    for _ in range(2 * (size - len(found))):
        record = chance.choice(found)
        found.append(chance.choice(papers[name_of[record.id, chance.randint(1, len(record.authors))]]))
    return list({record.id: record for record in found}.values())


def _with_name_labels(labels: list[Label], name_of: dict[tuple[str, int], Name]) -> list[Label]:
    """In an ordinary set, a full name is as good as a label, unless it is common or other names are like it."""
    people: defaultdict[Name, set[str]] = defaultdict(set)
    group_of: dict[Name, str] = {}
    for label in labels:
        people[name_of[label.paper, label.position]].add(label.person)
        group_of[name_of[label.paper, label.position]] = label.group
    names = list(dict.fromkeys(name_of.values()))
    unclear = {
        names[end]
        for a, b, _ in related(names)
        if names[a].is_spelled_out and names[b].is_spelled_out
        for end in (a, b)
    }
    common = commonness(names)[:, :2].sum(axis=1) > COMMON
    crowded = set(compress(names, common))
    given = {(label.paper, label.position): label for label in labels}
    for place, name in name_of.items():
        if place not in given and name.is_spelled_out and name not in crowded:
            if len(people[name]) == 1:
                given[place] = Label(*place, min(people[name]), group_of[name])
            elif not people[name] and name not in unclear:
                given[place] = Label(*place, repr(name), name.key)
    return list(given.values())


def bare(record: Record) -> Record:
    authors = tuple(replace(author, affiliations=(), orcid="", email="") for author in record.authors)
    year = record.year if len(record.title) % 2 else None
    venue = record.venue if len(record.title) % 7 else ""
    return replace(record, authors=authors, abstract="", keywords=(), references=(), year=year, venue=venue)


def _renamed(record: Record, chance: random.Random, initials: float, slips: float) -> Record:
    """A record that has only initials with one chance, and in which each name has a slip with another."""
    cut = chance.random() < initials

    def rewritten(author: RecordAuthor) -> RecordAuthor:
        slip = chance.random() < slips
        if author.collective or not (cut or slip):
            return author
        name = parse(author.written)
        given, family = " ".join(name.given).title(), " ".join(name.family).title()
        if cut:
            given = " ".join(f"{word[0].upper()}." for word in name.given)
        if slip and given:
            at = chance.randrange(len(family))
            given, family = chance.choice(
                [
                    (given, family[:at] + family[at + 1 :] if len(family) > 5 else family),
                    (given, family) if cut else (family, given),
                    (given, f"{family} {parse(chance.choice(record.authors).written).family[-1].title()}"),
                    (given.split()[0], family),
                ]
            )
        return replace(author, name="", given=given, family=family)

    return replace(record, authors=tuple(map(rewritten, record.authors)))
