"""The greatest entries in each row of a sparse matrix. Of equal ones, that in the first column counts as greater."""

import numpy as np

from kg.core.arrays import Floats, Ints, Sparse, ragged


def leading(matrix: Sparse, most: int) -> Sparse:
    """Up to `most` of each row's positive entries, stored from the greatest down."""
    matrix = matrix.sorted_indices()
    rows, kept = ragged(matrix).owners, np.flatnonzero(matrix.data > 0)
    # Positive floats are in the order of their bits, so one sort of integers does for row and value.
    bits = matrix.data[kept].astype(np.float32).view(np.int32)
    order = kept[np.argsort((rows[kept].astype(np.int64) << 32) - bits, kind="stable")]
    starts = np.searchsorted(rows[kept], np.arange(matrix.shape[0] + 1))
    order = order[np.arange(len(order)) - starts[rows[order]] < most]
    starts = np.append(0, np.cumsum(np.minimum(np.diff(starts), most)))
    return Sparse((matrix.data[order], matrix.indices[order], starts), shape=matrix.shape)


def greatest(matrix: Sparse) -> tuple[Ints, Floats]:
    """(rows,) each: the column and the value of the greatest entry, or -1 and 0 where none is positive."""
    best = leading(matrix, 1)
    at = np.where(np.diff(best.indptr), best.indptr[:-1], -1)
    return np.append(best.indices, -1)[at], np.append(best.data, 0)[at]
