"""Average linkage that finds the number of people by itself.

A score is a similarity over its threshold, so clusters join while their mean score is at least 1.
"""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from kg.core.arrays import Bools, Floats, Ints, Ragged, kernel
from kg.corpus.blocks import Blocks, NameRelations, conflict, find
from kg.corpus.network import Corpus
from kg.text.names.relations import Family, Given

# What a name adds to the score if nobody else has it, and the log10 chance of a name that adds half as much.
UNIQUE_NAME = 1.3
RARE_NAME = -7.8
# Clusters at this score are seldom mixed.
SURE = 2.5
_TOP = 1e4
# One such distance outweighs all other pairs between two clusters.
_NEVER = 1e13
_SAME_FAMILY, _SAME_GIVEN = int(Family.SPELLING), int(Given.SPELLING)


class Names(NamedTuple):
    relations: NameRelations
    bonus: Floats  # (names,)


class Rules(NamedTuple):
    """What holds for each pair of some mentions or clusters, whatever their vectors."""

    apart: Bools  # they are on one paper, or their names conflict
    bonus: Floats  # they have the same rare name


def names_of(corpus: Corpus, blocks: Blocks) -> Names:
    chance = corpus.commonness[:, :2].sum(axis=1)
    return Names(blocks.relations, UNIQUE_NAME / (1 + 10 ** (chance - RARE_NAME)))


def rules_of(corpus: Corpus, known: Names, mentions: Ints) -> Rules:
    starts = np.arange(len(mentions) + 1)
    return Rules(*pair_rules(known, Ragged(starts, corpus.name[mentions]), Ragged(starts, corpus.paper[mentions])))


@kernel
def pair_rules(known: Names, names: Ragged, papers: Ragged) -> tuple[Bools, Floats]:
    """`Rules` for clusters, given the distinct names and the papers of each, rising."""
    count = len(names.starts) - 1
    apart, bonus = np.zeros((count, count), np.bool_), np.zeros((count, count), np.float32)
    for a in range(count):
        for b in range(a):
            barred, best = _overlap(papers, a, b), 0.0
            for i in range(names.starts[a], names.starts[a + 1]):
                for j in range(names.starts[b], names.starts[b + 1]):
                    x, y = names.values[i], names.values[j]
                    if x == y or _alike(known.relations, x, y):
                        best = max(best, min(known.bonus[x], known.bonus[y]))
                    elif conflict(known.relations, x, y):
                        barred = True
            apart[a, b] = apart[b, a] = barred
            bonus[a, b] = bonus[b, a] = best
    return apart, bonus


@kernel
def _overlap(rows: Ragged, a: int, b: int) -> bool:
    i, j = rows.starts[a], rows.starts[b]
    while i < rows.starts[a + 1] and j < rows.starts[b + 1]:
        if rows.values[i] == rows.values[j]:
            return True
        if rows.values[i] < rows.values[j]:
            i += 1
        else:
            j += 1
    return False


@kernel
def _alike(relations: NameRelations, a: int, b: int) -> bool:
    row = find(relations, a, b)
    return row >= 0 and relations.kinds[row, 0] >= _SAME_FAMILY and relations.kinds[row, 1] >= _SAME_GIVEN


def dendrogram(scores: Floats, rules: Rules) -> Floats:
    distances = squareform(np.where(rules.apart, _NEVER, _TOP - (scores + rules.bonus).astype(float)), checks=False)
    return linkage(distances, "average") if len(distances) else np.empty((0, 4))


def cut(merges: Floats, score: float = 1.0) -> Ints:
    """Each mention's cluster, from 0, after the merges that have at least this score."""
    return _after(merges, int((merges[:, 2] <= _TOP - score).sum()))


def by_size(scores: Floats, rules: Rules) -> Floats:
    """Scores for finding the number of people.

    Two papers of a prolific person are less alike than two of anyone else, so a large sure cluster takes in small
    ones more readily.
    """
    sure = cut(dendrogram(scores, rules), SURE)
    sizes = np.bincount(sure)[sure].astype(np.float32)
    return scores * (np.maximum.outer(sizes, sizes) / 10) ** 0.3 / np.minimum.outer(sizes, sizes) ** 0.15


def cut_into(merges: Floats, people: int) -> Ints:
    """So many clusters, or more where the rules allow no fewer."""
    return _after(merges, min(len(merges) + 1 - people, int((merges[:, 2] < 2 * _TOP).sum())))


@kernel
def _after(merges: Floats, done: int) -> Ints:
    count = len(merges) + 1
    label, clusters = np.full(count + done, -1, np.int64), 0
    for node in range(count + done - 1, -1, -1):
        if label[node] < 0:
            label[node] = clusters
            clusters += 1
        if node >= count:
            label[int(merges[node - count, 0])] = label[int(merges[node - count, 1])] = label[node]
    return label[:count]


def confidence(scores: Floats, rules: Rules, cluster: Ints) -> Floats:
    """How far each mention's score with its own cluster stands above that with the best other, from 0 to 1."""
    own, sizes = np.eye(cluster.max() + 1, dtype=np.float32)[cluster], np.bincount(cluster)
    scores = np.maximum(scores + rules.bonus, 0)
    np.fill_diagonal(scores, 0)
    means = scores @ own / np.maximum(sizes - own, 1)
    # Standing alone is worth the threshold to a lone mention, and a little less as a rival.
    inside = np.where(sizes[cluster] > 1, (means * own).sum(axis=1), 1) ** 2
    rival = np.where(own + rules.apart @ own > 0, 0, means).max(axis=1) ** 2
    return (inside / (inside + rival + 0.1)).astype(np.float32)
