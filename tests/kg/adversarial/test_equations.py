"""The paper's equations, each against a reference that follows the text with plain loops."""

import math
from collections import Counter

import networkx as nx
import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.adversarial import discriminator, layers, network, relations, walks
from kg.adversarial.adam import Adam
from kg.adversarial.generator import Generator, policy_value
from kg.adversarial.training import g_step
from kg.core.arrays import Ragged, Sparse

CPU = torch.device("cpu")
seeded = settings(derandomize=True, deadline=None, max_examples=15)
seeds = st.integers(0, 10_000)


def sigmoid(x):
    return 1 / (1 + math.exp(-x))


def one_name(seed, papers=7):
    """A random network, its generator and its tree."""
    random = np.random.default_rng(seed)
    weights = (random.uniform(0.2, 1, (papers, 9)) * (random.random((papers, 9)) < 0.35)).astype(np.float32)
    weights[:3, 0] = 0.5
    graph = network.build(Ragged(np.array([0, papers]), np.arange(papers)), Sparse(weights))
    generator = Generator(graph, random.normal(0, 0.5, (papers, 4)).astype(np.float32), 0.05, CPU)
    tree = walks.spanning_tree(relations.paper_network(graph, slice(0, papers), generator.affinity()))
    return weights, graph, generator, walks.trees_of(tree)


def numerator(graph, generator, p, k):
    x, g, entities = graph.links.toarray(), generator.papers, generator.entities
    return sum(
        float(x[p, t] * x[k, t] / x[:, t].sum())
        * torch.exp(((g[p] @ entities[t]) * (g[k] @ entities[t]) - 1).clamp(max=3))
        for t in range(x.shape[1])
        if x[p, t] and x[k, t]
    )


def equation_8(graph, generator, trees, p, k):
    neighbours = trees.target[trees.source == k]
    return numerator(graph, generator, p, k) / sum(numerator(graph, generator, j, k) for j in neighbours)


def equation_10(graph, generator, trees, p, k):
    path = nx.shortest_path(nx.Graph(list(zip(trees.source, trees.target, strict=True))), k, p)
    return math.prod(equation_8(graph, generator, trees, path[i + 1], path[i]) for i in range(len(path) - 1))


def test_equations_3_and_4_in_numpy_and_torch():
    random = np.random.default_rng(0)
    w0, b0, w1, b1 = weights = [random.normal(size=s).astype(np.float32) for s in ((5, 4), 4, (4, 3), 3)]
    features = random.normal(size=(2, 5)).astype(np.float32)
    expected = []
    for x in features:
        hidden = [math.tanh(sum(w0[i, j] * x[i] for i in range(5)) + b0[j]) for j in range(4)]
        d = [math.tanh(sum(w1[i, j] * hidden[i] for i in range(4)) + b1[j]) for j in range(3)]
        expected.append(np.array(d) / math.hypot(*d))
    vectors = discriminator.Discriminator(weights, 0.1, CPU)(features).detach()
    np.testing.assert_allclose(vectors.numpy(), expected, atol=1e-5)
    np.testing.assert_allclose(layers.represent(features, weights), expected, atol=1e-5)
    assert float(discriminator.logits(*vectors)) == pytest.approx(8 * (expected[0] @ expected[1] - 0.4), abs=1e-4)


def test_equation_5_pulls_towards_positives_and_away_from_believed_negatives():
    a, p, n, doubtful = np.random.default_rng(1).normal(0, 0.4, (4, 3))
    anchor = torch.tensor(a[None], requires_grad=True)
    negatives, believed = torch.tensor(np.array([[n], [doubtful]])), torch.tensor([[True], [False]])
    discriminator.value(anchor, torch.tensor(p[None]), negatives, believed).backward()
    expected = 8 * (1 - sigmoid(8 * (a @ p - 0.4))) * p - 8 * sigmoid(8 * (a @ n - 0.4)) * n / 2
    np.testing.assert_allclose(anchor.grad[0].numpy(), expected)


def test_ascent_takes_adams_steps():
    ours, theirs = (torch.tensor([1.0, -2.0], requires_grad=True) for _ in range(2))
    ascent, adam = Adam([ours], 0.1), torch.optim.Adam([theirs], 0.1, maximize=True)
    for _ in range(10):
        ascent.step(ours.sin().sum())
        adam.zero_grad()
        theirs.sin().sum().backward()
        adam.step()
    torch.testing.assert_close(ours, theirs)


@seeded
@given(seeds)
def test_relation_vectors_are_the_exact_visits_of_two_steps(seed):
    x, graph, _, _ = one_name(seed)
    step = np.diag((x.sum(axis=1) == 0).astype(float))
    for p, t in zip(*np.nonzero(x), strict=True):
        for q in range(len(x)):
            step[p, q] += x[p, t] / x[p].sum() * x[q, t] / x[:, t].sum()
    visits = step + step @ step
    found = relations.covisits(relations.paper_network(graph, slice(0, len(x))))
    np.testing.assert_allclose(found, visits / np.linalg.norm(visits, axis=1, keepdims=True), atol=1e-4)


def test_networks_of_two_names_share_no_entity():
    graph = network.build(Ragged(np.array([0, 2, 5]), np.arange(5)), Sparse(np.ones((5, 1), np.float32)))
    assert graph.links.toarray().tolist() == [[1, 0]] * 2 + [[0, 1]] * 3
    np.testing.assert_allclose(relations.paper_network(graph, slice(2, 5)), 1 / 3, atol=1e-5)


@seeded
@given(seeds)
def test_equation_8(seed):
    _, graph, generator, trees = one_name(seed)
    weights = relations.paper_network(graph, slice(0, graph.papers), generator.affinity())
    with torch.no_grad():
        for p, k in zip(*np.triu_indices(graph.papers, 1), strict=True):
            assert weights[p, k] == weights[k, p] == pytest.approx(float(numerator(graph, generator, p, k)), rel=1e-4)
        expected = [equation_8(graph, generator, trees, *ends) for ends in zip(trees.target, trees.source, strict=True)]
        torch.testing.assert_close(generator.log_probabilities(trees).exp(), torch.stack(expected))


@seeded
@given(seeds)
def test_the_tree_is_a_maximum_spanning_forest(seed):
    random = np.random.default_rng(seed)
    upper = np.triu(random.random((12, 12)) * (random.random((12, 12)) < 0.2), 1).astype(np.float32)
    parent = walks.spanning_tree(upper + upper.T + np.eye(12, dtype=np.float32))
    expected = nx.maximum_spanning_tree(nx.from_numpy_array(upper + upper.T)).edges
    assert {frozenset(edge) for edge in enumerate(parent.tolist()) if edge[1] >= 0} == set(map(frozenset, expected))


@seeded
@given(seeds)
def test_equations_10_and_6(seed):
    _, graph, generator, trees = one_name(seed)
    random = np.random.default_rng(seed)
    steps = generator.log_probabilities(trees)
    walked = walks.walk(trees, steps.detach().exp().numpy(), np.arange(graph.papers), random)
    pairs = zip(trees.target[walked.edge], walked.root, strict=True)
    expected = [equation_10(graph, generator, trees, p, k) for p, k in pairs]
    paths = generator.log_paths(steps, walked)
    torch.testing.assert_close(paths.exp(), torch.stack(expected))

    verdicts = random.normal(size=len(expected))
    rewards = np.array([math.log(1 - sigmoid(verdict)) for verdict in verdicts])
    parameters = [generator.papers, generator.entities]
    found = torch.autograd.grad(policy_value(paths, torch.tensor(verdicts)), parameters)
    terms = [torch.autograd.grad(chance.log(), parameters, retain_graph=True) for chance in expected]
    for which, gradient in enumerate(found):
        summed = sum(term[which] * (reward - rewards.mean()) for term, reward in zip(terms, rewards, strict=True))
        torch.testing.assert_close(gradient, summed, atol=1e-4, rtol=1e-3)


def test_a_walk_stops_on_a_revisit_and_reaches_papers_by_equation_10():
    _, graph, generator, trees = one_name(3, papers=9)
    root, count = int(trees.source[0]), 20_000
    with torch.no_grad():
        chances = generator.log_probabilities(trees).exp().numpy()
        walked = walks.walk(trees, chances, np.full(count, root), np.random.default_rng(0))
        reached = Counter(trees.target[walked.edge].tolist())
        assert root not in reached and len(reached) > 3
        assert len(set(zip(walked.first, trees.target[walked.edge], strict=True))) == len(walked.edge)
        for paper, times in reached.items():
            assert times / count == pytest.approx(float(equation_10(graph, generator, trees, paper, root)), abs=0.015)


def test_the_generator_learns_to_select_what_the_discriminator_accepts():
    links = Sparse(np.array([[1, 1], [1, 0], [0, 1]], np.float32))
    graph = network.build(Ragged(np.array([0, 3]), np.arange(3)), links)
    generator = Generator(graph, np.full((3, 4), 0.5, np.float32), 0.02, CPU)
    trees, random = walks.trees_of(np.array([-1, 0, 0])), np.random.default_rng(0)
    assert generator.log_probabilities(trees)[0].exp().item() == pytest.approx(0.5)
    for _ in range(30):
        g_step(generator, trees, np.array([[1, 0], [1, 0], [0, 1]], np.float32), random)
    assert generator.log_probabilities(trees)[0].exp().item() > 0.8
