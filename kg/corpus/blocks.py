"""Blocks: the sets of mentions that are compared, because their names or identifiers could be one person's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kg.core.arrays import (
    Bools,
    Ints,
    Ragged,
    Sparse,
    coded,
    grouped,
    kernel,
    ragged,
    renumbered,
)
from kg.corpus.network import Corpus
from kg.text.names.alignment import Edit
from kg.text.names.parsing import Name
from kg.text.names.relations import Relation, relation


class NameRelations(NamedTuple):
    """Which names of a corpus relate, in a form that kernels take. See `find` and `conflict`."""

    starts: Ints  # (names + 1,) each name's stretch of `others`
    others: Ints  # its related names, itself among them, rising
    kinds: Ints  # (len(others), 3) the `Relation`: family, given and middle
    edits: Ints  # (len(others), len(Edit)) what turns the one name into the other
    near: Ragged  # for each name, rising, those that do not relate to it and might be its bearer's all the same
    family: Ints  # (names,) equal for equal family names
    inner: Ints  # (names,) equal where the last but one of three or more words is, and else -1
    given: Ints  # (names,) equal for equal first given names, and -1 for an initial


class NamePairs(NamedTuple):
    """The pairs of distinct names within blocks that are compared."""

    related: Ints  # (pairs, 2) names
    relation: Ints  # (pairs, 3 + len(Edit)) each pair's `Relation`, as in `NameRelations`
    near: Ints  # (pairs, 2) see `NameRelations.near`


@dataclass(frozen=True)
class Blocks:
    of_name: Ints  # (names,)
    block: Ints  # (mentions,)
    members: Ragged  # each block's mentions, rising
    pairs: NamePairs
    relations: NameRelations

    def __len__(self) -> int:
        return len(self.members.starts) - 1

    def holding(self, mentions: Bools) -> Bools:
        """(blocks,) whether a block has any of the marked mentions."""
        return np.bincount(self.block[mentions], minlength=len(self)) > 0


@kernel
def find(relations: NameRelations, a: int, b: int) -> int:
    """The row of `relations.kinds` for two names, or -1 if they do not relate."""
    return place_of(relations.starts, relations.others, a, b)


@kernel
def place_of(starts: Ints, values: Ints, row: int, value: int) -> int:
    """Where a rising row has a value, or -1."""
    low, high = starts[row], starts[row + 1]
    while low < high:
        middle = (low + high) // 2
        if values[middle] < value:
            low = middle + 1
        else:
            high = middle
    return low if low < starts[row + 1] and values[low] == value else -1


@kernel
def conflict(relations: NameRelations, a: int, b: int) -> bool:
    """Whether two names cannot be one person's even by way of a third.

    `Haizhen Lu` and `Haifeng Lu` conflict, in spite of `H. Lu`. `Ana Soto` and `Ana Vidal` do not relate, but neither
    do they conflict, so `Ana Soto Vidal` may join them.
    """
    if a == b or find(relations, a, b) >= 0:
        return False
    given_a, given_b = relations.given[a], relations.given[b]
    shares_a_part = relations.family[a] == relations.family[b] or relations.inner[a] == relations.inner[b] >= 0
    return shares_a_part or (given_a >= 0 and given_b >= 0 and given_a != given_b)


@kernel
def conflicts(relations: NameRelations, first: Ints, second: Ints) -> Bools:
    """`conflict` for pairs of names."""
    result = np.empty(len(first), np.bool_)
    for i in range(len(first)):
        result[i] = conflict(relations, first[i], second[i])
    return result


def assemble(corpus: Corpus, of_name: Ints, pairs: NamePairs) -> Blocks:
    """The blocks of a corpus, given each name's block and the pairs of names."""
    of_name = renumbered(of_name)
    block = of_name[corpus.name]
    return Blocks(of_name, block, grouped(block), pairs, _relations(corpus, pairs))


def as_rows(relations: Sequence[Relation | None]) -> Ints:
    """The rows of `NamePairs.relation`."""
    kind, kinds = coded(relations)
    return np.array([[*each[:3], *each.edits] for each in kinds if each], np.int8).reshape(-1, 3 + len(Edit))[kind]


def _relations(corpus: Corpus, pairs: NamePairs) -> NameRelations:
    names, own, (first, second) = corpus.names, np.arange(len(corpus.names), dtype=np.int32), pairs.related.T
    given, givens = coded((name.given,) for name in names)
    # How a name relates to itself depends only on which of its given names are spelled out.
    shape, shapes = coded((tuple([len(word) > 1 for word in words[:4]]),) for (words,) in givens)
    examples = [
        Name(tuple(x * (1 + 4 * full) for x, full in zip("bcdf", each, strict=False)), ("roe",)) for (each,) in shapes
    ]
    to_itself = as_rows([relation(name, name) for name in examples])[shape[given]]
    rows, others = np.concatenate([first, second, own]), np.concatenate([second, first, own])
    order = np.lexsort((others, rows))
    table = np.concatenate([pairs.relation, pairs.relation, to_itself])[order]
    near = pairs.near.ravel(), pairs.near[:, ::-1].ravel()
    return NameRelations(
        starts=grouped(rows, len(own)).starts,
        others=others[order].astype(np.int32),
        kinds=table[:, :3].copy(),
        edits=table[:, 3:].copy(),
        near=ragged(Sparse((np.ones(pairs.near.size, bool), near), shape=(len(own), len(own)))),
        family=corpus.name_parts.family,
        inner=coded(map(_inner, names))[0],
        given=coded(words[0] if words and len(words[0]) > 1 else "" for (words,) in givens)[0][given],
    )


def _inner(name: Name) -> str:
    if len(name.given) + len(name.family) < 3:
        return ""
    words = name.given + name.surnames
    return words[-2] if len(words) > 2 and len(words[-2]) > 3 else ""
