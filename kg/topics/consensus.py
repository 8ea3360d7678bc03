"""One partition from many samples, and how sure each mention's place in it is."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from kg.core.arrays import Floats, Ints, distinct, renumbered
from kg.topics.state import Mentions


def overlap(first: Ints, second: Ints) -> Floats:
    """For each mention, the Dice coefficient of its two clusters."""
    _, cell, sizes = np.unique(first.astype(np.int64) << 32 | second, return_inverse=True, return_counts=True)
    return 2 * sizes[cell] / (np.bincount(first)[first] + np.bincount(second)[second])


def confidence(author: Ints, samples: Ints) -> Floats:
    """How well each mention's entity matches its author, on average over the samples."""
    total = np.zeros(len(author))
    for sample in samples:
        total += overlap(author, sample)
    return (total / len(samples)).astype(np.float32)


@dataclass(slots=True)
class _Cluster:
    atoms: list[int]
    size: int
    votes: Counter[tuple[int, int]]  # how many of its mentions each (sample, entity) has
    names: set[int]
    papers: set[int]  # only those with another mention of the block


def consensus(samples: Ints, mentions: Mentions, conflict: Callable[[int, int], bool], linkage: float) -> Ints:
    """Join mentions while their clusters' pairs share an entity in at least `linkage` of the samples.

    `samples` is (samples, mentions). Two mentions on one paper, or names that conflict, are never joined.
    """
    # Atoms are mentions that no sample and no rule can tell apart. Only pairs that some sample links are tried.
    atom = mentions.name
    for sample in samples:
        atom = renumbered(atom.astype(np.int64) << 32 | sample)
    _, example, sizes = np.unique(atom, return_index=True, return_counts=True)
    entities = samples[:, example]
    first, second = _links(entities, sizes)
    together = np.zeros(len(first))
    for entity in entities:
        together += entity[first] == entity[second]
    block = mentions.block[example[first]]
    order = np.lexsort((-together, block))
    order = order[together[order] >= linkage * len(samples)]

    papers: dict[int, set[int]] = {}
    for own, paper in zip(atom[mentions.crowded].tolist(), mentions.paper[mentions.crowded].tolist(), strict=True):
        papers.setdefault(own, set()).add(paper)

    def single(own: int) -> _Cluster:
        size = int(sizes[own])
        votes = Counter(dict.fromkeys(enumerate(entities[:, own].tolist()), size))
        return _Cluster([own], size, votes, {int(mentions.name[example[own]])}, papers.get(own, set()))

    label, clashes = np.arange(len(sizes), dtype=np.int32), cache(conflict)
    for links in np.split(order, np.flatnonzero(np.diff(block[order])) + 1):
        pairs = list(zip(first[links].tolist(), second[links].tolist(), strict=True))
        clusters = {own: single(own) for own in {own for pair in pairs for own in pair}}
        _join(clusters, pairs, clashes, linkage * len(samples))
        for own, cluster in clusters.items():
            label[own] = cluster.atoms[0]
    return renumbered(label[atom])


def _links(entities: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Pairs of atoms: in each sample's entities, every atom with the next smaller one."""
    links: Ints = np.empty(0, np.int64)
    for entity in entities:
        order = np.lexsort((-sizes, entity))
        same = entity[order[:-1]] == entity[order[1:]]
        links = distinct(np.concatenate([links, order[:-1][same] << 32 | order[1:][same]]))
    return links >> 32, links & 0xFFFFFFFF


def _join(
    clusters: dict[int, _Cluster], pairs: list[tuple[int, int]], conflict: Callable[[int, int], bool], least: float
) -> None:
    refused = set()
    for a, b in pairs:
        small, large = sorted((clusters[a], clusters[b]), key=lambda cluster: cluster.size)
        # A refusal stands until one side has doubled, which keeps the work near linear.
        case = small.atoms[0], large.atoms[0], small.size.bit_length(), large.size.bit_length()
        if small is large or case in refused:
            continue
        shared = sum(times * large.votes.get(vote, 0) for vote, times in small.votes.items())
        if (
            shared < least * small.size * large.size
            or not small.papers.isdisjoint(large.papers)
            or any(conflict(x, y) for x in small.names - large.names for y in large.names)
        ):
            refused.add(case)
            continue
        large.atoms += small.atoms
        large.size += small.size
        large.votes.update(small.votes)
        large.names |= small.names
        large.papers |= small.papers
        clusters.update(dict.fromkeys(small.atoms, large))
