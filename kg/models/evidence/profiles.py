"""Profiles: everything that is known about each mention, as weighted traits and as vectors."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from scipy import sparse

from kg.core.arrays import Floats, Ints, Ragged, Sparse, coded, distinct, kernel, unit_length
from kg.corpus.blocks import Blocks
from kg.corpus.network import Corpus
from kg.models.evidence import teams
from kg.models.evidence.identifiers import Identified, identify
from kg.models.evidence.meaning import meanings
from kg.text.words import tokenised

# Weights are those of a corpus this much larger, so that they mean the same for five papers as for a million.
PRIOR_PAPERS = 2000
# The mentions of the largest corpus that the shipped scorer has learned from.
LARGEST_SEEN = 400_000
# Vectors of unit length are kept in a byte a dimension.
VECTOR_STEPS = 127


class Channel(IntEnum):
    """The kinds of trait."""

    COAUTHOR = 0  # by full name
    COAUTHOR_KEY = 1  # by family name and initial
    COAUTHOR_PERSON = 2  # by sure cluster
    CIRCLE = 3  # co-authors and their co-authors
    INSTITUTION = 4
    AFFILIATION = 5  # the words of the mention's own
    TEAM_AFFILIATION = 6  # the words of every author's
    VENUE = 7
    VENUE_WORD = 8
    KEYWORD = 9
    TITLE = 10
    TEXT = 11
    REFERENCE = 12
    GROUP = 13


CHANNELS = len(Channel)


class Traits(NamedTuple):
    """Traits of all channels share one numbering, in the order of the channels."""

    of_paper: Ragged
    of_mention: Ragged
    as_coauthor: Ints  # (mentions, 4) the traits that a mention gives to the others on its paper
    team: Ragged  # each paper's mentions that count as co-authors
    circle: Ragged  # for each sure cluster, the sure clusters around it
    sure: Ints  # (mentions,)
    block_of_sure: Ints
    paper: Ints  # (mentions,)
    channel: Ints  # (traits,)
    weight: Floats  # (traits,) about 1 for the rarest


@dataclass(frozen=True)
class Acquaintance:
    """What names and teams alone tell. The two models start from it."""

    chance: Floats  # (names,) the log10 chance of the whole name
    core: Ragged
    sure: Ints  # (mentions,)


@dataclass(frozen=True)
class Direct:
    traits: Traits
    text_meaning: Floats  # (papers, dimensions)
    venue_meaning: Floats  # (venues + 1, dimensions), the last for no venue
    name_facts: Floats  # (names, NAME_FACTS)
    identified: Identified


@dataclass(frozen=True)
class Profiles:
    direct: Direct
    vectors: dict[str, Ints]  # the adversarial model's: each (mentions, dimensions), in VECTOR_STEPS


NAME_FACTS = ("chance", "family", "given", "chinese", "expected", "mentions", "share", "spellings", "twins", "scatter")


def acquaintance(corpus: Corpus) -> Acquaintance:
    chance = corpus.commonness[:, :2].sum(axis=1) + _crowding(corpus)
    core = teams.teams(corpus, chance, teams.CORE)
    return Acquaintance(chance, core, teams.sure_clusters(corpus, chance, core))


def _crowding(corpus: Corpus) -> float:
    """Ten times the people have ten times the namesakes, which trees cannot infer beyond the sizes that they saw."""
    return math.log10(max(corpus.mentions / LARGEST_SEEN, 1))


def direct(corpus: Corpus, blocks: Blocks, known: Acquaintance, groups: Ints) -> Direct:
    """`groups` is (papers, samples), from the sampler."""
    words = len(corpus.words)
    title = corpus.title_words.counts(words)
    text = title * 2 + corpus.abstract_words.counts(words)
    venue = _one_each(corpus.venue, len(corpus.venues))
    keywords = corpus.paper_fields.counts(len(corpus.fields))
    label_words, stems, _ = tokenised(corpus.venues + corpus.fields)
    labels = label_words.counts(len(stems))
    venue_words, keyword_words = labels[: len(corpus.venues)], labels[len(corpus.venues) :]
    affiliation = corpus.mention_affiliation_words.counts(len(corpus.affiliation_words))
    samples = [_one_each(sample, sample.max(initial=-1) + 1) for sample in groups.T]
    channels = {
        Channel.INSTITUTION: (corpus.mention_institutions.counts(len(corpus.institutions)), 8),
        Channel.AFFILIATION: (affiliation, 32),
        Channel.TEAM_AFFILIATION: (corpus.paper_mentions.counts(corpus.mentions) @ affiliation, 32),
        Channel.VENUE: (venue, 1),
        Channel.VENUE_WORD: (venue @ venue_words, 12),
        Channel.KEYWORD: (keywords, 24),
        Channel.TITLE: (title, 24),
        Channel.TEXT: (text, 40),
        Channel.REFERENCE: (_references(corpus), 100),
        Channel.GROUP: (sparse.hstack(samples, format="csr"), len(samples)),
    }
    venue_meaning = meanings(venue_words, stems)
    return Direct(
        traits=_traits(corpus, blocks, known, channels),
        text_meaning=unit_length(meanings(text, corpus.words) + 0.7 * meanings(keywords @ keyword_words, stems)),
        venue_meaning=np.vstack([venue_meaning, np.zeros((1, venue_meaning.shape[1]), np.float32)]),
        name_facts=_name_facts(corpus, blocks, known),
        identified=identify(corpus, blocks),
    )


def _one_each(values: Ints, width: int) -> Sparse:
    present = values >= 0
    return Ragged(np.concatenate([[0], np.cumsum(present)]), values[present]).counts(width)


def _references(corpus: Corpus) -> Sparse:
    """What each paper cites, with itself among them, so that citing a paper and citing alike both count."""
    width = corpus.papers + len(corpus.outside_works)
    cited = corpus.paper_references.counts(width)
    linked = (corpus.paper_references.lengths > 0) | (cited.sum(axis=0)[: corpus.papers] > 0)
    return cited + 3 * _one_each(np.where(linked, np.arange(corpus.papers, dtype=np.int32), -1), width)


def _traits(corpus: Corpus, blocks: Blocks, known: Acquaintance, channels: dict[Channel, tuple[Sparse, int]]) -> Traits:
    key, keys = coded(name.key for name in corpus.names)
    key_chance = np.zeros(len(keys), np.float32)
    key_chance[key] = corpus.commonness[:, 0] - 1.15
    clusters = known.sure.max(initial=-1) + 1
    papers_of_sure = np.bincount(known.sure, minlength=clusters)
    # A co-author tells less where the name is common, or where the person writes with everyone.
    weights = [
        np.clip((-2 - known.chance) / 5, 0.1, 1),
        np.clip((-2 - key_chance) / 5, 0.1, 1),
        _rarity(papers_of_sure, corpus.papers),
        _rarity(papers_of_sure, corpus.papers) ** 2,
    ]
    offsets = np.cumsum([0, *map(len, weights)])
    as_coauthor = np.stack([corpus.name, key[corpus.name], known.sure, known.sure], axis=1) + offsets[:-1]
    own: list[Ragged] = []
    shared: list[Ragged] = []
    for channel, (counts, most) in channels.items():
        counts.sort_indices()
        weight = _rarity(np.bincount(counts.indices, minlength=counts.shape[1]), corpus.papers)
        ranked = Sparse((np.sqrt(counts.data) * weight[counts.indices], counts.indices, counts.indptr), counts.shape)
        rows = teams.top(ranked, most)
        part = Ragged(rows.starts, rows.values + np.int32(sum(map(len, weights))))
        (own if channel in (Channel.INSTITUTION, Channel.AFFILIATION) else shared).append(part)
        weights.append(weight)
    block_of_sure = np.zeros(clusters, np.int32)
    block_of_sure[known.sure] = blocks.block
    return Traits(
        of_paper=_side_by_side(shared),
        of_mention=_side_by_side(own),
        as_coauthor=as_coauthor.astype(np.int32),
        team=teams.teams(corpus, known.chance, teams.TEAM),
        circle=teams.circles(known.core, known.sure),
        sure=known.sure,
        block_of_sure=block_of_sure,
        paper=corpus.paper,
        channel=np.repeat(np.arange(CHANNELS, dtype=np.int8), list(map(len, weights))),
        weight=np.concatenate(weights).astype(np.float32),
    )


def _rarity(bearers: Ints, papers: int) -> Floats:
    size = papers + PRIOR_PAPERS
    return np.maximum(np.log(size / np.maximum(bearers, 2)) / np.log(size / 2), 0.02).astype(np.float32)


def _side_by_side(parts: list[Ragged]) -> Ragged:
    starts = np.sum([part.starts for part in parts], axis=0)
    values, filled = np.empty(starts[-1], np.int32), starts[:-1].copy()
    for part in parts:
        _append(part, values, filled)
    return Ragged(starts, values)


@kernel
def _append(part: Ragged, values: Ints, filled: Ints) -> None:
    for row in range(len(filled)):
        for at in range(part.starts[row], part.starts[row + 1]):
            values[filled[row]] = part.values[at]
            filled[row] += 1


def _name_facts(corpus: Corpus, blocks: Blocks, known: Acquaintance) -> Floats:
    count = len(corpus.names)
    mentions = np.bincount(corpus.name, minlength=count)
    relations = Ragged(blocks.relations.starts, blocks.relations.others)
    rarer = known.chance[relations.values] < known.chance[relations.owners] - 0.5
    names_on_papers = distinct(corpus.name.astype(np.int64) * corpus.papers + corpus.paper) // max(corpus.papers, 1)
    name_of_sure = np.zeros(known.sure.max(initial=-1) + 1, np.int32)
    name_of_sure[known.sure] = corpus.name
    facts = {
        "chance": known.chance,
        "family": corpus.commonness[:, 0] + _crowding(corpus),
        "given": corpus.commonness[:, 1],
        "chinese": corpus.commonness[:, 2],
        # The namesakes to expect among as many people as the corpus has.
        "expected": known.chance - _crowding(corpus) + np.log10(len(name_of_sure) + 1),
        "mentions": mentions,
        "share": mentions / (corpus.papers + PRIOR_PAPERS),
        # The fuller names that this one could stand for.
        "spellings": np.bincount(relations.owners[rarer], minlength=count),
        # Twice on one paper proves that there are namesakes.
        "twins": mentions - np.bincount(names_on_papers, minlength=count),
        "scatter": np.bincount(name_of_sure, minlength=count),
    }
    return np.stack([facts[fact] for fact in NAME_FACTS], axis=1).astype(np.float32)
