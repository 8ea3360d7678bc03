"""From a corpus to what the sampler observes."""

from dataclasses import dataclass

import numpy as np

from kg.core.arrays import Floats, Ints, Ragged, components, grouped
from kg.corpus.blocks import Blocks
from kg.corpus.network import Corpus
from kg.topics.corruption import names_of
from kg.topics.settings import COAUTHORS, Settings
from kg.topics.state import Mentions, Names, Peers, Traits
from kg.topics.texts import texts_of
from kg.topics.traits import nearest, traits_of

NAMESAKES, CIRCLES_POWER = 5.0, 1.8
# A paper without co-authors is a circle by itself, whoever wrote it, so it counts for less.
SOLE_AUTHOR = 0.25
# A term that makes up more than this share of all words would head every topic.
COMMON = 0.01


@dataclass(frozen=True)
class Inputs:
    mentions: Mentions
    names: Names
    peers: Peers
    traits: Traits
    words: Ragged  # each paper's, into `terms`
    terms: Ints  # into the corpus's words, and beyond them into its fields

    @property
    def papers(self) -> int:
        return len(self.mentions.of_paper) - 1


def mentions_of(of_paper: Ints, name: Ints, block: Ints) -> Mentions:
    paper = Ragged(of_paper, name).owners
    _, pair, sizes = np.unique(paper.astype(np.int64) << 32 | block, return_inverse=True, return_counts=True)
    return Mentions(of_paper, paper, name.astype(np.int32), block.astype(np.int32), sizes[pair] > 1)


def name_prior(corpus: Corpus, blocks: Blocks) -> Floats:
    """H: the paper's uniform prior over the corpus's names, scaled by how many people are likely to bear each.

    That grows with the name's frequency in the world, and with the number of its circles: sets of mentions that common
    co-authors link. A prolific author has few circles, and a crowd of namesakes many.
    """
    shared = traits_of(corpus, blocks, (COAUTHORS,))
    rows = shared.of_mention
    circle = components(corpus.mentions + len(shared.facet), rows.owners, rows.values + corpus.mentions)
    first = np.unique(corpus.name.astype(np.int64) << 32 | circle[: corpus.mentions], return_index=True)[1]
    circles = np.bincount(corpus.name[first], np.where(shared.lengths[first, 0], 1, SOLE_AUTHOR)).clip(1)
    frequency = 10 ** corpus.commonness.sum(axis=1, dtype=np.float64)
    return np.minimum(NAMESAKES * np.sqrt(frequency) * circles**CIRCLES_POWER, circles) / max(len(corpus.names), 1)


def inputs_of(corpus: Corpus, blocks: Blocks, settings: Settings) -> Inputs:
    mentions = mentions_of(corpus.paper_mentions.starts, corpus.name, blocks.block)
    traits = traits_of(corpus, blocks, settings.facets)
    peers = Peers(nearest(traits, mentions.paper), grouped(mentions.name), blocks.members)
    words = texts_of(corpus, settings.words, COMMON, distinct=False)
    used = np.bincount(words.values) > 0
    words = Ragged(words.starts, (np.cumsum(used, dtype=np.int32) - 1)[words.values])
    names = names_of(corpus, blocks, settings.corruption, name_prior(corpus, blocks))
    return Inputs(mentions, names, peers, traits, words, np.flatnonzero(used))
