"""The words that the sampler reads of each paper."""

from functools import partial, reduce

import numpy as np

from kg.core.arrays import Bools, Ints, Ragged
from kg.corpus.network import Corpus
from kg.topics.primitives import sweep

# No term counts as common before it has come so often.
ENOUGH = 100


def first_of(rows: Ragged, most: int) -> Ragged:
    return selected(rows, np.ones(rows.values.max(initial=0) + 1, bool), most, distinct=False)


def selected(rows: Ragged, wanted: Bools, most: int, *, distinct: bool) -> Ragged:
    """The first values of each row that are `wanted`, and with `distinct` without repeats."""
    starts, values = np.zeros_like(rows.starts), np.empty(np.minimum(rows.lengths, most).sum(), np.int32)
    _select(rows, wanted, most, distinct, np.full(len(wanted), -1, np.int32), Ragged(starts, values))
    return Ragged(starts, values[: starts[-1]])


@sweep
def _select(rows: Ragged, wanted: Bools, most: int, distinct: bool, last_row: Ints, result: Ragged) -> None:
    size = 0
    for row in range(len(rows.starts) - 1):
        for value in rows.values[rows.starts[row] : rows.starts[row + 1]]:
            if size - result.starts[row] == most:
                break
            if wanted[value] and not (distinct and last_row[value] == row):
                last_row[value], result.values[size] = row, value
                size += 1
        result.starts[row + 1] = size


@sweep
def _count(values: Ints, frequency: Ints) -> None:
    """`np.bincount` would first copy the values to twice their size."""
    for value in values:
        frequency[value] += 1


def texts_of(corpus: Corpus, most: int | None, common: float, *, distinct: bool) -> Ragged:
    """Each paper's first terms, leaving out those that come only once or are over the `common` share of all.

    They come from its title, keywords and abstract. Keywords are numbered after the corpus's words.
    """
    keywords = Ragged(corpus.paper_fields.starts, corpus.paper_fields.values + len(corpus.words))
    parts = corpus.title_words, keywords, corpus.abstract_words
    frequency = np.zeros(len(corpus.words) + len(corpus.fields) + 1, np.int64)
    for part in parts:
        _count(part.values, frequency)
    wanted = (frequency > 1) & (frequency <= max(common * frequency.sum(), ENOUGH))
    first = partial(selected, wanted=wanted, most=most or int(frequency.sum()), distinct=distinct)
    return first(reduce(Ragged.beside, map(first, parts)))
