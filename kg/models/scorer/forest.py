"""Boosted trees as plain arrays, and the kernels that run them."""

from typing import NamedTuple

import numpy as np

from kg.core.arrays import Floats, Ints, kernel

DEPTH = 6
INNER = 2**DEPTH - 1
_ROWS_AT_ONCE = 128


class Forest(NamedTuple):
    """Full binary trees, so that a walk has no branch. Node `n` has the children `2n + 1` and `2n + 2`."""

    # (trees, INNER) twice the feature, plus one where a missing value goes right.
    test: Ints
    threshold: Floats  # (trees, INNER) larger values go right
    value: Floats  # (trees, 2 * INNER + 1) the mean log-odds under each node


@kernel
def log_odds(forest: Forest, table: Floats) -> Floats:
    """(rows,) for a table of (features, rows)."""
    total = np.zeros(table.shape[1], np.float32)
    scratch = np.empty(2 * len(table) * _ROWS_AT_ONCE, np.float32)
    node = np.empty(_ROWS_AT_ONCE, np.uint32)
    for start in range(0, len(total), _ROWS_AT_ONCE):
        rows = min(_ROWS_AT_ONCE, len(total) - start)
        for feature in range(len(table)):
            for row in range(rows):
                x = table[feature, start + row]
                scratch[2 * feature * _ROWS_AT_ONCE + row] = -np.inf if np.isnan(x) else x
                scratch[(2 * feature + 1) * _ROWS_AT_ONCE + row] = np.inf if np.isnan(x) else x
        for tree in range(len(forest.test)):
            test, threshold, value = forest.test[tree], forest.threshold[tree], forest.value[tree]
            node[:] = 0
            for _ in range(DEPTH):
                for row in range(rows):
                    at = node[row]
                    node[row] = 2 * at + 1 + (scratch[np.uint32(test[at] * _ROWS_AT_ONCE + row)] > threshold[at])
            for row in range(rows):
                total[start + row] += value[node[row]]
    return total


@kernel
def contributions(forest: Forest, rows: Floats, kind: Ints, kinds: int) -> Floats:
    """(rows, kinds) for (rows, features): what the tests on each kind of feature moved the log-odds by (Saabas)."""
    moved = np.zeros((len(rows), kinds), np.float32)
    node = np.empty(_ROWS_AT_ONCE, np.uint32)
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        for tree in range(len(forest.test)):
            node[:] = 0
            for _ in range(DEPTH):
                for row in range(start, min(start + _ROWS_AT_ONCE, len(rows))):
                    at = node[row - start]
                    test = forest.test[tree, at]
                    x = rows[row, test >> 1]
                    child = 2 * at + 1 + ((x > forest.threshold[tree, at]) | (np.isnan(x) & (test & 1 == 1)))
                    moved[row, kind[test >> 1]] += forest.value[tree, child] - forest.value[tree, at]
                    node[row - start] = child
    return moved
