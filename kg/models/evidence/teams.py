"""Who writes with whom, before any scoring: each paper's team, and clusters that are sure by rule."""

import numpy as np

from kg.core.arrays import Bools, Floats, Ints, Ragged, grouped, kernel, ragged, renumbered
from kg.core.ranking import leading, strongest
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
    names = len(corpus.names)
    piece = _connected(corpus, core, np.zeros(names, np.float32), np.inf, np.zeros(names, bool))
    careers = np.bincount(corpus.name[np.flatnonzero(np.bincount(piece) > 1)], minlength=names)
    # The mean of logarithms keeps one very common name from speaking for its family.
    return (np.bincount(family, np.log10(np.maximum(careers, 1))) / (np.bincount(family, careers > 0) + 10)).astype(
        np.float32
    )


def sure_clusters(corpus: Corpus, chance: Floats, crowding: Floats, core: Ragged) -> Ints:
    """(mentions,) clusters of one name that is rare, or that comes with one co-author too often for chance."""
    chance = chance + 4 * np.maximum(crowding - CROWDED, 0)
    cluster = _connected(corpus, core, chance, RARE_PAIR, chance < RARE_NAME)
    # A second mention on one paper is someone else.
    repeated = np.ones(corpus.mentions, bool)
    repeated[np.unique(cluster.astype(np.int64) * corpus.papers + corpus.paper, return_index=True)[1]] = False
    cluster[repeated] = corpus.mentions + np.arange(repeated.sum())
    return renumbered(cluster)


def _connected(corpus: Corpus, core: Ragged, chance: Floats, below: float, whole: Bools) -> Ints:
    """(mentions,) the first mention of each one's name that common co-authors connect it with.

    A co-author counts if the `chance` of the two names together is `below`. A `whole` name needs none.
    """
    return _roots(grouped(corpus.name, len(chance)), corpus.name, corpus.paper, core, chance, below, whole)


@kernel
def _roots(bearers: Ragged, name: Ints, paper: Ints, core: Ragged, chance: Floats, below: float, whole: Bools) -> Ints:
    """Union-find with path halving, a name at a time."""
    parent = np.arange(len(name)).astype(np.int32)
    beside = np.full(len(chance), -1, np.int32)  # for each name, the last mention that had it as a co-author
    for own in range(len(chance)):
        for at in range(bearers.starts[own], bearers.starts[own + 1]):
            mention = bearers.values[at]
            if whole[own]:
                parent[mention] = bearers.values[bearers.starts[own]]
                continue
            for place in range(core.starts[paper[mention]], core.starts[paper[mention] + 1]):
                coauthor = name[core.values[place]]
                a, b, beside[coauthor] = mention, beside[coauthor], mention
                if coauthor != own and b >= 0 and name[b] == own and chance[own] + chance[coauthor] < below:
                    while parent[a] != a or parent[b] != b:
                        parent[a], parent[b] = parent[parent[a]], parent[parent[b]]
                        a, b = parent[a], parent[b]
                    parent[max(a, b)] = min(a, b)
    for mention in range(len(name)):
        parent[mention] = parent[parent[mention]]
    return parent


def circles(core: Ragged, sure: Ints) -> Ragged:
    """For each sure cluster, those that it writes with most."""
    wrote = Ragged(core.starts, sure[core.values]).counts(sure.max(initial=-1) + 1)
    together = (wrote.T @ wrote).tocsr()
    return ragged(leading(together, CIRCLE + 1))
