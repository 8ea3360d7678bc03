"""How crowded a corpus's names are, measured on the corpus itself and without labels.

Two papers of one person share a co-author at a rate that the rarest names show. Where two papers of one *name* do so
half as often, about half of such pairs are by namesakes.
"""

import numpy as np

from kg.arrays import Floats, Ints, Ragged, grouped
from kg.corpus import Corpus

# No name counts for more pairs than this, so that a prolific author does not speak for all.
PAIRS_A_NAME = 4
# With fewer pairs of rare names the rate is unknown. A sparse class of names leans on the wider one by as many.
LEAST_PAIRS = 30
_STEPS_A_DECADE = 2


def purity(corpus: Corpus, chance: Floats, family: Ints, core: Ragged) -> tuple[Floats, Floats]:
    """(names,) twice: the share of pairs that are one person, among names as common, and among those of the family."""
    mentions = np.flatnonzero(core.lengths[corpus.paper] > 1)
    ordered = mentions[grouped(corpus.name[mentions]).values]
    # Papers stand in the order of a hash, so a name's neighbouring mentions are random pairs.
    paired = np.flatnonzero(corpus.name[ordered[1:]] == corpus.name[ordered[:-1]])
    name = corpus.name[ordered[paired]]
    teams = Ragged(core.starts, corpus.name[core.values]).counts(len(chance))
    shared = (teams[corpus.paper[ordered[paired]]] * teams[corpus.paper[ordered[paired + 1]]]).tocoo()
    linked = np.bincount(shared.row[shared.col != name[shared.row]], minlength=len(name)) > 0
    weight = np.minimum(PAIRS_A_NAME / np.bincount(name)[name], 1)

    rare = chance[name] <= (np.quantile(chance[name], 0.25) if len(name) else 0)
    if (weight * linked)[rare].sum() < LEAST_PAIRS:
        unknown = np.full(len(chance), np.nan)
        return unknown, unknown
    relative = linked / np.average(linked[rare], weights=weight[rare])

    def mean_by(kind: Ints, wider: Floats | float) -> Floats:
        total, pairs = (np.bincount(kind[name], weight * x, kind.max() + 1)[kind] for x in (relative, 1))
        return (total + LEAST_PAIRS * wider) / (pairs + LEAST_PAIRS)

    step = np.rint(np.abs(chance) * _STEPS_A_DECADE).astype(np.int32)
    as_common = mean_by(step, 1.0)
    return as_common, mean_by(family + 1, as_common)
