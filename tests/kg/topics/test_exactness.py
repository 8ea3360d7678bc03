"""The sampler against the posterior of a tiny corpus, found by listing every state."""

from collections import Counter
from functools import cache
from itertools import combinations, product
from math import exp, factorial, prod

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.special import poch

from kg.core.arrays import Ragged, grouped, starts_of
from kg.topics import sticks
from kg.topics.chain import Chain
from kg.topics.corruption import with_prior
from kg.topics.inputs import Inputs, mentions_of
from kg.topics.state import Peers, Traits

# Names 0 and 1 are forms of each other, and name 2 is another block's. The last paper has two namesakes.
PAPER, NAME, BLOCK = [0, 0, 1, 1, 2, 3, 3], [0, 2, 1, 2, 0, 0, 1], [0, 1, 0, 1, 0, 0, 0]
CORRUPTION = {(0, 0): 0.9, (0, 1): 0.5, (1, 0): 0.1, (1, 1): 1.0, (2, 2): 1.0}  # (seen, canonical)
PRIOR = [0.5, 0.2, 0.6]
TRAITS, UNSHARED = [[0, 1], [], [0], [], [1, 1], [], [0]], [0, 1, 1, 0, 0, 1, 0]
MASS, BONUS, CONCENTRATION, POWER = [0.4, 0.9], [0.5, 0.2], 2.5, 0.7
WORD_PAPER, WORD, ETA = [0, 0, 1, 2, 2], [0, 0, 0, 1, 1], 0.3
# The shipped priors favour large concentrations, under which a tiny corpus would keep everything apart.
RATE = 0.7


def partitions(size):
    if not size:
        return [()]
    return [(*rest, label) for rest in partitions(size - 1) for label in range(max(rest, default=-1) + 2)]


@cache
def stirling(n, k):
    return int(n == k) if n * k == 0 else stirling(n - 1, k - 1) + (n - 1) * stirling(n - 1, k)


@cache
def integrated(tables, customers):
    """A Chinese restaurant process's dependence on its concentration, under that concentration's prior."""
    return quad(lambda c: exp(-RATE * c) * c**tables / prod(poch(c, n) for n in customers), 0, 80)[0]


def restaurant(sizes):
    return integrated(len(sizes), (sum(sizes),)) * prod(factorial(size - 1) for size in sizes)


@cache
def franchise(restaurants, dishes):
    """The chance of an assignment to dishes under a hierarchical Dirichlet process, summed over all seatings."""
    cells, total = Counter(zip(restaurants, dishes, strict=True)), 0
    for tables in product(*(range(1, n + 1) for n in cells.values())):
        served = Counter()
        for (_, dish), number in zip(cells, tables, strict=True):
            served[dish] += number
        seatings = prod(map(stirling, cells.values(), tables))
        total += seatings * integrated(sum(tables), tuple(Counter(restaurants).values())) * restaurant(served.values())
    return total


def clusters(labels):
    return [[i for i, own in enumerate(labels) if own == label] for label in set(labels)]


def entity_likelihood(members):
    if len({PAPER[m] for m in members}) < len(members):
        return 0
    names = sum(PRIOR[c] * prod(CORRUPTION.get((NAME[m], c), 0) for m in members) for c in range(3))
    held = Counter(trait for m in members for trait in TRAITS[m])
    length = held.total() + sum(UNSHARED[m] for m in members)
    traits = prod(poch(MASS[trait], n) for trait, n in held.items()) / poch(CONCENTRATION, length)
    return names * traits**POWER * exp(-sum(BONUS[trait] for trait in held))


def topic_likelihood(members):
    return prod(poch(ETA, n) for n in Counter(WORD[w] for w in members).values()) / poch(2 * ETA, len(members))


def together(labels):
    return np.array([a == b for a, b in combinations(labels, 2)], float)


@cache
def exact():
    """For every pair of papers, of mentions and of words, the chance that they share a group, entity or topic."""
    entities = {e: w for e in partitions(len(PAPER)) if (w := prod(map(entity_likelihood, clusters(e))))}
    topics = {z: prod(map(topic_likelihood, clusters(z))) for z in partitions(len(WORD))}
    weights, rows = [], []
    for group in partitions(4):
        weight, row = restaurant(Counter(group).values()), [together(group)]
        for paper, likelihoods in ((PAPER, entities), (WORD_PAPER, topics)):
            chances = [w * franchise(tuple(group[p] for p in paper), labels) for labels, w in likelihoods.items()]
            weight *= sum(chances)
            row.append(np.average(list(map(together, likelihoods)), axis=0, weights=chances))
        weights.append(weight)
        rows.append(np.concatenate(row))
    return np.average(rows, axis=0, weights=weights)


def rows(lists):
    return Ragged(starts_of([len(row) for row in lists]), np.array([x for row in lists for x in row], np.int32))


def new_chain(seed):
    mentions = mentions_of(grouped(np.array(PAPER)).starts, np.array(NAME), np.array(BLOCK))
    names = with_prior(rows([[0, 1], [0, 1], [2]]), np.array(list(CORRUPTION.values())), np.array(PRIOR))
    # Lopsided on purpose: where the moves look must not change what they converge to.
    peers = Peers(rows([[2], [], [0, 4], [1], [], [0], [5]]), grouped(mentions.name), grouped(mentions.block))
    lengths = np.array([[len(own) + more] for own, more in zip(TRAITS, UNSHARED, strict=True)], np.int32)
    floats = map(np.array, (MASS, BONUS, [CONCENTRATION], [POWER]))
    traits = Traits(rows(TRAITS), lengths, np.zeros(2, np.int8), *floats)
    words = Ragged(grouped(np.array(WORD_PAPER), 4).starts, np.array(WORD, np.int32))
    chain = Chain(Inputs(mentions, names, peers, traits, words, np.arange(2)), np.random.default_rng(seed))
    chain.eta = ETA
    return chain


def sampled(iterations, moves, seed=0):
    chain, total = new_chain(seed), 0
    for _ in range(iterations):
        moves(chain)
        labels = chain.membership.of_paper, chain.entities.of_mention, chain.topics.of_word
        total += np.concatenate([together(own.tolist()) for own in labels])
    return total / iterations


def all_moves(chain):
    chain.iterate(group_sweeps=2)


def mostly_joint_moves(chain):
    """So that the other moves cannot make up for a fault in this one."""
    chain.sample_topics()
    chain.sample_entities(eager=False)
    for _ in range(6):
        chain.sample_groups(joint=True, eager=False)
    chain.sample_weights()


@pytest.fixture(autouse=True)
def small_concentrations(monkeypatch):
    monkeypatch.setattr(sticks, "GAMMA_RATE", RATE)
    monkeypatch.setattr(sticks, "ALPHA_RATE", RATE)


@pytest.mark.parametrize("moves", [all_moves, mostly_joint_moves])
def test_the_chain_converges_to_the_exact_posterior(moves):
    errors = np.abs(sampled(8000, moves) - exact())
    assert errors.max() < 0.035
    assert errors.mean() < 0.01


def test_the_comparison_notices_a_biased_move():
    def biased(chain):
        chain.iterate(group_sweeps=2)
        chain.merge_entities()

    assert np.abs(sampled(2000, biased) - exact()).max() > 0.05
