"""Fitting a forest with LightGBM, which is needed for nothing else."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from kg.core.arrays import Floats
from kg.models.evidence.features import Feature
from kg.models.scorer.forest import DEPTH, INNER, Forest

_LARGEST = 1e30


class Examples(NamedTuple):
    rows: Floats  # (examples, features)
    target: Floats  # (examples,) between 0 and 1
    weight: Floats  # (examples,)


def boost(
    examples: Examples,
    features: Sequence[Feature],
    trees: int,
    rate: float,
    seed: int,
    leaves: int = 32,
    free: bool = False,
) -> Forest:
    """Monotone trees, or `free` ones, which are held back by cutting at random thresholds instead."""
    import lightgbm

    settings = {
        "objective": "cross_entropy",
        "learning_rate": rate,
        "max_depth": DEPTH,
        "num_leaves": leaves,
        "min_data_in_leaf": min(100, max(2, len(examples.target) // 50)),
        "lambda_l2": 20,
        "feature_fraction_bynode": 0.4,
        "max_bin": 63,
        "monotone_constraints": [0 if free else feature.direction for feature in features],
        "extra_trees": free,
        "monotone_constraints_method": "intermediate",
        "seed": seed,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbosity": -1,
    }
    data = lightgbm.Dataset(examples.rows, examples.target, weight=examples.weight / examples.weight.mean())
    return flattened(lightgbm.train(settings, data, trees).dump_model()["tree_info"])


def averaged(*forests: Forest) -> Forest:
    whole = Forest(*map(np.concatenate, zip(*forests, strict=True)))
    return whole._replace(value=whole.value / np.float32(len(forests)))


def flattened(trees: list[dict[str, Any]]) -> Forest:
    """LightGBM's trees as full ones: below a leaf, every node repeats its value."""
    shape = len(trees), INNER
    forest = Forest(
        np.zeros(shape, np.int32), np.zeros(shape, np.float32), np.zeros((len(trees), 2 * INNER + 1), np.float32)
    )

    def fill(tree: int, at: int, node: dict[str, Any]) -> None:
        forest.value[tree, at] = node["leaf_value"] if "leaf_value" in node else node["internal_value"]
        if at >= INNER:
            return
        if "threshold" in node:
            # A feature that was never missing in training counts as zero when it is.
            missing_right = not node["default_left"] if node["missing_type"] == "NaN" else node["threshold"] < 0
            forest.test[tree, at] = 2 * node["split_feature"] + missing_right
            forest.threshold[tree, at] = np.clip(node["threshold"], -_LARGEST, _LARGEST)
        fill(tree, 2 * at + 1, node.get("left_child", node))
        fill(tree, 2 * at + 2, node.get("right_child", node))

    for number, tree in enumerate(trees):
        fill(number, 0, tree["tree_structure"])
    return forest
