"""The doubtful pairs of papers, for a curator to join or part."""

from dataclasses import dataclass

from kg.papers.alignment import people
from kg.papers.blocking import IndexedRecord
from kg.papers.duplicates import doubts
from kg.papers.index import CROWD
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


def doubtful_pairs(graph: Graph, limit: int | None = None) -> list[DoubtfulPair]:
    """Papers that are apart come first, and among them those that differ least."""
    ids = graph.read("papers/doubtful", crowd=CROWD)[0]["ids"]
    size = stored_papers.BATCH
    papers = [paper for at in range(0, len(ids), size) for paper in stored_papers.load(graph, ids[at : at + size])]
    found = sorted(
        doubts(papers, read_log(graph).rulings()),
        key=lambda d: (d.together, len(d.differences), d.first.key, d.second.key),
    )
    return [DoubtfulPair(_card(d.first), _card(d.second), d.together, d.differences) for d in found[:limit]]


def _card(indexed: IndexedRecord) -> RecordCard:
    record = indexed.record
    return RecordCard(indexed.key, record.title, record.year, record.venue, record.doi, people(record.authors))
