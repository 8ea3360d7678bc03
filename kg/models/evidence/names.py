"""What the names of two clusters say: how well they agree, and how many of them conflict."""

from typing import NamedTuple

import numpy as np

from kg.core.arrays import Bools, Floats, Ints, Ragged, kernel
from kg.corpus.blocks import NameRelations, conflict, find

# Names keep two clusters apart if this share of their pairs of mentions conflict. Below it, the scorer decides.
CONFLICT = 0.2
# A far smaller share is enough where most pairs of spelled-out names conflict: initials do not outvote them.
SPELLED_CONFLICT = 0.02
# The cost of names that do not relate, which is above that of any that do.
UNRELATED = 20.0


class NameCounts(NamedTuple):
    """Each cluster's distinct names, and how many of its mentions have each."""

    starts: Ints
    values: Ints
    counts: Floats

    @property
    def names(self) -> Ragged:
        return Ragged(self.starts, self.values)


class Agreement(NamedTuple):
    """Each field has a row for each pair of clusters."""

    best: Ints  # the row of `NameRelations` for the two names that agree best, or -1 if none relate
    commoner: Ints  # of those two names
    rarer: Ints
    mean_cost: Floats  # over the pairs of mentions whose names relate
    same: Floats  # the share of pairs of mentions that have one name
    conflicting: Floats  # the share whose names conflict
    spelled_conflicting: Floats  # the same among spelled-out names; NaN where a side has none


@kernel
def agreement(
    names: NameCounts, relations: NameRelations, cost: Floats, chance: Floats, first: Ints, second: Ints
) -> Agreement:
    """`cost` has a value for each row of `relations`, and `chance` one for each name."""
    size = len(first)
    best = np.full(size, -1, np.int64)
    commoner, rarer = names.values[names.starts[first]], names.values[names.starts[second]]
    shares = np.zeros((4, size), np.float32)
    for pair in range(size):
        i0, i1, j0, j1 = (
            names.starts[first[pair]],
            names.starts[first[pair] + 1],
            names.starts[second[pair]],
            names.starts[second[pair] + 1],
        )
        least, total, related, costs, same = np.inf, 0.0, 0.0, 0.0, 0.0
        for i in range(i0, i1):
            for j in range(j0, j1):
                a, b, weight = names.values[i], names.values[j], names.counts[i] * names.counts[j]
                total += weight
                row = find(relations, a, b)
                if row >= 0:
                    related, costs, same = related + weight, costs + weight * cost[row], same + weight * (a == b)
                    # A rare name that both sides bear says more than a common one that they write alike.
                    value = cost[row] + 0.5 * max(chance[a], chance[b])
                    if value < least:
                        least, best[pair] = value, row
                        commoner[pair], rarer[pair] = (a, b) if chance[a] >= chance[b] else (b, a)
        shares[0, pair], shares[1, pair] = costs / related if related else UNRELATED, same / total
        shares[2, pair], shares[3, pair] = conflict_shares(
            relations, names.values[i0:i1], names.counts[i0:i1], names.values[j0:j1], names.counts[j0:j1]
        )
    return Agreement(best, commoner, rarer, shares[0], shares[1], shares[2], shares[3])


@kernel
def conflict_shares(
    relations: NameRelations, first: Ints, first_counts: Floats, second: Ints, second_counts: Floats
) -> tuple[float, float]:
    """The share of pairs of mentions whose names conflict, and that share among spelled-out names.

    A conflict that both sides have within themselves already does not count.
    """
    total = conflicting = spelled = spelled_conflicting = 0.0
    for i in range(len(first)):
        for j in range(len(second)):
            a, b, weight = first[i], second[j], first_counts[i] * second_counts[j]
            clash = conflict(relations, a, b) and not (_has(first, b) and _has(second, a))
            both_spelled = relations.given[a] >= 0 and relations.given[b] >= 0
            total, conflicting = total + weight, conflicting + weight * clash
            spelled += weight * both_spelled
            spelled_conflicting += weight * (both_spelled and clash)
    return conflicting / total, spelled_conflicting / spelled if spelled else np.nan


@kernel
def _has(names: Ints, name: int) -> bool:
    for other in names:  # noqa: SIM110 (numba has no `any` over a generator)
        if other == name:
            return True
    return False


@kernel
def is_vetoed(conflicting: Floats | float, spelled_conflicting: Floats | float) -> Bools | bool:
    """Whether names keep two clusters apart, whatever else they share. Takes `conflict_shares`, or arrays of them."""
    return (conflicting > CONFLICT) | ((spelled_conflicting > 0.5) & (conflicting > SPELLED_CONFLICT))
