"""Pairs of records that may be one paper, where matching was not sure either way."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rapidfuzz import fuzz

from kg.papers.blocking import IndexedRecord
from kg.papers.matching import candidates, differ, like_authors, other_abstracts, same_authors, years_apart
from kg.papers.merging import Paper
from kg.papers.rulings import Rulings
from kg.papers.titles import companions
from kg.papers.venues import other_pages, same_pages, same_venue


class Doubt(NamedTuple):
    first: IndexedRecord
    second: IndexedRecord
    together: bool
    differences: list[str]


def doubts(papers: Iterable[Paper], rulings: Rulings) -> Iterator[Doubt]:
    """For two papers that look alike, their closest records, and for a paper with two DOIs, a record with each.

    What a curator has settled is left out.
    """
    home = {each.key: paper for paper in papers for each in paper.records}
    records = {each.key: each.indexed for paper in home.values() for each in paper.records}
    closest: dict[frozenset[str], Doubt] = {}
    for first, second in sorted(set(candidates(records.values()))):
        a, b, together = records[first], records[second], home[first] is home[second]
        if together:
            doubtful = differ(a.record.doi, b.record.doi) and second not in rulings.partners(first)
            doubtful = doubtful and a.id_keys.isdisjoint(b.id_keys)
        else:
            keys = ([each.key for each in home[key].records] for key in (first, second))
            doubtful = _look_alike(a, b) and not _are_two_works(home[first], home[second]) and not rulings.part(*keys)
        if doubtful:
            doubt, pair = Doubt(a, b, together, _differences(a, b)), frozenset((home[first].id, home[second].id))
            closest[pair] = min(closest.get(pair, doubt), doubt, key=lambda each: len(each.differences))
    yield from closest.values()


def _look_alike(a: IndexedRecord, b: IndexedRecord) -> bool:
    one, other = a.record, b.record
    if one.doi and one.doi == other.doi:
        return not companions(a.title, b.title) and like_authors(one, other)
    if not (a.title.distinctive and b.title.distinctive) or years_apart(one, other) > 1:
        return False
    # Between two databases, other numbers in a title are as often a slip as a series.
    if one.source == other.source and companions(a.title, b.title):
        return False
    within = a.title.key in b.title.key or b.title.key in a.title.key
    if not (within or same_pages(one, other) or fuzz.ratio(a.title.key, b.title.key) >= 92):
        return False
    sure_without_authors = a.title.key == b.title.key and one.source != other.source and same_venue(one, other)
    return sure_without_authors or like_authors(one, other)


def _are_two_works(one: Paper, other: Paper) -> bool:
    """Two DOIs in two places or under two titles, such as a conference paper and its journal version."""
    titles = [{each.indexed.title.key for each in paper.records} for paper in (one, other)]
    elsewhere = other_pages(one.merged, other.merged) or not same_venue(one.merged, other.merged)
    return differ(one.merged.doi, other.merged.doi) and (elsewhere or titles[0].isdisjoint(titles[1]))


def _differences(a: IndexedRecord, b: IndexedRecord) -> list[str]:
    one, other = a.record, b.record
    found = {
        "title": a.title.key != b.title.key,
        "authors": not same_authors(one, other),
        "year": differ(one.year, other.year),
        "venue": not same_venue(one, other),
        "pages": other_pages(one, other),
        "doi": differ(one.doi, other.doi),
        "abstract": other_abstracts(one, other),
    }
    return [field for field, differs in found.items() if differs]
