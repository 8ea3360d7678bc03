"""Training the shipped ranker: `python -m kg.training.institutions.ranker ROR.json.gz AFFILIATIONS.csv`.

The table has the columns `affiliation` and `ror`, with spaces between ids.
"""

import csv
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kg.core.arrays import Floats, Ints
from kg.sources.ror import read_register
from kg.text.institutions.candidates import ORGANISATION, TEXT
from kg.text.institutions.encoding import Encoder
from kg.text.institutions.index import Index
from kg.text.institutions.indexing import build_index
from kg.text.institutions.parsing import addresses
from kg.text.institutions.ranking import SHIPPED, Network, Ranker, first_inputs, second_inputs
from kg.training.institutions.invented import invented

# The examples are shown once for each of these shares of the register hidden, which teaches that the best may be wrong.
HIDDEN = (0.0, 0.25)
# How many examples are invented, and what each weighs beside a real one.
INVENTED, INVENTED_WEIGHT = 6000, 0.4
# How many networks are averaged in each of the two stages, and the hidden units of each.
NETWORKS, UNITS = (2, 10), 12
PENALTY, EPOCHS = 0.08, 20


class Example(NamedTuple):
    affiliation: str
    rors: frozenset[str]


def read_examples(path: Path) -> list[Example]:
    with path.open(encoding="utf-8", newline="") as file:
        return [Example(row["affiliation"], frozenset(row["ror"].split())) for row in csv.DictReader(file)]


def train(real: Sequence[Example], index: Index, seed: int = 0) -> Ranker:
    """A ranker for any register, from affiliations with their ids in this one."""
    examples = [*real, *(Example(*one) for one in invented(index, [one.affiliation for one in real], INVENTED, seed))]
    batch = Encoder(index).batch([addresses(example.affiliation) for example in examples])

    def fitted(views: Sequence[tuple[Ints, Floats]], count: int) -> Network:
        found, inputs = (np.vstack(arrays) for arrays in zip(*views, strict=True))
        right = [index.ids[number] in examples[text].rors for text, number in found[:, [TEXT, ORGANISATION]].tolist()]
        return _network(inputs, np.array(right), found[:, TEXT] >= len(real), count, seed)

    random, views = np.random.default_rng(seed), []
    for share in HIDDEN:
        current = np.where(random.random(len(index)) < share, -1, index.arrays.current).astype(np.int32)
        views.append(first_inputs(index.arrays._replace(current=current), batch))
    alone = fitted(views, NETWORKS[0])
    views = [second_inputs(index.arrays, found, inputs, alone.log_odds(inputs)) for found, inputs in views]
    return Ranker(alone, fitted(views, NETWORKS[1]))


def _network(inputs: Floats, right: np.ndarray, is_invented: np.ndarray, count: int, seed: int) -> Network:
    """Several small networks side by side as one, whose log-odds are the mean of theirs.

    They are told which examples are invented, so that they learn the odds of real ones. That input is then dropped.
    """
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    table = np.column_stack([inputs, is_invented]).astype(np.float32)
    weights = np.where(is_invented, INVENTED_WEIGHT, 1).astype(np.float32)
    settings = {"alpha": PENALTY, "batch_size": 256, "learning_rate_init": 0.003, "max_iter": EPOCHS}
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        networks = [
            MLPClassifier((UNITS,), random_state=seed + at, **settings).fit(table, right, sample_weight=weights)
            for at in range(count)
        ]
    return Network(
        np.hstack([network.coefs_[0][:-1] for network in networks]),
        np.concatenate([network.intercepts_[0] for network in networks]),
        np.concatenate([network.coefs_[1][:, 0] / count for network in networks]),
        np.mean([network.intercepts_[1] for network in networks], axis=0),
    )


def main() -> None:
    register, table = map(Path, sys.argv[1:])
    train(read_examples(table), build_index(read_register(register))).save(SHIPPED)


if __name__ == "__main__":
    main()
