"""One Markov chain of the grouped author-topic model."""

import numpy as np

from kg.core.arrays import Ints, Ragged, grouped, renumbered, starts_of
from kg.topics import sticks
from kg.topics.bags import new_bag
from kg.topics.entity_moves import new_scratch, sweep_canonicals, sweep_entities
from kg.topics.group_moves import new_choices, sweep_groups
from kg.topics.inputs import Inputs
from kg.topics.primitives import new_tally, tally_of
from kg.topics.state import Entities, Membership, Mentions, Traits
from kg.topics.topic_moves import ETA, count_papers, new_topics, sweep_topics

NOTHING = np.empty(0, np.int32)
ALPHA_AT_FIRST = 3.0


def count_traits(traits: Traits, entity: Ints) -> tuple[Ints, Ints]:
    """The tally of (entity, trait), and how many traits of each facet every entity has."""
    lengths = np.zeros((len(entity) + 1, len(traits.power)), np.int32)
    for facet in range(len(traits.power)):
        lengths[:, facet] = np.bincount(entity, traits.lengths[:, facet], len(lengths))
    return tally_of(np.repeat(entity, traits.of_mention.lengths), traits.of_mention.values), lengths


class Chain:
    """It starts with no topics, and from the given entities and groups, or else with everything apart."""

    def __init__(
        self, inputs: Inputs, generator: np.random.Generator, entity: Ints | None = None, group: Ints | None = None
    ) -> None:
        self.inputs, self.generator, self.traits, self.eta = inputs, generator, inputs.traits, ETA
        self.random = generator.integers(1 << 63, size=1, dtype=np.uint64)
        mentions = inputs.mentions
        # Sweeps keep one block's work together, so that its counts stay in the processor's cache.
        self.by_block = inputs.peers.of_block.values
        self.papers = np.argsort(np.append(mentions.block, 0)[mentions.of_paper[1:] - 1], kind="stable")
        entity = _possible(mentions, np.arange(len(mentions.name)) if entity is None else entity)
        group = renumbered(np.arange(inputs.papers) if group is None else group)
        canonical = np.zeros(len(entity) + 1, np.int32)
        canonical[entity] = mentions.name
        self.entities = Entities(
            sticks.new_sticks(entity, len(entity), gamma=entity.max(initial=0) + 1.0, alpha=ALPHA_AT_FIRST),
            entity,
            canonical,
            tally_of(group[mentions.paper], entity),
            tally_of(mentions.paper[mentions.crowded], entity[mentions.crowded]),
            *count_traits(self.traits, entity),
        )
        self.membership = Membership(
            sticks.new_sticks(group, len(group), gamma=group.max(initial=0) / 2 + 1, alpha=1.0),
            group,
            np.bincount(group[mentions.paper], minlength=len(group) + 1).astype(np.int32),
            np.zeros(len(group) + 1, np.int32),
            NOTHING,
            grouped(NOTHING),
            new_tally(0),
        )
        self.topics = new_topics(inputs.words, len(inputs.terms))
        self.scratch, self.choices = new_scratch(mentions, inputs.names, self.traits), new_choices()
        self.topic_bag, self.factor = new_bag(len(inputs.words.values)), np.zeros(len(inputs.words.values) + 1)

    def iterate(self, group_sweeps: int, *, eager: bool = False, topics: bool = True) -> None:
        """One sweep of topics and of entities, and so many of groups."""
        if topics:
            self.sample_topics()
        self.sample_entities(eager)
        for sweep in range(group_sweeps):
            self.sample_groups(sweep == 0, eager)
        self.sample_weights()

    def sample_topics(self, papers: Ints | None = None) -> None:
        """Of all papers, or as a warm-up only of some. Groups cannot be sampled again before a sweep of all."""
        group, lengths = self.membership.of_paper, self.inputs.words.lengths
        papers = np.arange(len(group)) if papers is None else papers
        papers = papers[np.argsort(group[papers], kind="stable")]
        self.membership.words[:] = np.bincount(group[papers], lengths[papers], len(self.membership.words))
        words = Ragged(self.inputs.words.starts, np.arange(len(self.topics.of_word), dtype=np.int32)).take(papers)
        self.sweep_words(Ragged(starts_of(self.membership.words), words.values))
        if len(papers) == len(group):
            count_papers(self.topics, self.topic_bag)

    def sweep_words(self, restaurants: Ragged) -> None:
        topics, held = self.topics, self.topic_bag.counts
        topics.in_group[:] = 0
        sweep_topics(restaurants, self.inputs.words.values, topics, self.eta, held, self.factor, self.random)
        sticks.resample(topics.sticks, topics.in_group, restaurants.lengths, self.random, self.generator)

    def sample_entities(self, eager: bool) -> None:
        """Mention by mention, then all that a group has of an entity at once, then the canonical names."""
        inputs, entity = self.inputs, self.entities.of_mention
        self.move_sets(Ragged(np.arange(len(entity) + 1), self.by_block), False, eager)
        group = self.membership.of_paper[inputs.mentions.paper]
        self.move_sets(_sets(entity.astype(np.int64) << 32 | group, self.by_block), True, eager)
        canonical = self.entities.canonical
        sweep_canonicals(grouped(entity), inputs.mentions.name, inputs.names, canonical, self.scratch, self.random)

    def merge_entities(self) -> None:
        """Let whole entities join others. No move undoes that in one step, so it is for burn-in only."""
        self.move_sets(_sets(self.entities.of_mention, self.by_block), False, True)

    def move_sets(self, sets: Ragged, whole_cells: bool, eager: bool) -> None:
        inputs, group = self.inputs, self.membership.of_paper
        observed = inputs.mentions, inputs.names, inputs.peers, self.traits
        sweep_entities(sets, whole_cells, eager, *observed, group, self.entities, self.scratch, self.random)

    def sample_groups(self, joint: bool, eager: bool) -> None:
        observed = self.inputs.mentions, self.inputs.names, self.inputs.peers, self.traits
        inferred = self.membership, self.entities, self.topics
        sweep_groups(self.papers, joint, eager, *observed, *inferred, self.choices, self.scratch, self.random)

    def sample_weights(self) -> None:
        membership, entities = self.membership, self.entities
        sticks.resample(entities.sticks, entities.in_group, membership.mentions, self.random, self.generator)
        self.sample_group_weights()

    def sample_group_weights(self) -> None:
        sticks.reweigh(self.membership.sticks, self.membership.sticks.size, self.generator)


def _possible(mentions: Mentions, entity: Ints) -> Ints:
    """Cut entities so that each has one name, and no two mentions on one paper."""
    entity = renumbered(entity.astype(np.int64) << 32 | mentions.name)
    firsts = np.unique(entity.astype(np.int64) << 32 | mentions.paper, return_index=True)[1]
    cut = np.arange(len(entity)) + len(entity)
    cut[firsts] = entity[firsts]
    return renumbered(cut)


def _sets(keys: Ints, order: Ints) -> Ragged:
    """The sets of two or more positions with equal keys. They follow `order`, since the keys are the state."""
    _, first, label, sizes = np.unique(keys[order], return_index=True, return_inverse=True, return_counts=True)
    members = np.flatnonzero(sizes[label] > 1)
    sets = grouped(renumbered(first[label[members]]))
    return Ragged(sets.starts, order[members[sets.values]])
