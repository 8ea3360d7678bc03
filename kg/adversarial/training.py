"""Algorithm 1, for many names at once."""

from typing import NamedTuple

import numpy as np
import torch

from kg.adversarial import clustering
from kg.adversarial.discriminator import Discriminator, logits, value
from kg.adversarial.generator import Generator, policy_value
from kg.adversarial.layers import initial
from kg.adversarial.model import Inputs, Model, scores
from kg.adversarial.relations import paper_network
from kg.adversarial.walks import Trees, spanning_tree, trees_of, walk
from kg.core.arrays import Floats, Ints, Ragged, grouped, unit_length

ROUNDS = 3
G_SIZE, G_STEPS, G_RATE = 32, 2, 0.005
WALKS = 4  # from each paper, in each G-step
D_HIDDEN, D_SIZE, D_EPOCHS, D_RATE = 192, 64, 8, 0.002
PAIRS_AT_ONCE = 256
RANDOM_NEGATIVES, GENERATED_NEGATIVES = 4, 2  # for each positive
# Papers that stay apart even at this score are believed to be by different people.
LOOSE = 0.5


class Beliefs(NamedTuple):
    """The state of one round. Clusters are numbered across the batch."""

    trees: Trees
    sure: Ints  # (papers,) each paper's top-relevant papers are those of its sure cluster
    loose: Ints  # (papers,)


def train(
    inputs: Inputs, device: torch.device, random: np.random.Generator, rounds: int = ROUNDS, generated: bool = True
) -> Model:
    """The last two arguments are for ablations: without `generated`, all the discriminator's negatives are random."""
    features = np.hstack([inputs.content, inputs.topics, inputs.surroundings])
    discriminator = Discriminator(initial((features.shape[1], D_HIDDEN, D_SIZE), random), D_RATE, device)
    vectors = _vectors(discriminator, features)
    generator = Generator(inputs.network, unit_length(vectors[:, :G_SIZE]), G_RATE, device)
    model = Model(vectors, generator.affinity())
    for _ in range(rounds):
        beliefs = survey(inputs, model)
        selected = np.hstack([g_step(generator, beliefs.trees, model.discriminator, random) for _ in range(G_STEPS)])
        # Most papers that the generator reaches are by the same person. As negatives they would tear people apart.
        negatives = selected[:, (beliefs.loose[selected[0]] != beliefs.loose[selected[1]]) & generated]
        d_steps(discriminator, features, beliefs, np.hstack([negatives, negatives[::-1]]), random)
        model = Model(_vectors(discriminator, features), generator.affinity())
    return model


def survey(inputs: Inputs, model: Model) -> Beliefs:
    parent, sure, loose = np.empty((3, inputs.network.papers), np.int64)
    for span, rules in zip(inputs.network.spans(), inputs.rules, strict=True):
        weights = paper_network(inputs.network, span, model.affinity)
        tree = spanning_tree(weights)
        parent[span] = np.where(tree < 0, -1, span.start + tree)
        merges = clustering.dendrogram(scores(model, span, weights), rules)
        sure[span], loose[span] = (span.start + clustering.cut(merges, at) for at in (clustering.SURE, LOOSE))
    return Beliefs(trees_of(parent), sure, loose)


def g_step(generator: Generator, trees: Trees, judged: Floats, random: np.random.Generator) -> Ints:
    """Walk, and learn from the discriminator's vectors. Gives (2, selected): each root and a paper selected for it."""
    log_probabilities = generator.log_probabilities(trees)
    roots = np.tile(np.arange(len(judged)), WALKS)
    walks = walk(trees, log_probabilities.detach().exp().cpu().numpy(), roots, random)
    selected = np.stack([walks.root, trees.target[walks.edge]])
    if len(walks.root):
        verdicts = logits(*torch.as_tensor(judged[selected], device=generator.device))
        generator.optimiser.step(-policy_value(generator.log_paths(log_probabilities, walks), verdicts))
    return selected


def d_steps(
    discriminator: Discriminator, features: Floats, beliefs: Beliefs, negatives: Ints, random: np.random.Generator
) -> None:
    """Self-training. What the generator found for one paper of a sure cluster is a negative for all of them."""
    count, sure = len(features), beliefs.sure
    members, found = grouped(sure, count), grouped(sure[negatives[0]], count)
    candidates = np.flatnonzero(members.lengths[sure] > 1)
    for _ in range(-(-D_EPOCHS * len(candidates) // PAIRS_AT_ONCE)):
        papers = random.choice(candidates, PAIRS_AT_ONCE)
        own, others = sure[papers], random.integers(count, size=PAIRS_AT_ONCE)
        has = found.starts[own + 1] > found.starts[own]
        others[has] = _drawn(members, sure[negatives[1, _drawn(found, own[has], random)]], random)
        alike = _drawn(members, own, random)
        anchors, positives, generated = discriminator(features[np.stack([papers, alike, others])])
        shifts = range(1, RANDOM_NEGATIVES + 1)
        against = torch.stack([generated] * GENERATED_NEGATIVES + [positives.roll(shift, 0) for shift in shifts])
        drawn = np.stack([others] * GENERATED_NEGATIVES + [np.roll(alike, shift) for shift in shifts])
        believed = torch.as_tensor(beliefs.loose[drawn] != beliefs.loose[papers], device=discriminator.device)
        discriminator.optimiser.step(value(anchors, positives, against, believed))


def _drawn(rows: Ragged, which: Ints, random: np.random.Generator) -> Ints:
    return rows.values[random.integers(rows.starts[which], rows.starts[which + 1])]


def _vectors(discriminator: Discriminator, features: Floats) -> Floats:
    """Papers of which nothing is known get no vector: they would all get the same one."""
    with torch.no_grad():
        return discriminator(features).cpu().numpy() * features.any(axis=1, keepdims=True)
