"""Gibbs sampling of each word's topic, with the topics' own distributions integrated out."""

import numpy as np

from kg.core.arrays import Floats, Ints, Ragged, starts_of
from kg.topics.bags import Bag, empty, put
from kg.topics.primitives import add, new_tally, step, sweep, uniform
from kg.topics.state import Topics
from kg.topics.sticks import ALPHA, GAMMA, REST, TOP, leave, new_sticks, open_atom, piece

ETA = 0.01  # the paper's symmetric Dirichlet prior on a topic's terms


def new_topics(words: Ragged, terms: int) -> Topics:
    """No topics yet."""
    total = len(words.values)
    return Topics(
        new_sticks(np.empty(0, np.int32), total, gamma=10.0, alpha=1.0),
        np.full(total, -1, np.int32),
        new_tally(total),
        starts_of(np.bincount(words.values, minlength=terms)),
        np.zeros(terms, np.int32),
        np.zeros((total, 2), np.int32),
        words.starts,
        np.zeros(len(words.starts) - 1, np.int32),
        np.zeros((total, 2), np.int32),
    )


@step
def _count_term(rows: Ints, used: Ints, first: int, term: int, topic: int, change: int) -> None:
    row, end = first, first + used[term]
    while row < end and rows[row, 0] != topic:
        row += 1
    if row == end:
        rows[row, 0], rows[row, 1] = topic, 0
        used[term] += 1
    rows[row, 1] += change
    if not rows[row, 1]:
        rows[row, 0], rows[row, 1] = rows[end - 1, 0], rows[end - 1, 1]
        used[term] -= 1
    elif row > first and rows[row, 1] > rows[row - 1, 1]:
        # Heavy topics drift to the front, where searches end early.
        for column in range(2):
            rows[row, column], rows[row - 1, column] = rows[row - 1, column], rows[row, column]


@sweep
def sweep_topics(
    restaurants: Ragged, terms: Ints, topics: Topics, eta: float, held: Ints, factor: Floats, random: Ints
) -> None:
    """Sample the words of each restaurant (a group), and add its topics to `topics.in_group`.

    A topic's chance is factor[topic] * (its count of the term + eta). As in SparseLDA (Yao, Mimno and McCallum), the
    first part runs over the term's own few topics and the second is kept as a sum. `held` (zeros) and `factor` are
    scratch space.
    """
    sticks, rows, used = topics.sticks, topics.term_rows, topics.term_used
    size, weight = sticks.size, sticks.weight
    alpha, smoothing = sticks.values[ALPHA], eta * len(used)
    total = 0.0
    for topic in range(sticks.numbers[TOP]):
        factor[topic] = alpha * weight[topic] / (size[topic] + smoothing)
        total += factor[topic]

    for restaurant in range(len(restaurants.starts) - 1):
        words = restaurants.values[restaurants.starts[restaurant] : restaurants.starts[restaurant + 1]]
        for word in words:
            topic = topics.of_word[word]
            if topic >= 0:
                held[topic] += 1
                gain = 1.0 / (size[topic] + smoothing)
                factor[topic] += gain
                total += gain

        for word in words:
            term, old = terms[word], topics.of_word[word]
            first = topics.term_starts[term]
            if old >= 0:
                held[old] -= 1
                leave(sticks, old)
                total -= factor[old]
                factor[old] = (held[old] + alpha * weight[old]) / (size[old] + smoothing)
                total += factor[old]
            # The word stays in its term's rows and is discounted, since it mostly keeps its topic.
            known = 0.0
            for row in range(first, first + used[term]):
                known += factor[rows[row, 0]] * (rows[row, 1] - (rows[row, 0] == old))
            smoothed = eta * total if total > 0 else 0.0
            left = uniform(random) * (known + smoothed + alpha * sticks.values[REST] / len(used))
            topic = -1
            if left < known:
                for row in range(first, first + used[term]):
                    left -= factor[rows[row, 0]] * (rows[row, 1] - (rows[row, 0] == old))
                    if left < 0:
                        topic = rows[row, 0]
                        break
            elif left < known + smoothed:
                left, topic = uniform(random) * total - factor[0], 0
                while left >= 0 and topic + 1 < sticks.numbers[TOP]:
                    topic += 1
                    left -= factor[topic]
            if topic < 0 or not size[topic]:
                topic = open_atom(sticks, sticks.values[REST] * piece(random, sticks.values[GAMMA]))
                factor[topic] = 0.0
            if topic != old:
                if old >= 0:
                    _count_term(rows, used, first, term, old, -1)
                _count_term(rows, used, first, term, topic, 1)
                topics.of_word[word] = topic
            held[topic] += 1
            size[topic] += 1
            total -= factor[topic]
            factor[topic] = (held[topic] + alpha * weight[topic]) / (size[topic] + smoothing)
            total += factor[topic]

        for word in words:
            topic = topics.of_word[word]
            if held[topic]:
                add(topics.in_group, restaurant, topic, held[topic])
                held[topic] = 0
                total -= factor[topic]
                factor[topic] = alpha * weight[topic] / (size[topic] + smoothing)
                total += factor[topic]


@sweep
def count_papers(topics: Topics, bag: Bag) -> None:
    """Bring each paper's counts of topics up to date."""
    for paper in range(len(topics.paper_used)):
        first = topics.paper_starts[paper]
        for word in range(first, topics.paper_starts[paper + 1]):
            put(bag, topics.of_word[word])
        topics.paper_used[paper] = bag.length[0]
        for index in range(bag.length[0]):
            topics.paper_rows[first + index, 0] = bag.items[index]
            topics.paper_rows[first + index, 1] = bag.counts[bag.items[index]]
        empty(bag)
