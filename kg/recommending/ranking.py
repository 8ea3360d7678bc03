"""Scoring candidates by their signals, with a small network for each kind of recommendation."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from kg.recommending import signals
from kg.recommending.kinds import What
from kg.recommending.publications import Bools, Floats, Ints
from kg.recommending.signals import Candidates, Surroundings

SHIPPED = Path(__file__).with_name("rankers.json")


class Ranker(msgspec.Struct, frozen=True):
    """A weighted sum of the signals, plus one hidden layer of tanh units."""

    signals: list[str]
    direct: list[float]  # (signals,)
    hidden: list[list[float]]  # (units, signals)
    bias: list[float]  # (units,)
    output: list[float]  # (units,)

    def scores(self, found: Candidates) -> Floats:
        """(candidates,) each one's share of the chance of being chosen next."""
        table = np.stack([found.signals[name] for name in self.signals], axis=1)
        hidden = np.reshape(self.hidden, (-1, len(self.signals)))
        merit = table @ np.array(self.direct) + np.tanh(table @ hidden.T + self.bias) @ np.array(self.output)
        odds = np.exp(merit - merit.max(initial=-np.inf))
        return odds / odds.sum()


class Ranked(NamedTuple):
    numbers: Ints  # authors or papers, the best first
    scores: Floats


@cache
def shipped() -> dict[What, Ranker]:
    return msgspec.json.decode(SHIPPED.read_bytes(), type=dict[What, Ranker])


def candidates(around: Surroundings, what: What) -> Candidates:
    index = around.index
    if what is What.PAPERS:
        return signals.papers(around)
    return signals.people(around, _mentors(around) if what is What.MENTORS else index.paper_counts > 0)


def ranked(found: Candidates, ranker: Ranker) -> Ranked:
    scores = ranker.scores(found)
    order = np.argsort(-scores, kind="stable")
    return Ranked(found.numbers[order], scores[order])


def _mentors(around: Surroundings) -> Bools:
    """Established people who began before the author, and have brought on a newcomer."""
    index = around.index
    return index.established & (index.brought_on > 0) & (index.career > index.career[around.author])
