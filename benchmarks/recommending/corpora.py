"""Resolved corpora, and questions about their past."""

import csv
import gzip
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.harness import byline, shared
from kg.lookup.reading import Reader
from kg.lookup.recommendations import indexing
from kg.recommending import ranking
from kg.recommending.index import Index, index_of
from kg.recommending.kinds import What
from kg.recommending.publications import Publications, Sparse, until
from kg.recommending.signals import Candidates, Surroundings
from kg.server import control
from kg.server.workspace import locate
from kg.store.connection import connect
from kg.store.graph import Graph
from kg.training.recommending import Question, questions


class Resolved(NamedTuple):
    publications: Publications
    names: list[str]  # (authors,)
    paper_of: dict[str, str]  # by each record's id


class Trial(NamedTuple):
    """A corpus up to a year. `sees` is what recommenders know of citations: `links`, `counts` or `nothing`."""

    corpus: str
    year: int
    what: What
    authors: int
    sees: str = "links"


@dataclass(frozen=True)
class Past:
    whole: Index  # with every citation up to the year, for the baselines
    seen: Index  # what the recommenders get
    questions: list[Question]

    def candidates(self, what: What, question: Question) -> Candidates:
        """Those that the service would rank, less any that the author had already cited, unknown to it."""
        found = ranking.candidates(Surroundings(self.seen, question.author), what)
        kept = question.allowed[found.numbers]
        signals = {name: values[kept].astype(np.float32) for name, values in found.signals.items()}
        return Candidates(found.numbers[kept], signals)


def folder_of(name: str) -> Path:
    return shared("data", name) if name == "acl" else shared("data", "searches", name)


@contextmanager
def opened(workspaces: Path, name: str) -> Iterator[Graph]:
    """The corpus in a workspace of its own. It is imported and resolved unless an earlier run left it there."""
    os.environ.pop("NEO4J_URI", None)
    os.environ["BYLINE_HOME"] = str(home := workspaces / name)
    try:
        if not home.exists():
            byline("import", *folder_of(name).glob("papers.*"))
            byline("resolve")
        with connect(create=False) as graph:
            yield graph
    finally:
        control.stop(locate(home))


@cache
def resolved(workspaces: Path, name: str) -> Resolved:
    with opened(workspaces, name) as graph, graph.session("READ") as session:
        found = indexing.current(Reader(graph)).publications
        [[names]] = session.run("MATCH (a:Author) RETURN collect([a.id, a.name])")
        [[records]] = session.run("MATCH (r:Record)-[:OF]->(p) RETURN collect([r.id, p.id])")
    return Resolved(found, list(map(dict(names).__getitem__, found.authors)), dict(records))


def past_of(workspaces: Path, trial: Trial) -> Past:
    found, _, paper_of = resolved(workspaces, trial.corpus)
    if (trial.corpus, trial.what) == ("acl", What.PAPERS):
        found = replace(found, cites=_acl_citations(found, paper_of))
    seen = whole = index_of(known := until(found, trial.year))
    if trial.sees != "links":
        counts = whole.citations.astype(np.int64) * (trial.sees == "counts")
        seen = index_of(replace(known, cites=Sparse(known.cites.shape, dtype=np.float32), cited_by=counts))
    return Past(whole, seen, questions(found, whole, trial.what, trial.authors))


def _acl_citations(found: Publications, paper_of: dict[str, str]) -> Sparse:
    number = {id: at for at, id in enumerate(found.papers)}
    with gzip.open(shared("data", "acl-citations.csv.gz"), "rt", encoding="utf-8") as file:
        ends = np.array([[number.get(paper_of.get(id, ""), -1) for id in line] for line in csv.reader(file)])
    citing, cited = ends[(ends >= 0).all(axis=1)].T
    return Sparse((np.ones(len(citing), bool), (citing, cited)), shape=found.cites.shape).astype(np.float32)
