"""Blocks: the sets of mentions that are compared, because their names or identifiers could be one person's."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from kg.core.arrays import Bools, Floats, Ints, Ragged, Sparse, coded, components, grouped, kernel, renumbered
from kg.corpus.network import Corpus
from kg.text.names.candidates import related
from kg.text.names.relations import Family, Given, Middle, Relation

# Two blocks that both have more mentions than this are not joined by a loose likeness of names.
LARGE_BLOCK = 400
# In a larger team, a common co-author says nothing about two names.
LARGE_TEAM = 50
# A family name borne with at most so many given names is rare.
RARE_FAMILY = 6


class NameRelations(NamedTuple):
    """Which names of a corpus relate, in a form that kernels take. See `find` and `conflict`."""

    starts: Ints  # (names + 1,) each name's stretch of `others`
    others: Ints  # its related names, itself among them, rising
    kinds: Ints  # (len(others), 3) the `Relation`: family, given and middle
    family: Ints  # (names,) equal for equal family names
    given: Ints  # (names,) equal for equal first given names, and -1 for an initial


@dataclass(frozen=True)
class Blocks:
    block: Ints  # (mentions,)
    members: Ragged  # each block's mentions, rising
    relations: NameRelations

    def __len__(self) -> int:
        return len(self.members.starts) - 1

    def holding(self, mentions: Bools) -> Bools:
        """(blocks,) whether a block has any of the marked mentions."""
        return np.bincount(self.block[mentions], minlength=len(self)) > 0


@kernel
def find(relations: NameRelations, a: int, b: int) -> int:
    """The row of `relations.kinds` for two names, or -1 if they do not relate."""
    low, high = relations.starts[a], relations.starts[a + 1]
    while low < high:
        middle = (low + high) // 2
        if relations.others[middle] < b:
            low = middle + 1
        else:
            high = middle
    return low if low < relations.starts[a + 1] and relations.others[low] == b else -1


@kernel
def conflict(relations: NameRelations, a: int, b: int) -> bool:
    """Whether two names cannot be one person's even by way of a third.

    `Haizhen Lu` and `Haifeng Lu` conflict, in spite of `H. Lu`. `Ana Soto` and `Ana Vidal` do not relate, but neither
    do they conflict, so `Ana Soto Vidal` may join them.
    """
    if a == b or find(relations, a, b) >= 0:
        return False
    given_a, given_b = relations.given[a], relations.given[b]
    return relations.family[a] == relations.family[b] or (given_a >= 0 and given_b >= 0 and given_a != given_b)


@kernel
def conflicts(relations: NameRelations, first: Ints, second: Ints) -> Bools:
    """`conflict` for pairs of names."""
    result = np.empty(len(first), np.bool_)
    for i in range(len(first)):
        result[i] = conflict(relations, first[i], second[i])
    return result


def build(corpus: Corpus) -> Blocks:
    count = len(corpus.names)
    found = [(a, b, *relation, relation.is_close) for a, b, relation in related(corpus.names)]
    pairs = np.array(found, np.int32).reshape(-1, 6)
    family = coded("".join(name.surnames) for name in corpus.names)[0]
    given = coded(name.given[0] if name.given and len(name.given[0]) > 1 else "" for name in corpus.names)[0]

    close = pairs[:, 5] > 0
    component = components(count, pairs[close, 0], pairs[close, 1])
    loose = pairs[~close]
    support = _support(corpus, loose, family)
    component = _joined(component, np.bincount(corpus.name, minlength=count), loose[:, :2], support)
    block = component[corpus.name]
    for identifier in (corpus.orcid, corpus.email):
        bearers = np.flatnonzero(identifier >= 0)
        first = np.empty(identifier.max(initial=0) + 1, np.int32)
        first[identifier[bearers]] = block[bearers]
        block = components(count, block[bearers], first[identifier[bearers]])[block]
    block = renumbered(block)
    return Blocks(block, grouped(block), _relations(corpus, pairs, family, given))


def _support(corpus: Corpus, pairs: Ints, family: Ints) -> Floats:
    """How much speaks for comparing loosely related names: common co-authors, or both being rare. 0 is nothing."""
    small = corpus.paper_mentions.lengths[corpus.paper] <= LARGE_TEAM
    shape = (len(corpus.names), corpus.papers)
    wrote = Sparse((np.ones(small.sum(), np.float32), (corpus.name[small], corpus.paper[small])), shape=shape)
    names, rows = np.unique(pairs[:, :2], return_inverse=True)
    coauthors = (wrote[names] @ wrote.T).sign()
    rows = rows.reshape(-1, 2)
    shared = np.zeros(len(pairs))
    for at in range(0, len(pairs), 20_000):
        some = rows[at : at + 20_000]
        shared[at : at + 20_000] = (coauthors[some[:, 0]] * coauthors[some[:, 1]]).sum(axis=1)
    bearers = np.bincount(family)[family]
    rare = np.minimum(bearers[pairs[:, 0]], bearers[pairs[:, 1]]) <= RARE_FAMILY
    return shared + 0.5 * (rare & (pairs[:, 3] >= Given.SHORT) | rare & (pairs[:, 2] >= Family.SPELLING))


def _joined(component: Ints, mentions: Ints, pairs: Ints, support: Floats) -> Ints:
    """Join components along supported pairs of names, the best first, without chaining large ones together."""
    sizes = np.bincount(component, mentions).tolist()
    order = np.argsort(-support, kind="stable")[: np.count_nonzero(support)]
    ends = component[pairs[order]]
    sets = DisjointSet(np.unique(ends).tolist())
    for a, b in ends.tolist():
        a, b = sets[a], sets[b]
        if (
            a != b
            and min(sizes[a], sizes[b]) <= LARGE_BLOCK
            and (min(sizes[a], sizes[b]) <= 10 or sizes[a] + sizes[b] <= 2 * LARGE_BLOCK)
        ):
            sets.merge(a, b)
            sizes[sets[a]] = sizes[a] + sizes[b]
    root = np.arange(len(sizes), dtype=np.int32)
    root[list(sets)] = [sets[member] for member in sets]
    return root[component]


def _relations(corpus: Corpus, pairs: Ints, family: Ints, given: Ints) -> NameRelations:
    own = np.arange(len(corpus.names), dtype=np.int32)
    own_kinds = [
        Relation(
            Family.EQUAL,
            Given.EQUAL if name.is_spelled_out else Given.INITIALS,
            Middle.AGREE if len(name.given) > 1 else Middle.NONE,
        )
        for name in corpus.names
    ]
    rows, others = np.concatenate([pairs[:, 0], pairs[:, 1], own]), np.concatenate([pairs[:, 1], pairs[:, 0], own])
    kinds = np.concatenate([pairs[:, 2:5], pairs[:, 2:5], np.array(own_kinds).reshape(-1, 3)]).astype(np.int8)
    order = np.lexsort((others, rows))
    return NameRelations(grouped(rows, len(own)).starts, others[order], kinds[order], family, given)
