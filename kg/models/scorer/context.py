"""What the second stage knows beyond the pooled profiles: how a name has come apart, and the competition.

The first stage's scores are left out. On the names that it was trained on they look better than they are, and a second
stage that trusted them did worse on other names.
"""

from typing import NamedTuple

import numpy as np

from kg.core.arrays import Floats, Ints, renumbered
from kg.models.evidence.clusters import Clusters
from kg.models.evidence.features import FEATURES, ROW, Feature
from kg.models.evidence.neighbourhood import Neighbourhood

_RELATIVE = ("discriminator", "text_meaning", "circle_cosine")
CONTEXT = (
    *(Feature(f"{name}_lead", FEATURES[ROW[name]].kind, 1) for name in _RELATIVE),
    *(Feature(f"{name}_in_block", "name", 0) for name in _RELATIVE),
    Feature("rivals_of_smaller", "name", -1),
    Feature("rivals_of_larger", "name", -1),
    Feature("share_of_rivals", "name", 1),
    Feature("clusters_of_name", "name", -1),
    Feature("careers_of_name", "name", -1),
    Feature("concentration_of_name", "name", 1),
    Feature("loners_of_name", "name", 0),
    Feature("share_of_name", "name", 1),
)
CLUSTER_FEATURES = FEATURES + CONTEXT


class Scored(NamedTuple):
    """Pairs of mentions, with the chance that each is one person."""

    first: Ints
    second: Ints
    probability: Floats


def context(neighbourhood: Neighbourhood, clusters: Clusters, first: Ints, second: Ints, table: Floats) -> list[Floats]:
    """The rows of `CONTEXT` for pairs of clusters, given their rows of `FEATURES`."""
    count, sizes = len(clusters.block), clusters.members.lengths
    ends, block = np.concatenate([first, second]), clusters.block[first]
    smaller = np.where(sizes[first] <= sizes[second], first, second)
    larger = first + second - smaller
    leads, usual = [], []
    for feature in _RELATIVE:
        likeness = np.nan_to_num(table[ROW[feature]])
        twice = np.tile(likeness, 2)
        best = maximum_by(ends, twice, count, 0)
        runner_up = maximum_by(ends, np.where(twice < best[ends], twice, 0), count, 0)
        leads.append(table[ROW[feature]] - np.where(likeness < best[smaller], best[smaller], runner_up[smaller]))
        usual.append(np.bincount(block, likeness)[block] / np.bincount(block)[block] + 0 * table[ROW[feature]])
    rivals = np.bincount(ends, minlength=count).astype(float)
    rival_mentions = np.bincount(ends, sizes[np.concatenate([second, first])], count)
    name = renumbered(neighbourhood.name[clusters.leaders])
    mentions, number, careers, squares, loners = (
        np.bincount(name, values)[name[larger]] for values in (sizes, None, sizes >= 3, sizes**2, sizes == 1)
    )
    competition: list[Floats] = [rivals[smaller], rivals[larger], sizes[larger] / rival_mentions[smaller]]
    return [
        *leads,
        *usual,
        *competition,
        number,
        careers,
        squares / mentions**2,
        loners / mentions,
        sizes[larger] / mentions,
    ]


def maximum_by(keys: Ints, values: Floats, count: int, default: float) -> Floats:
    result = np.full(count, default, np.float32)
    np.maximum.at(result, keys, values.astype(np.float32, copy=False))
    return result


def closest(clusters: Clusters, first: Ints, second: Ints, earlier: Scored) -> tuple[Ints, Ints]:
    """For pairs of clusters, the two mentions that the first stage scored highest, or else the first of each."""
    count = len(clusters.block)
    a, b = clusters.of_mention[earlier.first], clusters.of_mention[earlier.second]
    apart = np.flatnonzero(a != b)
    a, b = a[apart].astype(np.int64), b[apart].astype(np.int64)
    keys = np.append(first.astype(np.int64) * count + second, count**2)
    wanted = np.minimum(a, b) * count + np.maximum(a, b)
    pair = np.searchsorted(keys, wanted)
    found = keys[pair] == wanted
    pair, edge = pair[found], apart[found]
    top = earlier.probability[edge] == maximum_by(pair, earlier.probability[edge], len(first), 0)[pair]
    near_first, near_second = clusters.leaders[first], clusters.leaders[second]
    near_first[pair[top]], near_second[pair[top]] = earlier.first[edge[top]], earlier.second[edge[top]]
    return near_first, near_second
