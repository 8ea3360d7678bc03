"""Operations on sparse matrices of weights."""

import numpy as np

from kg.core.arrays import Floats, Ints, Ragged, Sparse, starts_of


def scaled(matrix: Sparse, rows: Floats | None = None, columns: Floats | None = None) -> Sparse:
    data = matrix.data.astype(np.float32)
    if rows is not None:
        data *= np.repeat(rows, np.diff(matrix.indptr))
    if columns is not None:
        data *= columns[matrix.indices]
    return Sparse((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def stochastic(matrix: Sparse) -> Sparse:
    """Rows that add up to 1. An empty row stays empty."""
    return scaled(matrix, rows=1 / np.maximum(matrix.sum(axis=1), 1e-30))


def rarity(holders: Floats | Ints, total: int) -> Floats:
    """Inverse document frequency, from near 0 for what all have to near 1 for what one has."""
    return (np.log((total + 1) / (holders + 0.5)) / np.log(total + 2)).astype(np.float32)


def column_of(values: Ints, width: int) -> Sparse:
    """(values, width): a 1 in each value's column, and none for -1."""
    return Ragged(starts_of((values >= 0).astype(np.int64)), values[values >= 0]).counts(width)
