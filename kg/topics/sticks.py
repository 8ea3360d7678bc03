"""The top level of a Dirichlet process, in the direct assignment scheme of Teh, Jordan, Beal and Blei (2006).

Groups, topics and entities are each the atoms of one such process. Atoms in use have explicit weights, and all the
others share the rest of the stick.
"""

from typing import NamedTuple

import numpy as np

from kg.core.arrays import Floats, Ints
from kg.topics.primitives import COUNT, ITEM, step, sweep, uniform

# The unused weight, the concentration of this level, and that of the processes drawn from it.
REST, GAMMA, ALPHA = 0, 1, 2
# How many numbers wait to be used again, and how many were ever given out.
SPARE, TOP = 0, 1
# The paper's priors on the concentrations are Gamma(1, rate).
GAMMA_RATE, ALPHA_RATE = 0.01, 0.1
# Keeps logarithms finite when a tiny concentration leaves nothing of the stick.
LEAST = 1e-100


class Sticks(NamedTuple):
    weight: Floats  # (capacity,) 0 for a number that is not in use
    size: Ints  # (capacity,) how many papers, words or mentions are assigned to each atom
    spare: Ints  # (capacity,) a stack of numbers to use again
    numbers: Ints  # SPARE, TOP
    values: Floats  # REST, GAMMA, ALPHA


def new_sticks(labels: Ints, capacity: int, gamma: float, alpha: float) -> Sticks:
    """Atoms for labels that run from 0 without gaps, with weights in proportion to their sizes."""
    size = np.bincount(labels, minlength=capacity + 1).astype(np.int32)
    total = len(labels) + gamma
    numbers = np.array([0, np.count_nonzero(size)], np.int64)
    return Sticks(size / total, size, np.zeros_like(size), numbers, np.array([gamma / total, gamma, alpha], np.float64))


@step
def piece(random: Ints, concentration: float) -> float:
    """A draw from Beta(1, concentration): the share of the rest that a new atom takes."""
    return 1.0 - uniform(random) ** (1.0 / concentration) + LEAST


@step
def open_atom(sticks: Sticks, weight: float) -> int:
    if sticks.numbers[SPARE]:
        sticks.numbers[SPARE] -= 1
        atom = sticks.spare[sticks.numbers[SPARE]]
    else:
        atom = sticks.numbers[TOP]
        sticks.numbers[TOP] += 1
    sticks.weight[atom] = weight + LEAST
    rest = sticks.values[REST] - weight
    sticks.values[REST] = rest if rest > LEAST else LEAST
    return atom


@step
def leave(sticks: Sticks, atom: int) -> None:
    """Take one member from an atom. The last one gives the atom's weight back."""
    sticks.size[atom] -= 1
    if not sticks.size[atom]:
        sticks.values[REST] += sticks.weight[atom]
        sticks.weight[atom] = 0.0
        sticks.spare[sticks.numbers[SPARE]] = atom
        sticks.numbers[SPARE] += 1


@sweep
def _seat(tally: Ints, weight: Floats, alpha: float, random: Ints, tables: Ints) -> None:
    """Draw the number of tables that serve each atom, by seating each restaurant's customers again."""
    for row in range(len(tally)):
        if tally[row, COUNT]:
            atom = tally[row, ITEM]
            mass = alpha * weight[atom]
            tables[atom] += 1
            for seated in range(1, tally[row, COUNT]):
                tables[atom] += uniform(random) * (mass + seated) < mass


def resample(sticks: Sticks, tally: Ints, customers: Ints, random: Ints, generator: np.random.Generator) -> None:
    """Draw both concentrations and the weights.

    `tally` counts (restaurant, atom), and `customers` is the size of each restaurant.
    """
    tables = np.zeros(sticks.numbers[TOP], np.int32)
    alpha = sticks.values[ALPHA]
    _seat(tally, sticks.weight, alpha, random, tables)
    # A lone customer has one table whatever alpha is, so says nothing about it.
    informative = tables.sum() - np.count_nonzero(customers == 1)
    sticks.values[ALPHA] = _concentration(alpha, informative, customers[customers > 1], ALPHA_RATE, generator)
    reweigh(sticks, tables, generator)


def reweigh(sticks: Sticks, draws: Ints, generator: np.random.Generator) -> None:
    """Draw the top concentration and the weights, given how often each atom was drawn from the top level."""
    used = np.flatnonzero(draws)
    if not len(used):
        return
    gamma, total = sticks.values[GAMMA], np.array([draws.sum()])
    for _ in range(3):
        gamma = _concentration(gamma, len(used), total, GAMMA_RATE, generator)
    masses = generator.standard_gamma(np.append(draws[used], gamma)) + LEAST
    masses /= masses.sum()
    sticks.weight[used] = masses[:-1]
    sticks.values[REST], sticks.values[GAMMA] = masses[-1], gamma


def _concentration(old: float, tables: int, customers: Ints, rate: float, generator: np.random.Generator) -> float:
    """One step of the auxiliary variable sampler in the appendix of Teh et al."""
    shares = generator.beta(old + 1, customers)
    flips = np.count_nonzero(generator.random(len(customers)) * (customers + old) < customers)
    return generator.gamma(1 + tables - flips) / (rate - np.log(shares).sum()) + LEAST
