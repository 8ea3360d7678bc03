"""What a mention's confidence is made from."""

import numpy as np

from kg.core.arrays import Floats, Ints
from kg.models.evidence.features import Feature
from kg.models.evidence.neighbourhood import Neighbourhood
from kg.models.evidence.profiles import NAME_FACTS
from kg.models.scorer.context import Scored, maximum_by

_FACTS = ("chance", "expected", "spellings", "scatter", "mentions")
DOUBTS = (
    Feature("weakest_join", "", 1),
    Feature("best_inside", "", 1),
    Feature("mean_inside", "", 1),
    Feature("best_outside", "", -1),
    Feature("best_rival", "", -1),
    Feature("best_larger_rival", "", -1),
    Feature("larger_rivals", "", -1),
    Feature("rival_mass", "", -1),
    Feature("rivals", "", -1),
    Feature("size", "", 0),
    Feature("initials_only", "", 0),
    *(Feature(f"own_{fact}", "", -1) for fact in _FACTS),
)


def doubts(neighbourhood: Neighbourhood, labels: Ints, weakest: Floats, earlier: Scored, rivals: Scored) -> Floats:
    """(DOUBTS, mentions), from the first stage's pairs and the pairs of final clusters that stayed apart."""
    count = len(labels)
    size = np.bincount(labels, minlength=count)
    own, other, probability = _both_ways(earlier)
    inside = labels[own] == labels[other]
    best_inside = maximum_by(own[inside], probability[inside], count, -1)
    with np.errstate(invalid="ignore"):
        mean_inside = np.bincount(own[inside], probability[inside], count) / np.bincount(own[inside], minlength=count)
    best_outside = maximum_by(own[~inside], probability[~inside], count, 0)

    own, other, probability = _both_ways(rivals)
    own, other = labels[own], labels[other]
    to_larger = probability * (size[other] > size[own])
    rows = [
        weakest,
        np.where(best_inside < 0, np.nan, best_inside),
        mean_inside,
        best_outside,
        maximum_by(own, probability, count, 0)[labels],
        maximum_by(own, to_larger, count, 0)[labels],
        np.bincount(own, to_larger, count)[labels],
        np.bincount(own, probability * size[other], count)[labels] / size[labels],
        np.bincount(own, minlength=count)[labels],
        size[labels],
        neighbourhood.relations.given[neighbourhood.name] < 0,
        *(neighbourhood.name_facts[neighbourhood.name, NAME_FACTS.index(fact)] for fact in _FACTS),
    ]
    return np.array(rows, np.float32)


def _both_ways(pairs: Scored) -> Scored:
    first, second = np.concatenate([pairs.first, pairs.second]), np.concatenate([pairs.second, pairs.first])
    return Scored(first, second, np.tile(pairs.probability, 2))
