"""A graph whose resolver is scripted, so that a test can say exactly what a method decided."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import kg.models.methods
from kg.corpus.reasons import KINDS
from kg.corpus.resolution import Links, Resolution
from kg.jobs import deciding, importing, removal, resolving
from kg.sources.records import Record, RecordAuthor


class World:
    """Each paper's first author is the mention of interest, and goes by the paper's id.

    `resolve("a b c", "d")` makes two clusters. Each is a chain of joins in that order, of 0.9 unless `chances` says
    otherwise. Every other mention is clustered by its name.
    """

    def __init__(self, graph, cypher):
        self.graph, self.cypher = graph, cypher
        self.clusters, self.chances, self.rivals, self.weights, self.trees, self.calls = [], {}, {}, {}, True, []

    def add(self, papers, name="Wei Wang", coauthors=(), venue="", source="test", **author):
        team = (RecordAuthor(name=name, **author), *(RecordAuthor(name=other) for other in coauthors))
        records = [Record(source, paper, team, title=f"On {paper}", venue=venue, year=2020) for paper in papers.split()]
        importing.add(self.graph, [(Path("papers.jsonl"), record) for record in records])

    def remove(self, papers):
        removal.remove(self.graph, papers.split())

    def resolve(self, *clusters, full=True, **options):
        self.clusters = [cluster.split() for cluster in clusters]
        return resolving.run(self.graph, full=full, **options)

    def decided(self, run, wanted, refit):
        self.calls.append(run.settings._asdict() | {"wanted": wanted, "refit": refit, "keeps_fit": run.keeps_fit})
        return deciding._in_the_whole(replace(run, settings=run.settings._replace(method="topic")), wanted)

    def decide(self, corpus, **options):
        at = {corpus.paper_ids[corpus.paper[m]]: m for m in range(corpus.mentions) if corpus.position[m] == 1}
        chains = [[at[paper] for paper in cluster if paper in at] for cluster in self.clusters]
        others = defaultdict(list)
        for mention in sorted(set(range(corpus.mentions)).difference(*chains)):
            others[corpus.name[mention]].append(mention)
        author = np.empty(corpus.mentions, np.int32)
        for number, chain in enumerate([*chains, *others.values()]):
            author[chain] = number
        chances = {tuple(at.get(paper) for paper in pair.split()): p for pair, p in self.chances.items()}
        joins = {pair: chances.get(pair, 0.9) for chain in [*chains, *others.values()] for pair in pairwise(chain)}
        rivals = {tuple(at[paper] for paper in pair.split()): p for pair, p in self.rivals.items()}
        mentions, confidence = np.arange(corpus.mentions, dtype=np.int32), np.full(corpus.mentions, 0.8, np.float32)
        return Resolution(mentions, author, confidence, self._links(joins if self.trees else {}), self._links(rivals))

    def _links(self, chances):
        first, second = np.array(list(chances), np.int32).reshape(-1, 2).T
        weights = np.tile(np.array([self.weights.get(kind, 0) for kind in KINDS], np.float32), (len(first), 1))
        return Links(
            first, second, np.array(list(chances.values()), np.float32), np.zeros(len(first), np.int8), weights
        )

    @property
    def ids(self):
        rows = self.cypher("MATCH (p)<-[:ON]-(:Mention {position: 1})-[:IS]->(a) RETURN p.id AS paper, a.id AS author")
        return {row["paper"]: row["author"] for row in rows}

    @property
    def people(self):
        found = defaultdict(list)
        for paper, author in sorted(self.ids.items()):
            found[author].append(paper)
        return sorted(" ".join(papers) for papers in found.values())

    def leads_to(self, author):
        [row] = self.cypher(
            "MATCH (n:Author|RetiredAuthor {id: $id}) "
            "RETURN CASE WHEN n:Author THEN n.id ELSE head([(n)-[:BECAME]->(a:Author) | a.id]) END AS id",
            id=author,
        )
        return row["id"]

    def snapshot(self):
        """Every living author with its mentions, and all their properties."""
        return self.cypher(
            "MATCH (a:Author) OPTIONAL MATCH (m)-[r:IS]->(a) "
            "RETURN m.id AS mention, properties(r) AS link, properties(a) AS author ORDER BY mention, a.id"
        )


@pytest.fixture
def new_world(graph, empty, cypher, monkeypatch):
    def make():
        world = World(empty(), cypher)
        monkeypatch.setattr(kg.models.methods, "resolve", world.decide)
        # The script stands for a method that decides whole blocks, whichever is named.
        monkeypatch.setattr(deciding, "decide", lambda run, wanted, papers, refit: world.decided(run, wanted, refit))
        return world

    return make


@pytest.fixture
def world(new_world):
    return new_world()
