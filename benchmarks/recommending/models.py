"""Signals from the adversarial model and the sampler, for the ablation. Both are fitted on papers up to the cut-off."""

import numpy as np
from scipy.sparse.csgraph import minimum_spanning_tree

from benchmarks.recommending.corpora import folder_of
from kg import adversarial
from kg.adversarial import walks
from kg.core.arrays import Floats, Ints, Sparse, one_each, unit_length
from kg.corpus.records import corpus_of
from kg.models.scorer.fitting import fit
from kg.recommending.index import Index
from kg.recommending.kinds import What
from kg.recommending.signals import Surroundings, log_chance
from kg.training import sets

FAMILIES = {
    "the generator's walks": ["tree_walks"],
    "the discriminator's vectors": ["discriminator"],
    "the sampler's groups and topics": ["groups", "topics"],
}
WALKS = 2000


class Models:
    def __init__(self, name: str, index: Index, paper_of: dict[str, str]) -> None:
        number = {id: at for at, id in enumerate(index.publications.papers)}
        corpus = corpus_of(each for each in sets.read_records(folder_of(name)) if paper_of.get(each.id) in number)
        _, fitted = fit(corpus, device="cpu")
        # Here each record is a paper, and the index has the merged ones.
        paper = np.array([number[paper_of[id]] for id in corpus.paper_ids])
        vectors = adversarial.fold_in(fitted.vectors, corpus).discriminator
        vectors = unit_length(one_each(paper[corpus.paper], len(number)).T @ vectors)
        group, topic = np.full((2, len(number)), -1, np.int32)
        group[paper], topic[paper] = fitted.groups.samples[:, -1], fitted.groups.topic

        self.index, self.groups = index, one_each(group, group.max() + 1)
        self.of_papers = {"discriminator": vectors, "topics": one_each(topic, topic.max() + 1).toarray()}
        self.of_authors = {
            kind: unit_length(index.papers_of @ (index.recency[:, None] * each))
            for kind, each in self.of_papers.items()
        }
        self.trees, self.chances = _spanning_trees(index)

    def signals(self, author: int, what: What, candidates: Ints) -> dict[str, Floats]:
        index, own, random = self.index, Surroundings(self.index, author).own, np.random.default_rng(author)
        roots = random.choice(np.flatnonzero(own), WALKS, p=own[own > 0].astype(float) / own.sum(dtype=float))
        visited = self.trees.target[walks.walk(self.trees, self.chances, roots, random).edge]
        reached = {
            "tree_walks": np.bincount(visited, minlength=len(own)) / WALKS,
            "groups": index.recency * (self.groups @ ((own @ self.groups) / (index.recency @ self.groups + 1e-30))),
        }
        if what is not What.PAPERS:
            reached = {kind: index.to_authors(papers) for kind, papers in reached.items()}
        theirs = self.of_papers if what is What.PAPERS else self.of_authors
        return {kind: log_chance(walk[candidates]) for kind, walk in reached.items()} | {
            kind: vectors[candidates] @ self.of_authors[kind][author] for kind, vectors in theirs.items()
        }


def _spanning_trees(index: Index) -> tuple[walks.Trees, Floats]:
    """The generator's forest and the chance of each edge, over all papers.

    The generator is trained within one name, so across names equation 8 has only its starting weights.
    """
    shares = index.publications.teams / np.sqrt(np.maximum(index.paper_counts, 1))
    weights = Sparse(shares @ shares.T)
    weights.setdiag(0)
    weights.eliminate_zeros()
    forest = minimum_spanning_tree(-weights)
    edges = Sparse(-(forest + forest.T))
    source = np.repeat(np.arange(edges.shape[0]), np.diff(edges.indptr))
    return walks.Trees(edges.indptr, source, edges.indices), edges.data / edges.sum(axis=1)[source]
