"""Groups as people read them: members, a name and the main topics."""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kg.core.arrays import Ints, coded, distinct
from kg.corpus.network import Corpus
from kg.corpus.resolution import Groups
from kg.topics.groups import counted, greatest

# One paper together makes nobody a member, and one member makes no group.
LEAST_PAPERS = LEAST_MEMBERS = 2
LEAST_SHARE = 0.15
WORDS_A_NAME = 4


class Topic(NamedTuple):
    id: str
    name: str
    words: list[str]


class Group(NamedTuple):
    id: str  # from all the rest, so that a group that has not changed need not be written again
    name: str
    papers: int
    topics: list[tuple[str, float]]  # id and share
    members: list[tuple[str, int]]  # author id and papers


def summarise(corpus: Corpus, groups: Groups, author_ids: Sequence[str]) -> tuple[list[Group], list[Topic]]:
    """The groups that have members, and all topics. `author_ids` is "" for a mention without an author."""
    author, ids = coded(author_ids)
    # A curator can give two mentions on one paper to one author.
    wrote = distinct((corpus.paper.astype(np.int64) << 32 | author)[author >= 0])
    group, member, papers = counted(groups.group[wrote >> 32], wrote & 0xFFFFFFFF)
    regular = papers >= LEAST_PAPERS
    kept = np.bincount(group[regular], minlength=len(groups.topics)) >= LEAST_MEMBERS
    order = np.flatnonzero(regular & kept[group])
    order = order[np.argsort(group[order], kind="stable")]
    members = list(zip([ids[number] for number in member[order].tolist()], papers[order].tolist(), strict=True))
    numbers = np.flatnonzero(kept)
    starts = np.append(np.searchsorted(group[order], numbers), len(order)).tolist()

    topics = []
    for row in groups.words.tolist():
        words = list(dict.fromkeys(filter(None, row)))
        topics.append(Topic(_id("T", words), ", ".join(words[:WORDS_A_NAME]), words))
    result = []
    for (first, end), words, size, studied, shares in zip(
        pairwise(starts),
        _title_words(corpus, groups)[numbers].tolist(),
        np.bincount(groups.group)[numbers].tolist(),
        groups.topics[numbers].tolist(),
        groups.shares[numbers].tolist(),
        strict=True,
    ):
        main: dict[str, float] = {}
        for topic, share in zip(studied, shares, strict=True):
            # Tiny topics can have the same words, and are then one node.
            if topic >= 0 and (share >= LEAST_SHARE or not main):
                main[topics[topic].id] = round(main.get(topics[topic].id, 0) + share, 2)
        name = ", ".join(corpus.shown_words[word] for word in words if word >= 0) or "untitled papers"
        content = name, size, list(main.items()), sorted(members[first:end])
        result.append(Group(_id("G", content), *content))
    return list({group.id: group for group in result}.values()), topics


def _title_words(corpus: Corpus, groups: Groups) -> Ints:
    """(groups, WORDS_A_NAME): what each group's titles repeat and others' lack, and -1 where they say too little."""
    titles = corpus.title_words
    group, word, times = counted(groups.group[titles.owners], titles.values)
    rarity = np.log1p(len(groups.topics) / np.bincount(word)[word])
    return np.append(word, -1)[greatest(group, word, (times - 0.8) * rarity, len(groups.topics), WORDS_A_NAME)]


def _id(letter: str, content: object) -> str:
    return letter + blake2b(repr(content).encode(), digest_size=6).hexdigest()
