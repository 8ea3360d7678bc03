"""Array types, and the few operations on them that every model shares."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numba
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from kg.core import folders

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Sparse: TypeAlias = sparse.csr_array  # noqa: UP040 (a `type` alias cannot be called)


if TYPE_CHECKING:

    def kernel[Function: Callable[..., Any]](function: Function) -> Function: ...

else:
    folders.ensure_home()
    try:
        numba.njit(cache=True)(lambda: 0)
    except RuntimeError:  # numba can write neither beside the package nor in a home folder
        numba.config.CACHE_DIR = str(folders.temporary() / "numba")
    # Kernels release the interpreter lock, so that threads can use every core.
    kernel = numba.njit(cache=True, nogil=True, error_model="numpy")


class Ragged(NamedTuple):
    """Rows of unequal length: row `i` is `values[starts[i]:starts[i + 1]]`. Kernels take it as it is."""

    starts: Ints
    values: Ints

    @property
    def lengths(self) -> Ints:
        return np.diff(self.starts)

    @property
    def owners(self) -> Ints:
        """The row of each value."""
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.int32), self.lengths)

    def row(self, index: int) -> Ints:
        return self.values[self.starts[index] : self.starts[index + 1]]

    def take(self, rows: Ints) -> "Ragged":
        lengths = self.starts[rows + 1] - self.starts[rows]
        starts = starts_of(lengths)
        return Ragged(starts, _gathered(np.asarray(self.values), self.starts[rows].astype(np.int64), starts))

    def where(self, kept: Bools, values: Ints | None = None) -> "Ragged":
        """Only the marked values of each row, or those at their places in `values`."""
        return Ragged(starts_of(kept)[self.starts], (self.values if values is None else values)[kept])

    def beside(self, other: "Ragged") -> "Ragged":
        """Each row followed by the same row of another table."""
        starts = self.starts + other.starts
        return Ragged(starts, _beside(self.starts, self.values, other.starts, other.values, starts))

    def matrix(self, width: int) -> Sparse:
        """As `counts`, but a repeated value stays several entries. That is quicker, and the same in a product."""
        return Sparse((np.ones(len(self.values), np.float32), self.values, self.starts), (len(self.starts) - 1, width))

    def counts(self, width: int) -> Sparse:
        """(rows, width): how often each value stands in each row."""
        ones = np.ones(len(self.values), np.float32)
        matrix = Sparse((ones, self.values.copy(), self.starts.copy()), shape=(len(self.starts) - 1, width))
        matrix.sum_duplicates()
        return matrix


@kernel
def _gathered(source: Ints, sources: Ints, starts: Ints) -> Ints:
    values = np.empty(starts[-1], source.dtype)
    for row in range(len(sources)):
        for at in range(starts[row + 1] - starts[row]):
            values[starts[row] + at] = source[sources[row] + at]
    return values


@kernel
def _beside(left_starts: Ints, left: Ints, right_starts: Ints, right: Ints, starts: Ints) -> Ints:
    values = np.empty(starts[-1], np.int32)
    for row in range(len(starts) - 1):
        at = starts[row]
        for source in range(left_starts[row], left_starts[row + 1]):
            values[at], at = left[source], at + 1
        for source in range(right_starts[row], right_starts[row + 1]):
            values[at], at = right[source], at + 1
    return values


def stacked(tables: Sequence[Ragged]) -> Ragged:
    """The rows of several tables, one table after another."""
    lengths = np.concatenate([np.empty(0, np.int64), *(table.lengths for table in tables)])
    return Ragged(starts_of(lengths), np.concatenate([np.empty(0, np.int32), *(table.values for table in tables)]))


def single(values: Ints) -> Ragged:
    """A row for each value, which is empty where that is -1."""
    return Ragged(starts_of(values >= 0), values[values >= 0].astype(np.int32, copy=False))


def ragged(matrix: Sparse) -> Ragged:
    """The columns of each row's entries."""
    return Ragged(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False))


def one_each(values: Ints, width: int) -> Sparse:
    """(rows, width): a 1 in the column that each row's value names. A row whose value is -1 stays empty."""
    return single(values).counts(width)


def components(count: int, first: Ints, second: Ints) -> Ints:
    """(count,) the connected component of each node, given the two ends of every edge."""
    links = Sparse((np.ones(len(first), bool), (first, second)), shape=(count, count))
    return connected_components(links, directed=False)[1] if count else np.empty(0, np.int32)


def starts_of(lengths: Ints | Bools | Sequence[int]) -> Ints:
    starts = np.zeros(len(lengths) + 1, np.int64)
    starts[1:] = lengths
    return np.cumsum(starts, out=starts)


def grouped(labels: Ints, count: int | None = None) -> Ragged:
    """The positions that hold each label, in rising order."""
    sizes = np.bincount(labels, minlength=count or 0)
    return Ragged(starts_of(sizes), np.argsort(labels, kind="stable").astype(np.int32))


def distinct(values: Ints) -> Ints:
    """As `np.unique`, which hashes, and is many times slower than sorting where most values differ."""
    ordered = np.sort(values)
    return ordered[np.diff(ordered, prepend=ordered[:1] - 1) != 0]


def renumbered(labels: Ints) -> Ints:
    """The same partition, with labels that run from 0 without gaps."""
    if not len(labels) or labels.min() < 0 or labels.max() > 4 * len(labels):
        return np.unique(labels, return_inverse=True)[1].astype(np.int32)
    # Small labels need no sorting, which takes ten times their memory.
    used = np.zeros(labels.max() + 1, bool)
    used[labels] = True
    return (np.cumsum(used, dtype=np.int32) - 1)[labels]


def coded[Key: Hashable](keys: Iterable[Key]) -> tuple[Ints, list[Key]]:
    """Number keys by first appearance, and give the distinct keys too. An empty or absent key gets -1."""
    numbers: dict[Key, int] = {}
    codes = [numbers.setdefault(key, len(numbers)) if key else -1 for key in keys]
    return np.array(codes, np.int32), list(numbers)


def coded_rows[Key: Hashable](rows: Sequence[Sequence[Key]]) -> tuple[Ragged, list[Key]]:
    """As `coded`, for a row of keys each. No key may be empty."""
    codes, keys = coded(key for row in rows for key in row)
    return Ragged(starts_of([len(row) for row in rows]), codes), keys


def unit_length(vectors: Floats) -> Floats:
    """Each row scaled to length 1. A zero row stays zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return (vectors / np.maximum(lengths, 1e-12)[:, None]).astype(np.float32, copy=False)
