"""Blocks as networks of bounded size, and networks as batches of bounded size."""

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from kg.adversarial import clustering, network, relations
from kg.adversarial.clustering import Names, Rules
from kg.adversarial.network import Kind
from kg.adversarial.vectors import column_of, stochastic
from kg.core.arrays import Ints, Ragged, Sparse, grouped, renumbered, starts_of
from kg.corpus.network import Corpus

# The most papers in one network, whose pairs are held in dense matrices.
LARGEST = 1500
# A paper is held to the part of its strongest links.
STRONGEST = 4
# Whole clusters are far more alike than their single papers, so they must reach a higher similarity.
REJOIN = 0.1


def packed(sizes: Ints, limit: int) -> Ints:
    """A bin for each item, in order, so that a bin of several items stays within the limit."""
    bins, number, filled = [], 0, 0
    for size in sizes.tolist():
        if filled and filled + size > limit:
            number, filled = number + 1, 0
        bins.append(number)
        filled += size
    return np.array(bins, np.int64)


def divided(entities: Sparse, name: Ints | None = None) -> Ragged:
    """The rows in parts of at most LARGEST. A name stays whole if it fits, and strong links are the last to be cut."""
    count = entities.shape[0]
    row = np.repeat(np.arange(count), np.diff(entities.indptr))
    holders = np.bincount(entities.indices)[entities.indices]
    strength = np.where(holders > 1, entities.data, 0)
    order = np.lexsort((-strength, row))
    order = order[(np.arange(len(order)) - entities.indptr[row] < STRONGEST) & (strength[order] > 0)]
    order = order[np.lexsort((entities.indices[order], holders[order]))]
    chained = np.flatnonzero(np.diff(entities.indices[order]) == 0)
    chained = chained[np.argsort(-strength[order[chained]], kind="stable")]
    pairs = list(zip(row[order[chained]].tolist(), row[order[chained + 1]].tolist(), strict=True))
    if name is not None:
        fitting = np.flatnonzero(np.bincount(name)[name] <= LARGEST)
        _, first, place = np.unique(name[fitting], return_index=True, return_inverse=True)
        pairs = [*zip(fitting.tolist(), fitting[first[place]].tolist(), strict=True), *pairs]
    sets = DisjointSet(range(count))
    for a, b in pairs:
        if sets.subset_size(a) + sets.subset_size(b) <= LARGEST:
            sets.merge(a, b)
    component = renumbered(np.array([sets[i] for i in range(count)]))
    return grouped(packed(np.bincount(component), LARGEST)[component])


def parts_of(corpus: Corpus, kinds: list[Kind], blocks: Ragged) -> Ragged:
    """The mentions of each network: a whole block, or a part of a large one."""
    rows = []
    for mentions in map(blocks.row, range(len(blocks.lengths))):
        if len(mentions) <= LARGEST:
            rows.append(mentions)
        else:
            pieces = divided(network.entities_of(corpus, kinds, mentions), corpus.name[mentions])
            rows += np.split(mentions[pieces.values], pieces.starts[1:-1])
    return Ragged(starts_of([len(row) for row in rows]), np.concatenate([blocks.values[:0], *rows]))


def rejoined(corpus: Corpus, kinds: list[Kind], known: Names, mentions: Ints, cluster: Ints) -> Ints:
    """Join clusters across the parts of one block, in a network that has a whole cluster in place of each paper."""
    while True:
        cluster = renumbered(cluster)
        members = column_of(cluster, cluster.max() + 1).T.tocsr()
        entities = stochastic(members) @ network.entities_of(corpus, kinds, mentions)
        names = _distinct(members @ column_of(corpus.name[mentions], len(corpus.names)))
        papers = _distinct(members @ column_of(corpus.paper[mentions], corpus.papers))
        parts = divided(entities)
        pooled = network.build(parts, entities[parts.values])
        joined = np.empty(len(parts.values), np.int64)
        for span in pooled.spans():
            some = parts.values[span]
            visits = relations.covisits(relations.paper_network(pooled, span))
            rules = Rules(*clustering.pair_rules(known, names.take(some), papers.take(some)))
            joined[some] = span.start + clustering.cut(clustering.dendrogram(visits @ visits.T / REJOIN, rules))
        cluster = joined[cluster]
        # Another round pays only while clusters are left in several parts and their number still falls.
        if len(parts.lengths) == 1 or len(np.unique(joined)) > 0.9 * len(joined):
            return renumbered(cluster)


def _distinct(counts: Sparse) -> Ragged:
    counts.sort_indices()
    return Ragged(counts.indptr.astype(np.int64), counts.indices.astype(np.int32))
