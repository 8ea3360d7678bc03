"""The generator's spanning trees, and its walks on them."""

from typing import NamedTuple

import numpy as np

from kg.core.arrays import Floats, Ints, Sparse, kernel


class Trees(NamedTuple):
    """A forest over papers, with each edge in both directions. Paper `p` leaves by edges `starts[p]:starts[p + 1]`."""

    starts: Ints
    source: Ints  # (edges,) rising
    target: Ints  # (edges,)


class Walks(NamedTuple):
    """The papers that walks selected, in the order of their steps."""

    root: Ints  # (selected,) where the walk began
    edge: Ints  # (selected,) the edge that reached the paper
    first: Ints  # (selected,) the place in these arrays of the walk's first step


@kernel
def spanning_tree(weights: Floats) -> Ints:
    """Each paper's parent in a maximum spanning forest, or -1. Symmetric weights give every root the same tree."""
    count = len(weights)
    parent, best, inside = np.full(count, -1, np.int64), np.zeros(count), np.zeros(count, np.bool_)
    paper = 0
    for _ in range(count):
        inside[paper] = True
        following = -1
        for other in range(count):
            if not inside[other]:
                if weights[paper, other] > best[other]:
                    best[other], parent[other] = weights[paper, other], paper
                if following < 0 or best[other] > best[following]:
                    following = other
        paper = following
    return parent


def trees_of(parent: Ints) -> Trees:
    children = np.flatnonzero(parent >= 0)
    ends = (np.append(children, parent[children]), np.append(parent[children], children))
    edges = Sparse((np.ones(2 * len(children), bool), ends), shape=(len(parent), len(parent)))
    source = np.repeat(np.arange(len(parent)), np.diff(edges.indptr))
    return Trees(edges.indptr.astype(np.int64), source, edges.indices.astype(np.int64))


def walk(trees: Trees, probability: Floats, roots: Ints, random: np.random.Generator) -> Walks:
    """Walk from each root, by the edges' probabilities, until a step would revisit a paper."""
    passed = np.cumsum(probability, dtype=np.float64)
    walker = np.flatnonzero(np.diff(trees.starts)[roots] > 0)
    here, before = roots[walker], np.full(len(walker), -1)
    walkers, edges = [walker[:0]], [walker[:0]]
    while len(walker):
        low, high = trees.starts[here], trees.starts[here + 1] - 1
        drawn = passed[high] - random.random(len(here))
        edge = np.clip(np.searchsorted(passed, drawn), low, high)
        # In a tree, the only visited paper within reach is the last one.
        going = trees.target[edge] != before
        walker, before, here = walker[going], here[going], trees.target[edge[going]]
        walkers.append(walker)
        edges.append(edge[going])
    order = np.argsort(walker := np.concatenate(walkers), kind="stable")
    walker = walker[order]
    return Walks(roots[walker], np.concatenate(edges)[order], np.searchsorted(walker, walker))
