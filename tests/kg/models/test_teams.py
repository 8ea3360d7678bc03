import random
from itertools import combinations

import networkx
import numpy as np
import pytest

from kg.core.arrays import renumbered
from kg.corpus.records import corpus_of
from kg.models.evidence import teams
from kg.sources.records import Record, RecordAuthor

NAMES = [f"{given} {family}" for given in ("Ada", "Bo", "Cyr", "Dov", "Eli") for family in ("Roe", "Poe", "Doe", "Voe")]


@pytest.mark.parametrize("seed", range(20))
def test_sure_clusters_are_the_components_that_rare_names_and_rare_pairs_make(seed):
    chance = random.Random(seed)
    lists = [tuple(map(RecordAuthor, chance.sample(NAMES, chance.randint(1, 4)))) for _ in range(60)]
    corpus = corpus_of([Record("test", str(at), authors, f"Title {at}") for at, authors in enumerate(lists)])
    common = np.array([chance.choice((-7.5, -6, -4.5, -3)) for _ in corpus.names], np.float32)
    company = [set(corpus.name[corpus.paper_mentions.row(paper)]) for paper in corpus.paper]
    graph = networkx.empty_graph(corpus.mentions)
    for a, b in combinations(range(corpus.mentions), 2):
        if (name := corpus.name[a]) == corpus.name[b]:
            shared = company[a] & company[b] - {name}
            if common[name] < teams.RARE_NAME or any(common[name] + common[x] < teams.RARE_PAIR for x in shared):
                graph.add_edge(a, b)
    sure = teams.sure_clusters(corpus, common, np.zeros_like(common), teams.teams(corpus, common, teams.CORE))
    found = {frozenset(np.flatnonzero(sure == label).tolist()) for label in sure}
    assert found == set(map(frozenset, networkx.connected_components(graph)))


@pytest.mark.parametrize("low, high", [(0, 5), (3, 300), (-4, 40), (0, 2**60)])
def test_labels_of_any_size_are_renumbered_in_order(low, high):
    labels = np.random.default_rng(0).integers(low, high, 100)
    assert renumbered(labels).tolist() == [sorted(set(labels)).index(label) for label in labels]
