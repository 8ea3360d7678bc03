"""Which records describe one paper.

Only records that share a blocking key are compared, and `partition` depends on the set of records alone. So regrouping
whatever is linked to a change by blocking keys gives the same papers in any order of import.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import pairwise

from rapidfuzz import fuzz

from kg.papers.alignment import align, first_person, people
from kg.papers.blocking import IndexedRecord, first_family
from kg.papers.rulings import Rulings
from kg.papers.titles import companions, nearly_equal, similar
from kg.papers.venues import is_meeting, other_pages, same_pages, same_venue
from kg.sources.records import Record

# Where very many records share a blocking key, each is compared only with its neighbours in sorted order.
WINDOW = 24


class Match(IntEnum):
    """Why two records are one paper, the surest first."""

    CURATOR = 0
    PMID = 1
    ID = 2
    TITLE = 3
    # An id, where one of the records has no title.
    BARE_ID = 4
    # These two are enough only between two sources: a source that lists both means two papers.
    WEAK = 5
    TWO_DOIS = 6


def partition(records: Iterable[IndexedRecord], rulings: Rulings | None = None) -> list[list[IndexedRecord]]:
    """The records of each paper, in the order of their keys."""
    known = {each.key: each for each in sorted(records, key=lambda each: each.key)}
    matches: list[tuple[Match, tuple[bool | int, ...], str, str]] = []
    for first, second in set(candidates(known.values())):
        if (match := _match(known[first], known[second])) is not None:
            one, other = known[first].record, known[second].record
            unlike = (
                known[first].title_key != known[second].title_key,
                one.year != other.year,
                not same_venue(one, other),
            )
            matches.append((match, (*unlike, -min(len(one.authors), len(other.authors))), first, second))
    for keys in rulings.joined(known) if rulings else ():
        matches += [(Match.CURATOR, (), *pair) for pair in pairwise(keys)]
    papers = {key: [each] for key, each in known.items()}
    for match, _, first, second in sorted(matches):
        larger, smaller = sorted((papers[first], papers[second]), key=len, reverse=True)
        if larger is smaller or (rulings and rulings.part(_keys(smaller), _keys(larger))):
            continue
        if _may_join([each.record for each in larger], [each.record for each in smaller], match):
            larger += smaller
            papers.update((each.key, larger) for each in smaller)
    distinct = {id(paper): paper for paper in papers.values()}
    return [sorted(paper, key=lambda each: each.key) for paper in distinct.values()]


def candidates(records: Iterable[IndexedRecord]) -> Iterator[tuple[str, str]]:
    """The keys of the pairs to compare. A pair may come several times."""
    blocks = defaultdict(list)
    for each in records:
        for key in each.blocking_keys:
            blocks[key].append(each)
    for key, block in blocks.items():
        if not block[0].is_exact(key) and len({each.record.source for each in block}) == 1:
            continue
        if len(block) > WINDOW:
            block.sort(key=lambda r: (r.title.key, first_family(r.record), r.record.year or 0, r.record.doi, r.key))
        for index, a in enumerate(block):
            for b in block[index + 1 : index + 1 + WINDOW]:
                yield min(a.key, b.key), max(a.key, b.key)


def same_authors(one: Record, other: Record) -> bool:
    """The shorter list is in the longer, and either starts it, as after `et al.`, or makes up most of it."""
    pairs = align(one.authors, other.authors)
    shorter, longer = sorted((people(one.authors), people(other.authors)))
    if not shorter:
        return bool(pairs)
    if sum(not other.authors[b].collective for b in pairs) < 0.9 * shorter:
        return False
    return 2 * shorter > longer or pairs.get(first_person(other.authors)) == first_person(one.authors)


def like_authors(one: Record, other: Record) -> bool:
    """The same authors, or lists of about one length in which two in three names agree or are garbled forms."""
    shorter, longer = sorted((people(one.authors), people(other.authors)))
    paired = sum(not other.authors[b].collective for b in align(one.authors, other.authors, garbled=True))
    return (shorter > 0 and 3 * paired >= 2 * longer) or same_authors(one, other)


def years_apart(one: Record, other: Record) -> int:
    return abs(one.year - other.year) if one.year and other.year else 0


def other_abstracts(one: Record, other: Record) -> bool:
    ours, theirs = (set(re.findall(r"\w{5,}", record.abstract.lower())) for record in (one, other))
    fewer = min(len(ours), len(theirs))
    return fewer >= 15 and len(ours & theirs) < 0.3 * fewer


def differ(one: object, other: object) -> bool:
    """Whether both are known, and not equal."""
    return bool(one and other) and one != other


def _keys(records: Sequence[IndexedRecord]) -> Iterator[str]:
    return (each.key for each in records)


def _match(a: IndexedRecord, b: IndexedRecord) -> Match | None:
    if a.id_keys & b.id_keys and (match := _by_id(a, b)) is not None:
        return match
    if years_apart(a.record, b.record) > 1:
        return None
    if a.title_key == b.title_key and (match := _by_title(a, b)) is not None:
        return match
    return _between_sources(a, b) if a.record.source != b.record.source else None


def _by_id(a: IndexedRecord, b: IndexedRecord) -> Match | None:
    """An id needs the title or the authors to bear it out: a book's DOI is often put on each of its chapters."""
    one, other = a.record, b.record
    match = Match.PMID if "pmid" in one.ids and one.ids["pmid"] == other.ids.get("pmid") else Match.ID
    if a.title.distinctive and a.title.key == b.title.key:
        return match
    if companions(a.title, b.title):
        return None
    both_have_people = people(one.authors) and people(other.authors)
    if similar(a.title, b.title) and (not both_have_people or align(one.authors, other.authors, garbled=True)):
        return match if a.title.key and b.title.key else Match.BARE_ID
    # One title may be a translation.
    return Match.WEAK if same_authors(one, other) else None


def _by_title(a: IndexedRecord, b: IndexedRecord) -> Match | None:
    """One distinctive title, year and list of authors."""
    one, other = a.record, b.record
    if not a.title.distinctive or years_apart(one, other) or differ(one.doi, other.doi):
        return None
    if not same_authors(one, other) or other_abstracts(one, other):
        return None
    # Without years, one name and a title are too little: two namesakes' pages may bear the same heading.
    if one.year or other.year or min(len(one.authors), len(other.authors)) > 1 or one.abstract == other.abstract:
        return Match.TITLE
    return Match.WEAK


def _between_sources(a: IndexedRecord, b: IndexedRecord) -> Match | None:
    """Two databases may differ in the year, a name, a few letters of the title or the DOI, but not in the place."""
    one, other = a.record, b.record
    if not (a.title.key and b.title.key) or companions(a.title, b.title):
        return None
    if same_pages(one, other):
        # The pages make up for a title that was translated or cut, or for a series' name in place of the meeting's.
        if not (similar(a.title, b.title) or (same_venue(one, other) and one.volume == other.volume)):
            return None
    elif other_pages(one, other) or not same_venue(one, other):
        return None
    elif a.title_key == b.title_key:
        if not (a.title.distinctive or one.year):
            return None
    elif not (a.title.distinctive and nearly_equal(a.title, b.title)):
        return None
    if not (_in_one_place(a, b) or like_authors(one, other)) or other_abstracts(one, other):
        return None
    if not differ(one.doi, other.doi):
        return Match.WEAK
    return Match.TWO_DOIS if a.title.distinctive and _one_work(one, other) else None


def _in_one_place(a: IndexedRecord, b: IndexedRecord) -> bool:
    """One title on the same pages, with as many authors: sure even where a database has garbled every name."""
    as_many = people(a.record.authors) == people(b.record.authors)
    return as_many and a.title.distinctive and a.title.key == b.title.key and same_pages(a.record, b.record)


def _one_work(one: Record, other: Record) -> bool:
    """Whether two DOIs may be a slip for each other, or a publisher's two for one paper, and not two versions."""
    if same_pages(one, other):
        return True
    # Proceedings are often dated a year after the meeting. A journal's paper that comes again next year is an update.
    if not (one.venue and other.venue) or (years_apart(one, other) and not is_meeting(one)):
        return False
    same_series = one.doi[: one.doi.index("/") + 5] == other.doi[: other.doi.index("/") + 5]
    return same_series or fuzz.ratio(one.doi, other.doi) >= 92


def _may_join(left: list[Record], right: list[Record], match: Match) -> bool:
    """Keeps a record that lacks a DOI, a title, a year or some authors from tying two papers together."""
    if match <= Match.PMID:
        return True
    pmids = [{record.ids.get("pmid") for record in records} - {None} for records in (left, right)]
    dois = [{record.doi for record in records} - {""} for records in (left, right)]
    if _disagree(*pmids) or (match is not Match.TWO_DOIS and _disagree(*dois)):
        return False
    if match is Match.ID:
        return True
    if match is Match.BARE_ID:
        return not (any(record.title for record in left) and any(record.title for record in right))
    longest = [max(records, key=lambda record: len(record.authors)) for records in (left, right)]
    if match is Match.TITLE:
        years = [{record.year for record in records} - {None} for records in (left, right)]
        return not _disagree(*years) and same_authors(*longest)
    from_two = {record.source for record in left}.isdisjoint(record.source for record in right)
    return from_two and (same_pages(*longest) or like_authors(*longest))


def _disagree(ours: set, theirs: set) -> bool:
    return bool(ours and theirs) and ours.isdisjoint(theirs)
