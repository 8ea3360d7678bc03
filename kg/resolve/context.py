"""What the second stage knows beyond the pooled profiles: the first stage's scores, and the competition."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from kg.arrays import Floats, Ints
from kg.evidence.clusters import Clusters
from kg.evidence.features import FEATURES, Feature

# These sum up all kinds of evidence, so they have no kind of their own.
CONTEXT = (
    Feature("pooled_score", "", 1),
    Feature("highest_score", "", 1),
    Feature("mean_score", "", 1),
    Feature("score_mass", "", 1),
    Feature("lead_for_smaller", "", 1),
    Feature("lead_for_larger", "", 1),
    Feature("share_for_smaller", "", 1),
    Feature("rivals_of_smaller", "name", -1),
    Feature("rivals_of_larger", "name", -1),
    Feature("share_of_rivals", "name", 1),
)
CLUSTER_FEATURES = FEATURES + CONTEXT


class Scored(NamedTuple):
    """Pairs of mentions, with the chance that each is one person."""

    first: Ints
    second: Ints
    probability: Floats


def context(
    clusters: Clusters, first: Ints, second: Ints, pooled: Floats, earlier: Scored
) -> tuple[list[Floats], Ints, Ints]:
    """The rows of `CONTEXT` for pairs of clusters, and the closest two mentions of each pair.

    `pooled` is the log-odds that the first stage's forest gives to the pooled profiles.
    """
    count, sizes = len(clusters.block), clusters.members.lengths
    highest, total, scored, near_first, near_second = _across(clusters, first, second, earlier)
    ends, twice = np.concatenate([first, second]), np.tile(pooled, 2)
    smaller = np.where(sizes[first] <= sizes[second], first, second)
    larger = first + second - smaller
    best = maximum_by(ends, twice, count, -np.inf)
    runner_up = maximum_by(ends, np.where(twice < best[ends], twice, -12), count, -12)
    odds = np.bincount(ends, np.exp(twice), count)
    rivals = np.bincount(ends, minlength=count)
    rival_mentions = np.bincount(ends, sizes[np.concatenate([second, first])], count)
    with np.errstate(invalid="ignore"):
        rows = [
            pooled,
            highest,
            total / scored,
            total / sizes[smaller],
            *(pooled - np.where(pooled < best[side], best[side], runner_up[side]) for side in (smaller, larger)),
            np.exp(pooled) / (1 + odds[smaller]) * expit(pooled + 6),
            rivals[smaller],
            rivals[larger],
            sizes[larger] / rival_mentions[smaller],
        ]
    return rows, near_first, near_second


def maximum_by(keys: Ints, values: Floats, count: int, default: float) -> Floats:
    result = np.full(count, default, np.float32)
    np.maximum.at(result, keys, values.astype(np.float32, copy=False))
    return result


def _across(clusters: Clusters, first: Ints, second: Ints, earlier: Scored) -> tuple[Floats, Floats, Ints, Ints, Ints]:
    count = len(clusters.block)
    a, b = clusters.of_mention[earlier.first], clusters.of_mention[earlier.second]
    apart = np.flatnonzero(a != b)
    a, b = a[apart].astype(np.int64), b[apart].astype(np.int64)
    keys, wanted = (
        np.append(first.astype(np.int64) * count + second, count**2),
        np.minimum(a, b) * count + np.maximum(a, b),
    )
    pair = np.searchsorted(keys, wanted)
    found = keys[pair] == wanted
    pair, edge = pair[found], apart[found]
    probability = earlier.probability[edge]
    highest = maximum_by(pair, probability, len(first), -1)
    near_first, near_second = clusters.leaders[first], clusters.leaders[second]
    top = probability == highest[pair]
    near_first[pair[top]], near_second[pair[top]] = earlier.first[edge[top]], earlier.second[edge[top]]
    total, scored = np.bincount(pair, probability, len(first)), np.bincount(pair, minlength=len(first))
    return np.where(scored > 0, highest, np.nan), total, scored, near_first, near_second
