"""What training takes and what it leaves, and how alike two papers are by each."""

from dataclasses import dataclass

import numpy as np

from kg.adversarial.clustering import Rules
from kg.adversarial.network import Network
from kg.adversarial.relations import covisits, paper_network
from kg.core.arrays import Floats

# The cosine of the generator's vectors that is enough by itself, where the discriminator is undecided.
THRESHOLD = 0.0045
# What the discriminator's cosine adds to a score, which links papers that no short walk does.
ALONE = 0.7


@dataclass(frozen=True)
class Inputs:
    network: Network
    rules: list[Rules]  # of each name
    content: Floats  # (papers, k) Doc2Vec, or without gensim the same as `topics`
    topics: Floats  # (papers, k) content vectors of the brief fit
    surroundings: Floats  # (papers, k) its relation vectors, from walks beyond the name's own network


@dataclass(frozen=True)
class Model:
    discriminator: Floats  # (papers, k) equation 3
    affinity: Floats  # (links,) the generator's g_p · g_t


def scores(model: Model, span: slice, weights: Floats) -> Floats:
    """(papers, papers) of one name by the whole model, given the generator's `paper_network`. 1 is the threshold."""
    judged = _cosines(model.discriminator[span])
    return _cosines(covisits(weights)) / THRESHOLD * np.exp(judged - 0.5) + ALONE * judged


def similarities(inputs: Inputs, model: Model, span: slice) -> dict[str, Floats]:
    """(papers, papers) cosines of one name, in each space of the paper's ablation."""
    return {
        "content": _cosines(inputs.content[span]),
        "relation": _cosines(covisits(paper_network(inputs.network, span))),
        "discriminator": _cosines(model.discriminator[span]),
        "generator": _cosines(covisits(paper_network(inputs.network, span, model.affinity))),
    }


def _cosines(vectors: Floats) -> Floats:
    return vectors @ vectors.T
