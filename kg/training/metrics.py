"""Pairwise and B-cubed precision, recall and F1."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from statistics import fmean
from typing import NamedTuple

import numpy as np

from kg.core.arrays import Bools, Ints
from kg.core.errors import BylineError

TOP = 100


class Scores(NamedTuple):
    """Percentages. Pairwise figures are means over name groups, and B-cubed figures means over mentions."""

    pairwise_p: float
    pairwise_r: float
    pairwise_f1: float
    b3_p: float
    b3_r: float
    b3_f1: float
    # Of the 100 people with most mentions, those of whom one author holds 90%, and who are 90% of that author.
    top_right: float


def score(people: Iterable[Hashable], authors: Iterable[Hashable], groups: Iterable[Hashable]) -> Scores:
    """Compare, for each labelled mention, its true person with the author found. Groups with no pair are left out."""
    by_group: defaultdict[Hashable, list[tuple[Hashable, Hashable]]] = defaultdict(list)
    for person, author, group in zip(people, authors, groups, strict=True):
        by_group[group].append((person, author))
    if not by_group:
        raise BylineError("There is no labelled mention to score.")
    pairwise = []
    for rows in by_group.values():
        both, true, found = (sum(n * (n - 1) // 2 for n in sizes.values()) for sizes in _sizes(rows))
        if true or found:
            pairwise.append(_with_f1(both / found if found else 1.0, both / true if true else 1.0))
    rows = [row for group in by_group.values() for row in group]
    cell, of_person, of_author = _sizes(rows)
    precision = fmean(cell[row] / of_author[row[1]] for row in rows)
    recall = fmean(cell[row] / of_person[row[0]] for row in rows)
    means = [fmean(column) for column in zip(*pairwise, strict=True)] or [1.0] * 3
    right = {
        person for person, author in rows if cell[person, author] >= 0.9 * max(of_person[person], of_author[author])
    }
    top = fmean(person in right for person in sorted(of_person, key=lambda p: (-of_person[p], str(p)))[:TOP])
    return Scores(*(round(100 * value, 2) for value in (*means, *_with_f1(precision, recall), top)))


def _sizes(rows: list[tuple[Hashable, Hashable]]) -> tuple[Counter[Hashable], ...]:
    return Counter(rows), Counter(person for person, _ in rows), Counter(author for _, author in rows)


def _with_f1(precision: float, recall: float) -> tuple[float, float, float]:
    return precision, recall, 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def rightly_placed(person: Ints, author: Ints, merges_count: bool = True) -> Bools:
    """Whether a labelled mention's author holds most of its person, and is mostly that person. A tie is enough."""
    _, cell, sizes = np.unique(np.stack([person, author]), axis=1, return_inverse=True, return_counts=True)
    right = np.ones(len(person), bool)
    for side in (person, author) if merges_count else (person,):
        largest = np.zeros(side.max(initial=0) + 1, sizes.dtype)
        np.maximum.at(largest, side, sizes[cell])
        right &= sizes[cell] == largest[side]
    return right
