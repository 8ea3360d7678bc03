"""Who writes with whom, before any scoring: each paper's team, and clusters that are sure by rule."""

import numpy as np

from kg.core.arrays import Floats, Ints, Ragged, Sparse, components, kernel, ragged, renumbered
from kg.corpus.network import Corpus

# A team is known by its rarest names. The choice is the same on every paper, so large teams keep their overlap.
TEAM = 48
# So many of them are enough to link two papers, and to reach further co-authors.
CORE = 8
# The co-authors through whom a person is known.
CIRCLE = 16
# Log10 chances below which a name, or a name together with a co-author's, is taken for one person.
RARE_NAME, RARE_PAIR = -6.8, -10.0
# Beyond this `crowding`, names count as commoner.
CROWDED = 0.1


@kernel
def strongest(starts: Ints, values: Ints, strengths: Floats, most: int) -> tuple[Ints, Ints]:
    """Each row's values by falling strength, and at most `most` of them."""
    new_starts = np.zeros(len(starts), np.int64)
    for row in range(len(starts) - 1):
        new_starts[row + 1] = new_starts[row] + min(most, starts[row + 1] - starts[row])
    kept, best = np.empty(new_starts[-1], np.int32), np.empty(most, np.float64)
    for row in range(len(starts) - 1):
        base, size = new_starts[row], 0
        for at in range(starts[row], starts[row + 1]):
            if size == most and strengths[at] <= best[size - 1]:
                continue
            size = min(size + 1, most)
            slot = size - 1
            while slot > 0 and best[slot - 1] < strengths[at]:
                best[slot], kept[base + slot] = best[slot - 1], kept[base + slot - 1]
                slot -= 1
            best[slot], kept[base + slot] = strengths[at], values[at]
    return new_starts, kept


def top(matrix: Sparse, most: int) -> Ragged:
    """The columns of each row's largest entries."""
    return Ragged(*strongest(*ragged(matrix), matrix.data.astype(np.float32, copy=False), most))


def teams(corpus: Corpus, chance: Floats, most: int) -> Ragged:
    """Each paper's mentions, the rarest name first. `chance` is each name's log10 commonness."""
    lot = corpus.keys["names"] % 1024 / 1024
    strength = (0.2 * lot - chance).astype(np.float32)[corpus.name]
    return Ragged(*strongest(*corpus.paper_mentions, strength, most))


def crowding(corpus: Corpus, core: Ragged, family: Ints) -> Floats:
    """(families,) into how many unconnected careers the names of each fall, on average, as a log10.

    A career is two or more papers under one name that co-authors connect. Where each `Wang` of a corpus has five, a
    rare given name is no sign of one person.
    """
    others = core.take(corpus.paper)
    mention, coauthor = others.owners, corpus.name[others.values]
    other = corpus.name[mention] != coauthor
    key = renumbered(corpus.name[mention][other].astype(np.int64) * len(corpus.names) + coauthor[other])
    piece = components(corpus.mentions + len(key), mention[other], corpus.mentions + key)[: corpus.mentions]
    _, first, sizes = np.unique(piece, return_index=True, return_counts=True)
    careers = np.bincount(corpus.name[first[sizes > 1]], minlength=len(corpus.names))
    # The mean of logarithms keeps one very common name from speaking for its family.
    return (np.bincount(family, np.log10(np.maximum(careers, 1))) / (np.bincount(family, careers > 0) + 10)).astype(
        np.float32
    )


def sure_clusters(corpus: Corpus, chance: Floats, crowding: Floats, core: Ragged) -> Ints:
    """(mentions,) clusters of one name that is rare, or that comes with one co-author too often for chance."""
    chance = chance + 4 * np.maximum(crowding - CROWDED, 0)
    others = core.take(corpus.paper)
    mention, coauthor = others.owners, corpus.name[others.values]
    name = corpus.name[mention]
    telling = (name != coauthor) & (chance[name] >= RARE_NAME) & (chance[name] + chance[coauthor] < RARE_PAIR)
    rare = np.flatnonzero(chance[corpus.name] < RARE_NAME)
    pair = name[telling].astype(np.int64) * len(chance) + coauthor[telling]
    key = renumbered(np.concatenate([pair, -1 - corpus.name[rare]]))
    nodes = corpus.mentions + key.max(initial=-1) + 1
    cluster = components(nodes, np.concatenate([mention[telling], rare]), corpus.mentions + key)[: corpus.mentions]
    # A second mention on one paper is someone else.
    repeated = np.ones(corpus.mentions, bool)
    repeated[np.unique(cluster.astype(np.int64) * corpus.papers + corpus.paper, return_index=True)[1]] = False
    cluster[repeated] = nodes + np.arange(repeated.sum())
    return renumbered(cluster)


def circles(core: Ragged, sure: Ints) -> Ragged:
    """For each sure cluster, those that it writes with most."""
    wrote = Ragged(core.starts, sure[core.values]).counts(sure.max(initial=-1) + 1)
    together = (wrote.T @ wrote).tocsr()
    together.sort_indices()
    return top(together, CIRCLE + 1)
