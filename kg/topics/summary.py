"""Groups as people read them: members, a name and the main topics."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kg.core.arrays import Ints, Ragged, Sparse, coded, one_each
from kg.core.ranking import leading
from kg.corpus.network import Corpus
from kg.corpus.resolution import Groups
from kg.topics.laboratories import LEAST_PAPERS, laboratories
from kg.topics.phrases import Phrases

# The authors of a longer list need not know each other.
MOST_AUTHORS = 30
PHRASES_A_NAME, PHRASES_A_TOPIC = 3, 8
TOPICS_A_GROUP, LEAST_SHARE = 3, 0.2
# A topic is noise unless one of its best phrases is in so many of its papers, and in this share of them.
TOPIC_PAPERS, TOPIC_SHARE = 4, 0.3


class Topic(NamedTuple):
    id: str
    name: str
    words: list[str]


class Group(NamedTuple):
    id: str  # from all the rest, so that a group that has not changed need not be written again
    name: str
    papers: int
    topics: list[tuple[str, float]]  # id and share of the papers
    members: list[tuple[str, int]]  # author id and papers


def summarise(corpus: Corpus, groups: Groups, author_ids: Sequence[str]) -> tuple[list[Group], list[Topic]]:
    """The research groups and their topics. `author_ids` may be "" for an author of one paper."""
    author, ids = coded(author_ids)
    counted = (author >= 0) & (corpus.paper_mentions.lengths <= MOST_AUTHORS)[corpus.paper]
    # A curator can give two mentions on one paper to one author.
    wrote = Ragged(corpus.paper_mentions.starts, author).where(counted).counts(len(ids)).sign()
    group, members = laboratories(wrote)
    if not (count := members.shape[0]):
        return [], []
    phrases = Phrases(corpus)
    topic, topics = _topics(phrases, groups.topic)
    studied = leading(Sparse(one_each(group, count).T) @ one_each(topic, len(topics)), TOPICS_A_GROUP)
    result = []
    for label, size, main, people in zip(
        phrases.labels(group, np.zeros(count), PHRASES_A_NAME),
        np.bincount(group[group >= 0]).tolist(),
        _rows(studied),
        _rows(members),
        strict=True,
    ):
        least = max(LEAST_PAPERS, LEAST_SHARE * size)
        shares = [(topics[number].id, round(papers / size, 2)) for number, papers in main if papers >= least]
        content = _name(label) or "untitled papers", size, shares, sorted((ids[at], papers) for at, papers in people)
        result.append(Group(_id("G", content), *content))
    used = {id for each in result for id, _ in each.topics}
    return result, [each for each in topics if each.id in used]


def _topics(phrases: Phrases, topic: Ints) -> tuple[Ints, list[Topic]]:
    """Each paper's topic or -1, and the topics, without those that are noise. Two of one name are one."""
    sizes = np.bincount(topic[topic >= 0], minlength=1)
    labels = phrases.labels(topic, np.maximum(TOPIC_PAPERS, TOPIC_SHARE * sizes), PHRASES_A_TOPIC)
    number, names = coded(map(_name, labels))
    words = dict(zip(map(_name, labels), labels, strict=True))
    return np.append(number, -1)[topic], [Topic(_id("T", words[name]), name, words[name]) for name in names]


def _name(label: list[str]) -> str:
    return ", ".join(label[:PHRASES_A_NAME])


def _rows(matrix: Sparse) -> Iterator[list[tuple[int, int]]]:
    entries = list(zip(matrix.indices.tolist(), matrix.data.astype(int).tolist(), strict=True))
    return (entries[start:end] for start, end in pairwise(matrix.indptr.tolist()))


def _id(letter: str, content: object) -> str:
    return letter + blake2b(repr(content).encode(), digest_size=6).hexdigest()
