"""The words that the sampler reads of each paper."""

import numpy as np

from kg.core.arrays import Bools, Ints, Ragged
from kg.corpus.network import Corpus
from kg.topics.primitives import sweep

# No term counts as common before it has come so often.
ENOUGH = 100


def joined(first: Ragged, second: Ragged) -> Ragged:
    """Each row of the first, followed by that of the second."""
    from_first = np.repeat(
        np.tile([True, False], len(first.lengths)), np.stack([first.lengths, second.lengths], 1).ravel()
    )
    values = np.empty(len(from_first), np.int32)
    values[from_first], values[~from_first] = first.values, second.values
    return Ragged(first.starts + second.starts, values)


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


def all_terms(corpus: Corpus) -> Ragged:
    """Each paper's title, keywords and abstract. Keywords are numbered after the corpus's words."""
    keywords = Ragged(corpus.paper_fields.starts, corpus.paper_fields.values + len(corpus.words))
    return joined(joined(corpus.title_words, keywords), corpus.abstract_words)


def texts_of(corpus: Corpus, most: int | None, common: float, *, distinct: bool) -> Ragged:
    """Each paper's first terms, leaving out those that come only once or are over the `common` share of all."""
    terms = all_terms(corpus)
    frequency = np.bincount(terms.values, minlength=1)
    wanted = (frequency > 1) & (frequency <= max(common * len(terms.values), ENOUGH))
    return selected(terms, wanted, most or len(terms.values), distinct=distinct)
