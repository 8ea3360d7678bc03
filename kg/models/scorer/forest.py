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
    scratch, leaf = np.empty(2 * len(table) * _ROWS_AT_ONCE, np.float32), np.empty(_ROWS_AT_ONCE, np.uint32)
    for start in range(0, len(total), _ROWS_AT_ONCE):
        rows = _lay_out(table, start, scratch)
        for tree in range(len(forest.test)):
            _walk(forest.test[tree], forest.threshold[tree], scratch, rows, leaf)
            value = forest.value[tree]
            for row in range(rows):
                total[start + row] += value[leaf[row]]
    return total


@kernel
def contributions(forest: Forest, table: Floats, kind: Ints, kinds: int) -> Floats:
    """(rows, kinds) for (features, rows): what the tests on each kind of feature moved the log-odds by (Saabas)."""
    on_path = np.zeros((len(forest.test), 2 * INNER + 1, kinds), np.float32)
    for tree in range(len(forest.test)):
        for node in range(1, 2 * INNER + 1):
            parent = (node - 1) // 2
            for each in range(kinds):
                on_path[tree, node, each] = on_path[tree, parent, each]
            on_path[tree, node, kind[forest.test[tree, parent] >> 1]] += (
                forest.value[tree, node] - forest.value[tree, parent]
            )
    moved = np.zeros((table.shape[1], kinds), np.float32)
    scratch, leaf = np.empty(2 * len(table) * _ROWS_AT_ONCE, np.float32), np.empty(_ROWS_AT_ONCE, np.uint32)
    for start in range(0, len(moved), _ROWS_AT_ONCE):
        rows = _lay_out(table, start, scratch)
        for tree in range(len(forest.test)):
            _walk(forest.test[tree], forest.threshold[tree], scratch, rows, leaf)
            for row in range(rows):
                for each in range(kinds):
                    moved[np.uint32(start + row), each] += on_path[tree, leaf[row], each]
    return moved


@kernel
def _lay_out(table: Floats, start: int, scratch: Floats) -> int:
    """Copies the next rows twice, with missing values as the least and as the greatest, and says how many."""
    rows = min(_ROWS_AT_ONCE, table.shape[1] - start)
    for feature in range(len(table)):
        for row in range(rows):
            x = table[feature, start + row]
            scratch[2 * feature * _ROWS_AT_ONCE + row] = -np.inf if np.isnan(x) else x
            scratch[(2 * feature + 1) * _ROWS_AT_ONCE + row] = np.inf if np.isnan(x) else x
    return rows


@kernel
def _walk(test: Ints, threshold: Floats, scratch: Floats, rows: int, node: Ints) -> None:
    """Takes all rows down one tree together, a level at a time."""
    node[:] = 0
    for _ in range(DEPTH):
        for row in range(rows):
            at = node[row]
            node[row] = 2 * at + 1 + (scratch[np.uint32(test[at] * _ROWS_AT_ONCE + row)] > threshold[at])
