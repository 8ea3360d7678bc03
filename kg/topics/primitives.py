"""What the sampler's kernels are made of: sparse counts, random numbers and rising factorials."""

import math
from typing import TYPE_CHECKING

import numba
import numpy as np

from kg.core.arrays import Floats, Ints, kernel

if TYPE_CHECKING:
    sweep = step = kernel
    variable = int
else:
    # These kernels allocate nothing. That lets them do without reference counts, which numba would
    # otherwise update for every array of a tuple at every call.
    sweep = numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=False)
    # A step is only ever called by other kernels, and compiles faster without an entry for Python.
    step = numba.njit(error_model="numpy", _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)
    # numba compiles a function again for every constant that it is called with, unless the constant is cast.
    variable = np.int64

# A tally counts pairs of numbers. It is a hash table with linear probing, in which a count of 0 marks a free row.
OWNER, ITEM, COUNT = 0, 1, 2


def new_tally(pairs: int) -> Ints:
    """An empty tally with room for so many distinct pairs."""
    return np.zeros((pairs * 3 // 2 + 8, 3), np.int32)


@step
def _home(tally: Ints, owner: int, item: int) -> int:
    mixed = np.uint64(owner) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(item) * np.uint64(0xC2B2AE3D27D4EB4F)
    mixed = (mixed ^ (mixed >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
    return np.int64(((mixed >> np.uint64(32)) * np.uint64(len(tally))) >> np.uint64(32))  # type: ignore[return-value]


@step
def _row(tally: Ints, owner: int, item: int) -> int:
    row = _home(tally, owner, item)
    while tally[row, COUNT] and (tally[row, OWNER] != owner or tally[row, ITEM] != item):
        row = row + 1 if row + 1 < len(tally) else 0
    return row


@step
def count(tally: Ints, owner: int, item: int) -> int:
    return tally[_row(tally, owner, item), COUNT]


@step
def add(tally: Ints, owner: int, item: int, change: int) -> None:
    hole = _row(tally, owner, item)
    tally[hole, OWNER] = owner
    tally[hole, ITEM] = item
    tally[hole, COUNT] += change
    if tally[hole, COUNT]:
        return
    # The pair is gone: pull later rows back over the gap, so that no search stops short of them.
    row = hole
    while True:
        row = row + 1 if row + 1 < len(tally) else 0
        if not tally[row, COUNT]:
            return
        home = _home(tally, tally[row, OWNER], tally[row, ITEM])
        if (home <= hole or home > row) if hole < row else row < home <= hole:
            for column in range(3):
                tally[hole, column] = tally[row, column]
            tally[row, COUNT] = 0
            hole = row


@sweep
def _add_all(tally: Ints, owners: Ints, items: Ints) -> None:
    for index in range(len(owners)):
        add(tally, owners[index], items[index], 1)


def tally_of(owners: Ints, items: Ints) -> Ints:
    """The counts of these pairs, with room for them all to differ."""
    tally = new_tally(len(owners))
    _add_all(tally, owners.astype(np.int32), items.astype(np.int32))
    return tally


@step
def uniform(random: Ints) -> float:
    """A number strictly between 0 and 1, by SplitMix64. `random` holds the generator's one word of state."""
    random[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = (random[0] ^ (random[0] >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return (np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(12)) + 0.5) * 2.0**-52


@step
def pick(random: Ints, starts: Ints, values: Ints, row: int) -> int:
    """Any value of a row that is not empty."""
    return values[starts[row] + int(uniform(random) * (starts[row + 1] - starts[row]))]


@step
def choose(random: Ints, weights: Floats, options: int) -> int:
    """One of the first `options` positions, in proportion to its weight."""
    total = 0.0
    for option in range(options):
        total += weights[option]
    left = uniform(random) * total
    for option in range(options - 1):
        left -= weights[option]
        if left < 0:
            return option
    return options - 1


@step
def exponentiate(scores: Floats, options: int) -> None:
    """Turn logarithms into weights, of which the greatest is 1."""
    best = -math.inf
    for option in range(options):
        if scores[option] > best:
            best = scores[option]
    for option in range(options):
        scores[option] = math.exp(scores[option] - best)


@step
def position(values: Ints, length: int, value: int) -> int:
    """Where the value stands among the first `length`, or `length`."""
    for index in range(length):
        if values[index] == value:
            return index
    return length


@step
def log_rising(start: float, factors: int) -> float:
    """The logarithm of start (start + 1) ... (start + factors - 1)."""
    if factors > 12:
        return math.lgamma(start + factors) - math.lgamma(start)
    product = 1.0
    for factor in range(factors):
        product *= start + factor
    return math.log(product)
