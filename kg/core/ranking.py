"""The greatest entries in each row of a sparse matrix. Of equal ones, that in the first column counts as greater."""

import numpy as np

from kg.core.arrays import Floats, Ints, Ragged, Sparse, kernel, ragged


@kernel
def strongest(starts: Ints, values: Ints, strengths: Floats, most: int) -> tuple[Ints, Ints]:
    """Each row's values by falling strength, and at most `most` of them."""
    new_starts = np.zeros(len(starts), np.int64)
    for row in range(len(starts) - 1):
        new_starts[row + 1] = new_starts[row] + min(most, starts[row + 1] - starts[row])
    kept, best = np.empty(new_starts[-1], np.int32), np.empty(most, np.float64)
    for row in range(len(starts) - 1):
        base, size = new_starts[row], 0
        for at in range(starts[row], starts[row + 1]):
            if size == most and strengths[at] <= best[size - 1]:
                continue
            size = min(size + 1, most)
            slot = size - 1
            while slot > 0 and best[slot - 1] < strengths[at]:
                best[slot], kept[base + slot] = best[slot - 1], kept[base + slot - 1]
                slot -= 1
            best[slot], kept[base + slot] = strengths[at], values[at]
    return new_starts, kept


def leading(matrix: Sparse, most: int) -> Sparse:
    """Up to `most` of each row's positive entries, stored from the greatest down."""
    matrix = matrix.sorted_indices()
    positive = Ragged(ragged(matrix).starts, np.arange(matrix.nnz, dtype=np.int32)).where(matrix.data > 0)
    starts, order = strongest(*positive, matrix.data[positive.values].astype(np.float32, copy=False), most)
    return Sparse((matrix.data[order], matrix.indices[order], starts), shape=matrix.shape)


def greatest(matrix: Sparse) -> tuple[Ints, Floats]:
    """(rows,) each: the column and the value of the greatest entry, or -1 and 0 where none is positive."""
    best = leading(matrix, 1)
    at = np.where(np.diff(best.indptr), best.indptr[:-1], -1)
    return np.append(best.indices, -1)[at], np.append(best.data, 0)[at]
