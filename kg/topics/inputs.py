"""From a corpus to what the sampler observes."""

from dataclasses import dataclass

import numpy as np

from kg.arrays import Floats, Ints, Ragged, grouped
from kg.blocks import Blocks
from kg.corpus import Corpus
from kg.evidence.commonness import commonness
from kg.topics.corruption import names_of
from kg.topics.settings import Settings
from kg.topics.state import Mentions, Names, Peers, Traits
from kg.topics.texts import texts_of
from kg.topics.traits import nearest, traits_of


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


def name_prior(corpus: Corpus, settings: Settings) -> Floats:
    """H: the chance that a new person bears each name."""
    family, given, chinese = commonness(corpus.names).astype(np.float64).T
    return settings.scale * 10 ** ((family + given + settings.chinese * chinese + 5) * settings.power - 5)


def inputs_of(corpus: Corpus, blocks: Blocks, settings: Settings) -> Inputs:
    mentions = mentions_of(corpus.paper_mentions.starts, corpus.name, blocks.block)
    traits = traits_of(corpus, blocks, settings.facets, settings.text)
    peers = Peers(nearest(traits, mentions.paper), grouped(mentions.name), blocks.members)
    words = texts_of(corpus, settings.words, distinct=False)
    used = np.bincount(words.values) > 0
    words = Ragged(words.starts, (np.cumsum(used, dtype=np.int32) - 1)[words.values])
    names = names_of(corpus, blocks, settings.corruption, name_prior(corpus, settings))
    return Inputs(mentions, names, peers, traits, words, np.flatnonzero(used))
