"""What each mention says about its person, and which other mentions of its block say the same."""

import numpy as np

from kg.core.arrays import Floats, Ints, Ragged, Sparse, ragged, single, starts_of
from kg.corpus.blocks import Blocks
from kg.corpus.network import Corpus
from kg.topics.bags import Bag, empty, new_bag, put
from kg.topics.primitives import sweep
from kg.topics.settings import Facet
from kg.topics.state import Traits
from kg.topics.texts import first_of, texts_of

MOST_COAUTHORS = 12
MOST_AFFILIATION_WORDS = 24
MOST_TERMS = 64
# A term that makes up more than this share of all words tells subjects apart, and not people.
COMMON = 0.003
# In a block with more names than this, the name identifies a co-author, and otherwise the block does.
FEW_NAMES = 6
NEAR = 8
# Of the mentions that share a trait, each is compared with so many on either side.
WINDOW = 12


def _coauthors(corpus: Corpus, blocks: Blocks) -> Ragged:
    """The authors who follow each mention, going round the paper's list."""
    block = np.zeros(len(corpus.names), np.int32)
    block[corpus.name] = blocks.block
    key = np.where(np.bincount(block)[blocks.block] > FEW_NAMES, len(blocks) + corpus.name, blocks.block)
    starts = starts_of(np.minimum(corpus.paper_mentions.lengths - 1, MOST_COAUTHORS)[corpus.paper])
    following = Ragged(starts, np.empty(starts[-1], np.int32))
    _follow(corpus.paper_mentions.starts, key, following)
    return following


@sweep
def _follow(of_paper: Ints, key: Ints, following: Ragged) -> None:
    for paper in range(len(of_paper) - 1):
        first, team = of_paper[paper], of_paper[paper + 1] - of_paper[paper]
        for own in range(team):
            start = following.starts[first + own]
            for onward in range(following.starts[first + own + 1] - start):
                following.values[start + onward] = key[first + (own + onward + 1) % team]


def _values(corpus: Corpus, blocks: Blocks, facet: Facet) -> Ragged:
    match facet.kind:
        case "coauthors":
            return _coauthors(corpus, blocks)
        case "affiliation":
            return first_of(corpus.mention_affiliation_words, MOST_AFFILIATION_WORDS)
        case "venue":
            return single(corpus.venue[corpus.paper])
        case "text":
            return texts_of(corpus, MOST_TERMS, COMMON, distinct=True).take(corpus.paper)
        case "orcid":
            return single(corpus.orcid)
        case "email":
            return single(corpus.email)


def traits_of(corpus: Corpus, blocks: Blocks, facets: tuple[Facet, ...]) -> Traits:
    """A trait is one value of one facet within one block."""
    shared = Ragged(np.zeros(corpus.mentions + 1, np.int64), np.empty(0, np.int32))
    lengths = np.zeros((corpus.mentions, len(facets)), np.int32)
    masses: list[Floats] = []
    bonuses: list[Floats] = []
    for column, facet in enumerate(facets):
        rows = _values(corpus, blocks, facet)
        lengths[:, column] = rows.lengths
        frequency = np.zeros(rows.values.max(initial=0) + 1, np.int32)
        numbers, value_of = np.full(len(rows.values), -1, np.int32), np.empty(len(rows.values), np.int32)
        values = rows.values.astype(np.int32, copy=False)
        bag, number_of = new_bag(len(frequency)), np.empty(len(frequency), np.int32)
        found = _number_shared(
            blocks.members, Ragged(rows.starts, values), bag, number_of, numbers, value_of, frequency
        )
        own = rows.where(numbers >= 0, numbers)
        own.values[:] += sum(map(len, masses))
        shared = shared.beside(own)
        masses.append(facet.concentration * frequency[value_of[:found]] / np.maximum(frequency.sum(), 1))
        bonuses.append(facet.bonus * np.log1p(1 / masses[-1]))
    return Traits(
        shared,
        lengths,
        np.repeat(np.arange(len(facets), dtype=np.int8), [len(mass) for mass in masses]),
        np.concatenate([np.empty(0), *masses]),
        np.concatenate([np.empty(0), *bonuses]),
        np.array([facet.concentration for facet in facets], np.float64),
        np.array([facet.power for facet in facets], np.float64),
    )


@sweep
def _number_shared(
    members: Ragged, rows: Ragged, bag: Bag, number_of: Ints, numbers: Ints, value_of: Ints, frequency: Ints
) -> int:
    """Number the values that come more than once in a block, and return how many there are."""
    found = 0
    for block in range(len(members.starts) - 1):
        mentions = members.values[members.starts[block] : members.starts[block + 1]]
        for mention in mentions:
            for index in range(rows.starts[mention], rows.starts[mention + 1]):
                put(bag, rows.values[index])
        for value in bag.items[: bag.length[0]]:
            number_of[value] = -1
            frequency[value] += 1
            if bag.counts[value] > 1:
                number_of[value], value_of[found] = found, value
                found += 1
        for mention in mentions:
            for index in range(rows.starts[mention], rows.starts[mention + 1]):
                numbers[index] = number_of[rows.values[index]]
        empty(bag)
    return found


def nearest(traits: Traits, paper: Ints) -> Ragged:
    """For each mention, the few on other papers whose shared traits weigh most."""
    rows = traits.of_mention
    holders = ragged(Sparse.transpose(rows.counts(len(traits.facet))).tocsr())
    weight = (traits.power[traits.facet] * np.log1p(1 / traits.mass) + traits.bonus) / np.sqrt(holders.lengths)
    near = np.full((len(paper), NEAR), -1, np.int32)
    _nearest(rows, holders, holders.starts[:-1].copy(), weight, paper, new_bag(len(paper)), np.zeros(len(paper)), near)
    return Ragged(starts_of((near >= 0).sum(axis=1)), near[near >= 0])


@sweep
def _nearest(
    rows: Ragged, holders: Ragged, place: Ints, weight: Floats, paper: Ints, bag: Bag, score: Floats, near: Ints
) -> None:
    for mention in range(len(paper)):
        for trait in rows.values[rows.starts[mention] : rows.starts[mention + 1]]:
            # Holders rise, as mentions do here, so the window only ever slides forward.
            while holders.values[place[trait]] < mention:
                place[trait] += 1
            first, end = place[trait] - WINDOW, place[trait] + WINDOW + 1
            for other in holders.values[max(first, holders.starts[trait]) : min(end, holders.starts[trait + 1])]:
                if paper[other] != paper[mention]:
                    put(bag, other)
                    score[other] += weight[trait]
        others = bag.items[: bag.length[0]]
        for rank in range(min(NEAR, len(others))):
            best = others[0]
            for other in others:
                if score[other] > score[best]:
                    best = other
            near[mention, rank], score[best] = best, 0.0
        for other in others:
            score[other] = 0.0
        empty(bag)
