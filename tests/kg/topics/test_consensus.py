import numpy as np
import pytest

from kg.topics.consensus import confidence, consensus
from kg.topics.inputs import mentions_of


def agreed(samples, of_paper=None, conflict=lambda a, b: False):
    count = len(samples[0])
    mentions = mentions_of(np.array(of_paper or range(count + 1)), np.arange(count), np.zeros(count, np.int32))
    author = consensus(np.array(samples), mentions, conflict, 0.5)
    return sorted(np.flatnonzero(author == own).tolist() for own in set(author))


def test_the_majority_wins_whatever_the_labels():
    assert agreed([[0, 0, 1, 1, 2], [4, 4, 3, 3, 3], [1, 0, 2, 2, 3]]) == [[0, 1], [2, 3], [4]]


def test_a_mention_between_two_people_does_not_join_them():
    samples = [[0, 0, 0, 1, 1], [0, 0, 1, 1, 1]]
    assert agreed(samples) in ([[0, 1, 2], [3, 4]], [[0, 1], [2, 3, 4]])


def test_one_paper_and_conflicting_names_outrank_the_samples():
    samples = [[0, 1, 0], [0, 1, 1], [0, 0, 0]]
    assert agreed(samples) == [[0, 1, 2]]
    assert not any({0, 1} <= set(author) for author in agreed(samples, of_paper=[0, 2, 3]))
    assert not any({0, 1} <= set(author) for author in agreed(samples, conflict=lambda a, b: {a, b} == {0, 1}))


def test_confidence_is_the_mean_overlap():
    found = confidence(np.array([0, 0, 0, 1]), np.array([[0, 0, 0, 1], [0, 0, 1, 2]]))
    assert found.tolist() == pytest.approx([0.9, 0.9, 0.75, 1])
