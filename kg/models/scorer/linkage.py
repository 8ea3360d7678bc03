"""Joining clusters by average linkage over the scored pairs, under the rules that stand above scores."""

from typing import Any, NamedTuple

import numpy as np

from kg.core.arrays import Bools, Floats, Ints, Ragged, grouped, kernel, ragged
from kg.corpus.blocks import NameRelations
from kg.models.evidence.clusters import Clusters
from kg.models.evidence.names import NameCounts, conflict_shares, is_vetoed
from kg.models.evidence.neighbourhood import Neighbourhood

_MOST_NAMES = 256
# The odds of one person fall so far where both sides have an ORCID of their own: few people have two.
OTHER_ORCID = 1 / 150
# Scored pairs are the likeliest ones, so a few of them flatter two large sides. Unless the smaller side has at most
# FEW mentions, they must cover this share of the two; otherwise the join waits for the next round to score it whole.
FEW, COVERED = 3.0, 0.4


class Linked(NamedTuple):
    leader: Ints  # (clusters,) a mention of what each has become part of
    joins: Ints  # the pairs that made the joins
    weakest: Floats  # (clusters,) the weakest join in which each was on the smaller side, or 1


def link(
    neighbourhood: Neighbourhood,
    clusters: Clusters,
    first: Ints,
    second: Ints,
    probability: Floats,
    threshold: float,
    despite_names: Bools,
    strict: bool = True,
) -> Linked:
    """Join pairs from the likeliest down, while the mean over all scored pairs between the sides reaches `threshold`.

    Two mentions of one paper are never joined. Nor are names that conflict, but by pairs marked `despite_names`.
    Unless the linkage is `strict`, a few conflicting mentions among many are no obstacle.
    """
    order = np.argsort(-probability, kind="stable")[: np.count_nonzero(probability >= threshold)]
    ends = grouped(np.concatenate([first, second]), len(clusters.block))
    sizes = clusters.members.lengths.astype(np.float32)
    rules = (
        strict,
        despite_names,
        ragged(clusters.twins),
        clusters.identified.copy(),
        clusters.names,
        neighbourhood.relations,
    )
    root, joined, weakest = _link(
        first,
        second,
        probability,
        order,
        threshold,
        FEW if threshold < 1 else np.inf,
        COVERED,
        ends,
        sizes,
        *rules,
    )
    return Linked(clusters.leaders[root], order[joined], weakest)


@kernel
def with_other_orcids(probability: Any) -> Any:
    """Of one probability, or an array of them."""
    return probability * OTHER_ORCID / (probability * OTHER_ORCID + (1 - probability))


@kernel
def _link(
    first: Ints,
    second: Ints,
    probability: Floats,
    order: Ints,
    threshold: float,
    few: float,
    covered: float,
    ends: Ragged,
    sizes: Floats,
    strict: bool,
    despite_names: Bools,
    twins: Ragged,
    identified: Bools,
    names: NameCounts,
    relations: NameRelations,
) -> tuple[Ints, Bools, Floats]:
    count = len(sizes)
    root, following, last = np.arange(count), np.full(count, -1), np.arange(count)
    total = sizes.copy()
    # Each root's names, as a chain through `names.values`.
    next_name, first_name = np.arange(1, len(names.values) + 1), names.starts[:-1].copy()
    for cluster in range(count):
        next_name[names.starts[cluster + 1] - 1] = -1
    uses = names.counts.copy()
    listed = np.empty((2, _MOST_NAMES), np.int64)
    refused, refused_at = np.full(count, -1), np.zeros(count, np.float32)
    joined, weakest = np.zeros(len(order), np.bool_), np.ones(count, np.float32)
    for rank in range(len(order)):
        small, large = root[first[order[rank]]], root[second[order[rank]]]
        if total[small] > total[large]:
            small, large = large, small
        # A refusal stands until one side has grown by a tenth, which bounds the work.
        if small == large or (refused[small] == large and total[small] + total[large] < 1.1 * refused_at[small]):
            continue
        weighted = weight = 0.0
        allowed, member = True, small
        while member >= 0:
            for end in ends.values[ends.starts[member] : ends.starts[member + 1]]:
                pair = end % len(first)
                other = first[pair] + second[pair] - member
                if root[other] == large:
                    weighted += probability[pair] * sizes[member] * sizes[other]
                    weight += sizes[member] * sizes[other]
            for other in twins.values[twins.starts[member] : twins.starts[member + 1]]:
                allowed &= root[other] != large
            member = following[member]
        of_small = listed[0, : _list(next_name, first_name[small], listed[0])]
        of_large = listed[1, : _list(next_name, first_name[large], listed[1])]
        allowed &= total[small] <= few or weight >= covered * total[small] * total[large]
        mean = weighted / weight
        if identified[small] and identified[large]:
            mean = with_other_orcids(mean)
        if allowed and mean >= threshold and not despite_names[order[rank]]:
            shares = conflict_shares(
                relations, names.values[of_small], uses[of_small], names.values[of_large], uses[of_large]
            )
            allowed = shares[0] == 0 if strict else not is_vetoed(shares[0], shares[1])
        if not allowed or mean < threshold:
            refused[small], refused_at[small] = large, total[small] + total[large]
            continue
        joined[rank], member = True, small
        while member >= 0:
            root[member] = large
            weakest[member] = min(weakest[member], mean)
            member = following[member]
        following[last[large]], last[large] = small, last[small]
        total[large] += total[small]
        identified[large] |= identified[small]
        for moved in of_small:
            for at in of_large:
                if names.values[at] == names.values[moved]:
                    uses[at] += uses[moved]
                    break
            else:
                next_name[moved], first_name[large] = first_name[large], moved
    return root, joined, weakest


@kernel
def _list(following: Ints, at: int, listed: Ints) -> int:
    """Puts the places along a chain in `listed`, and says how many there are."""
    size = 0
    while at >= 0 and size < len(listed):
        listed[size], at = at, following[at]
        size += 1
    return size
