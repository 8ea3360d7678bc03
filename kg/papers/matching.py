"""Which records describe one paper.

Only records that share a mark are ever compared, and `partition` depends on the set of records alone. So regrouping
whatever is linked to a change by marks gives the same papers in any order of import.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from hashlib import blake2b

from kg.papers.alignment import align, parsed, people
from kg.papers.titles import Title, companions, nearly_equal, similar, title_of
from kg.sources.records import Record
from kg.text import names

# These name a journal or a book, not a paper in it.
_SHARED_KINDS = frozenset({"issn", "eissn", "isbn"})
_FILLERS = frozenset({"and", "of", "on", "proceedings", "the"})
# Where very many records share a mark, each is compared only with its neighbours in sorted order.
WINDOW = 24
# Titles that differ by a slip are found if it comes after this many letters.
OPENING = 20


class Link(IntEnum):
    """Why two records are one paper, the surest first."""

    PMID = 0
    ID = 1
    TITLE = 2
    # An id, where one of the records has no title.
    BARE_ID = 3
    # Enough only between two sources: a source that lists both means two papers.
    WEAK = 4


@dataclass(frozen=True, slots=True)
class Profile:
    """A record, with what matching needs of it."""

    record: Record
    key: str
    title: Title
    # Hashes. Those of the title and of its opening are positive, and those of ids are negative.
    title_mark: int
    opening_mark: int
    id_marks: frozenset[int]

    @property
    def marks(self) -> list[int]:
        return list({self.title_mark, self.opening_mark, *self.id_marks})


def key_of(record: Record) -> str:
    # The length keeps the key unambiguous where a source has a colon in it.
    return f"{record.source}:{record.id}:{len(record.id)}" if ":" in record.source else f"{record.source}:{record.id}"


def hashed(text: bytes) -> int:
    """63 bits, which fit Neo4j's integers."""
    return int.from_bytes(blake2b(text, digest_size=8).digest()) >> 1


def profile_of(record: Record) -> Profile:
    key, title = key_of(record), title_of(record.title)
    mark = title.key if title.distinctive else f"{title.key} {record.year} {_first_family(record)}"
    opening = f"{title.key[:OPENING]} {_first_family(record)}" if title.distinctive else mark
    ids = [f"{kind} {value}".lower() for kind, value in record.ids.items() if kind not in _SHARED_KINDS]
    if record.doi:
        ids.append(record.doi)
    id_marks = frozenset([~hashed(text.encode()) for text in ids])
    mark, opening = (mark, opening) if title.key else (key, key)
    return Profile(record, key, title, hashed(mark.encode()), hashed(opening.encode()), id_marks)


def partition(profiles: Iterable[Profile]) -> list[list[Profile]]:
    """The records of each paper, in the order of their keys."""
    known = {profile.key: profile for profile in sorted(profiles, key=lambda profile: profile.key)}
    links = []
    for first, second in set(_candidates(known.values())):
        a, b = known[first], known[second]
        if (link := _link(a, b)) is not None:
            likeness = (a.record.year != b.record.year, not _same_venue(a.record, b.record))
            links.append((link, likeness, -min(len(a.record.authors), len(b.record.authors)), first, second))
    papers = {key: [profile] for key, profile in known.items()}
    for link, _, _, first, second in sorted(links):
        larger, smaller = sorted((papers[first], papers[second]), key=len, reverse=True)
        if larger is not smaller and _may_join(larger, smaller, link):
            larger += smaller
            papers.update((profile.key, larger) for profile in smaller)
    distinct = {id(paper): paper for paper in papers.values()}
    return [sorted(paper, key=lambda profile: profile.key) for paper in distinct.values()]


def clearly_different(a: Profile, b: Profile) -> bool:
    """Whether two records with one id are two papers, and not two states of one."""
    one, other = a.record, b.record
    shared = len(align(one.authors, other.authors))
    if a.title.key and b.title.key and similar(a.title, b.title):
        return not shared and not (a.title.distinctive and b.title.distinctive)
    if one.doi and one.doi == other.doi:
        return not shared
    if not (a.title.key and b.title.key):
        return not shared or _differ(one.doi, other.doi)
    few_shared = 2 * shared <= max(len(one.authors), len(other.authors))
    return few_shared or _differ(one.doi, other.doi) or _differ(one.year, other.year)


def poorer_copy(copy: Profile, original: Profile) -> bool:
    """Whether `copy` contradicts nothing and leaves out whole fields, as a database's RIS does beside its CSV."""
    one, other = copy.record, original.record
    if _differ(one.doi, other.doi) or _differ(one.year, other.year) or _differ(copy.title.key, original.title.key):
        return False
    if len(align(other.authors, one.authors)) < len(one.authors) or people(one.authors) != people(other.authors):
        return False
    return _detail(one) < _detail(other)


def _detail(record: Record) -> list[bool]:
    """What a record has, the most telling first."""
    return [
        any(parsed(author.written).is_spelled_out for author in record.authors if not author.collective),
        any(author.affiliations for author in record.authors),
        *map(bool, (record.abstract, record.references, record.keywords)),
    ]


def _candidates(profiles: Iterable[Profile]) -> Iterator[tuple[str, str]]:
    holders = defaultdict(list)
    for profile in profiles:
        for mark in profile.marks:
            holders[mark].append(profile)
    for alike in holders.values():
        if len(alike) > WINDOW:
            alike.sort(key=lambda p: (p.title.key, _first_family(p.record), p.record.year or 0, p.record.doi, p.key))
        for index, a in enumerate(alike):
            for b in alike[index + 1 : index + 1 + WINDOW]:
                yield min(a.key, b.key), max(a.key, b.key)


def _link(a: Profile, b: Profile) -> Link | None:
    link = _by_id(a, b) if a.id_marks & b.id_marks else None
    if link is None and (a.title_mark == b.title_mark or (a.opening_mark == b.opening_mark and _slip(a, b))):
        return _by_title(a, b)
    return link


def _by_id(a: Profile, b: Profile) -> Link | None:
    """An id needs the title or the authors to bear it out: a book's DOI is often put on each of its chapters."""
    one, other = a.record, b.record
    link = Link.PMID if "pmid" in one.ids and one.ids["pmid"] == other.ids.get("pmid") else Link.ID
    if a.title.distinctive and a.title.key == b.title.key:
        return link
    if companions(a.title, b.title):
        return None
    both_have_people = people(one.authors) and people(other.authors)
    if similar(a.title, b.title) and (not both_have_people or align(one.authors, other.authors)):
        return link if a.title.key and b.title.key else Link.BARE_ID
    # One title may be a translation.
    return Link.WEAK if _same_authors(one, other) else None


def _by_title(a: Profile, b: Profile) -> Link | None:
    one, other = a.record, b.record
    gap = abs(one.year - other.year) if one.year and other.year else 0
    if gap > 1 or _differ(one.doi, other.doi) or not _same_authors(one, other) or _other_abstracts(one, other):
        return None
    if gap or a.title.key != b.title.key:
        # Online in one year and in print the next, unless it is a conference paper and its journal version.
        return Link.WEAK if _same_venue(one, other) else None
    if not a.title.distinctive:
        return Link.WEAK if one.year and _same_venue(one, other) else None
    if one.year and other.year:
        return Link.TITLE
    # Without years, one name and a title are too little: two namesakes' pages may bear the same heading.
    if min(len(one.authors), len(other.authors)) > 1 or one.year or other.year or one.abstract == other.abstract:
        return Link.TITLE
    return Link.WEAK


def _slip(a: Profile, b: Profile) -> bool:
    return a.record.source != b.record.source and nearly_equal(a.title, b.title)


def _may_join(one: list[Profile], other: list[Profile], link: Link) -> bool:
    """Keeps a record that lacks a DOI, a title, a year or some authors from tying two papers together."""
    if link is Link.PMID:
        return True
    left, right = [profile.record for profile in one], [profile.record for profile in other]
    for value in (lambda record: record.doi, lambda record: record.ids.get("pmid")):
        ours, theirs = set(filter(None, map(value, left))), set(filter(None, map(value, right)))
        if ours and theirs and ours.isdisjoint(theirs):
            return False
    if link is Link.ID:
        return True
    if link is Link.BARE_ID:
        return not (any(record.title for record in left) and any(record.title for record in right))
    if link is Link.WEAK and not {record.source for record in left}.isdisjoint(record.source for record in right):
        return False
    years = [{record.year for record in records if record.year} for records in (left, right)]
    if link is Link.TITLE and all(years) and years[0].isdisjoint(years[1]):
        return False
    return _same_authors(*(max(records, key=lambda record: len(record.authors)) for records in (left, right)))


def _same_authors(one: Record, other: Record) -> bool:
    """The shorter list is in the longer, and either starts it, as after `et al.`, or makes up most of it."""
    pairs = align(one.authors, other.authors)
    shorter, longer = sorted((people(one.authors), people(other.authors)))
    if not shorter:
        return bool(pairs)
    persons = [b for b in pairs if not other.authors[b].collective]
    if len(persons) < 0.9 * shorter:
        return False
    return 2 * shorter > longer or pairs.get(_first_person(other)) == _first_person(one)


def _other_abstracts(one: Record, other: Record) -> bool:
    ours, theirs = (set(re.findall(r"\w{5,}", record.abstract.lower())) for record in (one, other))
    fewer = min(len(ours), len(theirs))
    return fewer >= 15 and len(ours & theirs) < 0.3 * fewer


def _same_venue(one: Record, other: Record) -> bool:
    """True also where either is unknown, or one abbreviates the other: `J Biol Chem`."""
    shorter, longer = sorted((_venue_words(one), _venue_words(other)), key=lambda words: len("".join(words)))
    rest = iter(longer)
    return all(any(word.startswith(part) for word in rest) for part in shorter)


def _venue_words(record: Record) -> list[str]:
    return [word for word in names.fold(record.venue).split() if word.isalpha() and word not in _FILLERS]


def _differ(one: object, other: object) -> bool:
    return bool(one and other) and one != other


def _first_person(record: Record) -> int:
    return next((index for index, author in enumerate(record.authors) if not author.collective), 0)


def _first_family(record: Record) -> str:
    return "".join(parsed(record.authors[_first_person(record)].written).family[-1:]) if record.authors else ""
