"""The doubtful pairs of papers, for a curator to join or part."""

from dataclasses import dataclass

from msgspec.structs import replace

from kg.curation.references import papers_called
from kg.lookup import papers, versions
from kg.lookup.reading import Reader
from kg.papers.alignment import people
from kg.papers.blocking import IndexedRecord
from kg.papers.duplicates import doubts
from kg.papers.index import CROWD
from kg.sources.records import Record
from kg.store import papers as stored_papers
from kg.store.authors import read_log
from kg.store.graph import Graph


@dataclass(frozen=True)
class RecordCard:
    """It has no names: two author lists side by side could pair a hidden name with the present one."""

    record: str  # its key, which joins and parts take
    title: str
    year: int | None
    venue: str
    doi: str
    authors: int


@dataclass(frozen=True)
class DoubtfulPair:
    first: RecordCard
    second: RecordCard
    together: bool  # as things stand
    # Of title, authors, year, venue, pages, doi and abstract.
    differences: list[str]


@dataclass(frozen=True)
class PairSide:
    key: str
    paper: str
    version: str  # the paper's
    record: Record  # without its authors
    names: list[str] | None  # None where either list has a hidden name


@dataclass(frozen=True)
class OpenPair:
    sides: list[PairSide]
    together: bool
    differences: list[str]


def doubtful_pairs(graph: Graph, limit: int | None = None) -> list[DoubtfulPair]:
    """Papers that are apart come first, and among them those that differ least."""
    ids = graph.read("papers/doubtful", crowd=CROWD)[0]["ids"]
    size = stored_papers.BATCH
    loaded = [paper for at in range(0, len(ids), size) for paper in stored_papers.load(graph, ids[at : at + size])]
    found = sorted(
        doubts(loaded, read_log(graph).rulings()),
        key=lambda d: (d.together, len(d.differences), d.first.key, d.second.key),
    )
    return [DoubtfulPair(_card(d.first), _card(d.second), d.together, d.differences) for d in found[:limit]]


def open_pair(graph: Graph, first: str, second: str) -> OpenPair | None:
    """The doubt about two records, by their keys, or None if it is settled."""
    ids = {paper.id for key in (first, second) for paper in papers_called(graph, key) if key in paper.records}
    found = stored_papers.load(graph, ids)
    home = {each.key: paper for paper in found for each in paper.records}
    doubt = next(
        (d for d in doubts(found, read_log(graph).rulings()) if {d.first.key, d.second.key} == {first, second}), None
    )
    if doubt is None:
        return None
    hidden = any(row["hides_names"] for row in papers.facts(Reader(graph), sorted(ids)).values())
    sides = [
        PairSide(
            each.key,
            home[each.key].id,
            versions.version("", False, (record.key for record in home[each.key].records)),
            replace(each.record, authors=()),
            None if hidden else [author.shown for author in each.record.authors],
        )
        for each in (doubt.first, doubt.second)
    ]
    return OpenPair(sides, doubt.together, doubt.differences)


def _card(indexed: IndexedRecord) -> RecordCard:
    record = indexed.record
    return RecordCard(indexed.key, record.title, record.year, record.venue, record.doi, people(record.authors))
