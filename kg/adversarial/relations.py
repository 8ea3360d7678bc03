"""Relation vectors. node2vec estimates from sampled walks which papers are visited together; here that is exact."""

import numpy as np

from kg.adversarial.network import Network
from kg.core.arrays import Floats, Ints, kernel, unit_length


def paper_network(network: Network, span: slice, affinity: Floats | None = None) -> Floats:
    """(papers, papers) of one name: the numerator of equation 8, each term weighted as a walk would take it.

    `affinity` is the generator's g_p · g_t for each link. Without it, a row is proportional to the chances of a walk
    that goes from a paper to an entity, and on to a paper.
    """
    links = network.links
    starts = links.indptr[span.start : span.stop + 1]
    own = slice(starts[0], starts[-1])
    affinity = np.ones(own.stop - own.start, np.float32) if affinity is None else affinity[own]
    return _paper_network(starts - starts[0], links.indices[own], links.data[own], affinity, network.private[span])


@kernel
def _paper_network(starts: Ints, entity: Ints, weight: Floats, affinity: Floats, private: Floats) -> Floats:
    result = np.diag(private)
    paper = np.repeat(np.arange(len(private)), np.diff(starts))
    order = np.argsort(entity, kind="mergesort")
    first = 0
    while first < len(order):
        last, total = first, 0.0
        while last < len(order) and entity[order[last]] == entity[order[first]]:
            total += weight[order[last]]
            last += 1
        for at in range(first, last):
            i = order[at]
            result[paper[i], paper[i]] += weight[i] * weight[i] / total
            for j in order[at + 1 : last]:
                term = weight[i] * weight[j] / total * np.exp(min(affinity[i] * affinity[j] - 1, 3.0))
                result[paper[i], paper[j]] += term
                result[paper[j], paper[i]] += term
        first = last
    return result


def covisits(weights: Floats) -> Floats:
    """(papers, papers): for each paper, how often a walk of two steps from it visits each, scaled to length 1."""
    step = weights / weights.sum(axis=1, keepdims=True)
    return unit_length(step + step @ step)
