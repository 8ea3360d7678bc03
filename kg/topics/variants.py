"""The models that the paper compares itself with. Each rearranges what the one sampler's moves work on."""

from dataclasses import replace

import numpy as np

from kg.core.arrays import Floats, Ints, Ragged, grouped
from kg.topics import sticks
from kg.topics.chain import Chain, count_traits
from kg.topics.entity_moves import new_scratch
from kg.topics.inputs import Inputs
from kg.topics.primitives import add, choose, count, sweep, tally_of
from kg.topics.state import Entities, Traits
from kg.topics.sticks import ALPHA, TOP


class WithoutAbstracts(Chain):
    """A hierarchical Dirichlet process over entities, in which every paper stays a group of its own."""

    def sample_topics(self, papers: Ints | None = None) -> None:
        """There are none."""

    def sample_groups(self, joint: bool, eager: bool) -> None:
        """There are none."""


class WordsWithAuthors(WithoutAbstracts):
    """A nonparametric author-topic model: each word is one author's, and entities take the groups' place for topics.

    The topics of a mention's words are its traits, and its only ones.
    """

    def __init__(self, inputs: Inputs, generator: np.random.Generator) -> None:
        super().__init__(inputs, generator)
        self.word_paper, self.team = inputs.words.owners, np.diff(inputs.mentions.of_paper)
        self.written = np.flatnonzero(self.team[self.word_paper]).astype(np.int32)
        paper = self.word_paper[self.written]
        self.author = inputs.mentions.of_paper[paper] + generator.integers(self.team[paper])

    def sample_topics(self, papers: Ints | None = None) -> None:
        mentions, topics = self.inputs.mentions, self.topics
        by_entity = grouped(self.entities.of_mention[self.author], len(mentions.name) + 1)
        self.sweep_words(Ragged(by_entity.starts, self.written[by_entity.values]))
        topic, alpha = topics.of_word[self.written], topics.sticks.values[ALPHA]
        mass = alpha * topics.sticks.weight[: topics.sticks.numbers[TOP]]
        self._count(topic, mass, alpha)
        paper, scratch = self.word_paper[self.written], np.zeros(self.team.max(initial=0))
        _choose_authors(mentions.of_paper, paper, topic, self.author, self.entities, mass, alpha, scratch, self.random)
        self._count(topic, mass, alpha)
        self.scratch = new_scratch(mentions, self.inputs.names, self.traits)

    def _count(self, topic: Ints, mass: Floats, alpha: float) -> None:
        words = grouped(self.author, len(self.entities.of_mention))
        rows, lengths = Ragged(words.starts, topic[words.values]), words.lengths.astype(np.int32)[:, None].copy()
        nothing = np.zeros(len(mass))
        self.traits = Traits(rows, lengths, nothing.astype(np.int8), mass, nothing, np.array([alpha]), np.ones(1))
        tally, totals = count_traits(self.traits, self.entities.of_mention)
        self.entities = self.entities._replace(traits=tally, lengths=totals)


@sweep
def _choose_authors(
    of_paper: Ints,
    paper: Ints,
    topic: Ints,
    author: Ints,
    entities: Entities,
    mass: Floats,
    alpha: float,
    weights: Floats,
    random: Ints,
) -> None:
    for word in range(len(author)):
        first, end = of_paper[paper[word]], of_paper[paper[word] + 1]
        entity = entities.of_mention[author[word]]
        add(entities.traits, entity, topic[word], -1)
        entities.lengths[entity, 0] -= 1
        for mention in range(first, end):
            entity = entities.of_mention[mention]
            held = count(entities.traits, entity, topic[word])
            weights[mention - first] = (held + mass[topic[word]]) / (entities.lengths[entity, 0] + alpha)
        author[word] = first + choose(random, weights, end - first)
        entity = entities.of_mention[author[word]]
        add(entities.traits, entity, topic[word], 1)
        entities.lengths[entity, 0] += 1


class GroupPerWord(Chain):
    """Each word has a group of its own, as has the author list, from a Dirichlet process for each paper."""

    def __init__(self, inputs: Inputs, generator: np.random.Generator) -> None:
        words, of_paper = inputs.words, inputs.mentions.of_paper
        document = np.concatenate([np.arange(inputs.papers, dtype=np.int32), words.owners])
        parts = replace(
            inputs,
            mentions=inputs.mentions._replace(of_paper=np.pad(of_paper, (0, len(words.values)), "edge")),
            words=Ragged(np.pad(np.arange(len(words.values) + 1), (inputs.papers, 0)), words.values),
        )
        super().__init__(parts, generator, group=document)
        in_document = tally_of(document, self.membership.of_paper)
        self.membership = self.membership._replace(document=document, parts=grouped(document), in_document=in_document)

    def sample_group_weights(self) -> None:
        groups = self.membership
        sticks.resample(groups.sticks, groups.in_document, groups.parts.lengths, self.random, self.generator)


MODELS = {
    "grouped": Chain,
    "group-per-word": GroupPerWord,
    "words-with-authors": WordsWithAuthors,
    "without-abstracts": WithoutAbstracts,
}
