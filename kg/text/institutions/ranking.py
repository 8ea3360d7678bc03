"""The learned ranker: how likely each candidate is, first by its own measures and then beside its rivals."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kg.core.arrays import Floats, Ints
from kg.text.institutions.candidates import ORGANISATION, TEXT, candidates, rivalry
from kg.text.institutions.index import Arrays
from kg.text.institutions.measures import Batch

SHIPPED = Path(__file__).with_name("ranker.npz")
# Below these log-odds a candidate is dropped after the first network, unless it is its affiliation's best.
_HOPELESS = -5.0


class Network(NamedTuple):
    """One hidden layer of rectified units."""

    hidden: Floats  # (inputs, units)
    bias: Floats  # (units,)
    output: Floats  # (units,)
    offset: Floats  # ()

    def log_odds(self, inputs: Floats) -> Floats:
        # Not a matrix product, whose rounding changes with the size of the batch.
        units = np.maximum(np.einsum("ij,jk->ik", inputs, self.hidden) + self.bias, 0)
        return np.clip((units * self.output).sum(axis=1) + self.offset, -20, 20)


class Ranker(NamedTuple):
    alone: Network
    among_rivals: Network

    def save(self, path: Path) -> None:
        arrays = {
            f"{stage}_{name}": array for stage in self._fields for name, array in getattr(self, stage)._asdict().items()
        }
        np.savez_compressed(path, **arrays)


@cache
def shipped() -> Ranker:
    with np.load(SHIPPED) as file:
        return Ranker(*(Network(*(file[f"{stage}_{name}"] for name in Network._fields)) for stage in Ranker._fields))


def first_inputs(index: Arrays, batch: Batch) -> tuple[Ints, Floats]:
    """The candidates, and for each its measures and its organisation's traits."""
    found, measures = candidates(index, batch)
    return found, np.hstack([measures, index.traits[found[:, ORGANISATION]]])


def second_inputs(index: Arrays, found: Ints, inputs: Floats, odds: Floats) -> tuple[Ints, Floats]:
    """The candidates that have a chance by the first network's log-odds, with their rivalry after their inputs."""
    best = np.full(found[:, TEXT].max(initial=0) + 1, -np.inf, np.float32)
    np.maximum.at(best, found[:, TEXT], odds)
    kept = (odds > _HOPELESS) | (odds == best[found[:, TEXT]])
    found, inputs = found[kept], inputs[kept]
    return found, np.hstack([inputs, rivalry(index, found, inputs, odds[kept])])


def probabilities(index: Arrays, batch: Batch, ranker: Ranker) -> tuple[Ints, Floats]:
    """(candidates, 4) as `candidates` gives them, and the probability that each is named."""
    found, inputs = first_inputs(index, batch)
    found, inputs = second_inputs(index, found, inputs, ranker.alone.log_odds(inputs))
    return found, 1 / (1 + np.exp(-ranker.among_rivals.log_odds(inputs)))
