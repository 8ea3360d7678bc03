"""Views of a labelled set: the same papers as poorer sources, and smaller searches, would give them.

A scorer that has seen only rich records of ambiguous names merges too much where records are sparse, and shreds
ordinary corpora, where nearly every name is one person.
"""

import math
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress

from msgspec.structs import replace

from kg.sources.labels import Label
from kg.sources.records import Record
from kg.text.names import Name, parse
from kg.text.names.candidates import related
from kg.text.names.commonness import commonness, count, parts_of
from kg.training.collaborations import collaboration
from kg.training.metrics import score
from kg.training.rewriting import bare, crowded, renamed, without_source_ids

# A set is ordinary if its names alone give this B-cubed precision.
ORDINARY = 88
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
    """The views of one labelled set. An ordinary corpus weighs less than ambiguous names, by its size."""
    chance = random.Random(seed)
    records = [without_source_ids(record) for record in records]
    names = {(r.id, position): a.written for r in records for position, a in enumerate(r.authors, 1)}
    parsed = {written: parse(written) for written in dict.fromkeys(names.values())}
    name_of = {place: parsed[written] for place, written in names.items()}
    labels = [label for label in labels if (label.paper, label.position) in name_of]
    by_name = score(
        (x.person for x in labels), (name_of[x.paper, x.position] for x in labels), (x.group for x in labels)
    )
    if by_name.b3_p < ORDINARY:
        yield from _of_ambiguous_names(records, labels, chance)
    else:
        yield from _of_ordinary_corpus(records, labels, name_of, chance)


def _of_ambiguous_names(records: list[Record], labels: list[Label], chance: random.Random) -> Iterator[View]:
    yield View("whole", records, labels, 0.65)
    yield View("bare", [renamed(bare(r), chance, 0.3, 0.01) for r in _sample(records, 0.6, chance)], labels, 0.35)
    yield View("initials", [renamed(r, chance, 1, 0) for r in _sample(records, 0.6, chance)], labels, 0.2)
    yield View("thin", [renamed(bare(r), chance, 0.1, 0.01) for r in _sample(records, 0.2, chance)], labels, 0.15)
    for _ in range(16):
        yield View("few", _few(records, labels, chance), labels, 0.25 / 16)


def _of_ordinary_corpus(
    records: list[Record], labels: list[Label], name_of: dict[tuple[str, int], Name], chance: random.Random
) -> Iterator[View]:
    size = len(name_of) / 400_000
    inferred = _with_name_labels(labels, name_of)
    yield View("whole", records, labels, 0.8 * size**0.2)
    if sum(name.is_spelled_out for name in name_of.values()) > len(name_of) / 2:
        initials = [renamed(replace(record, abstract=""), chance, 1, 0) for record in records]
        yield View("initials", initials, inferred, 0.9 * size**0.8)
        if size > 0.15:
            yield View("crowded", crowded(_sample(records, 4, chance), chance), inferred, 0.2 * size**0.5)
    ordered = sorted(records, key=lambda record: (record.year or 0, record.venue, record.id))
    for papers, most in SEARCHES:
        number = math.ceil(most * size**0.7) if 4 * papers <= len(records) else 0
        for _ in range(number):
            cut, sparse = chance.choice((0, 1, 0, 0.6)), chance.random() < 0.33
            found = [
                renamed(bare(r) if sparse else r, chance, cut, 0.06) for r in _search(ordered, name_of, papers, chance)
            ]
            yield View("search", found, inferred, 0.5 * size**0.7 / number / len(SEARCHES))
    if sum(any(author.affiliations for author in record.authors) for record in records) > len(records) / 2:
        yield View("collaboration", *collaboration(records, chance), 0.03)


def _sample(records: list[Record], share: float, chance: random.Random) -> list[Record]:
    return chance.sample(records, max(1, min(len(records), int(min(len(records), 12_000) * share))))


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
    parts = parts_of(names)
    common = commonness(parts, count(parts))[:, :2].sum(axis=1) > COMMON
    shared = set(compress(names, common))
    given = {(label.paper, label.position): label for label in labels}
    for place, name in name_of.items():
        if place not in given and name.is_spelled_out and name not in shared:
            if len(people[name]) == 1:
                given[place] = Label(*place, min(people[name]), group_of[name])
            elif not people[name] and name not in unclear:
                given[place] = Label(*place, repr(name), name.key)
    return list(given.values())
