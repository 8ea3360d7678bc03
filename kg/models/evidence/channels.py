"""Channels: the kinds of trait that two mentions can share, and each paper's and mention's traits in them."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from kg.core.arrays import Floats, Ints, Ragged, kernel, single
from kg.core.digests import digests
from kg.corpus.meaning import Labels
from kg.corpus.network import Corpus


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
    SOURCE_ID = 14  # proposes pairs, and is weighed outside the trees


CHANNELS = len(Channel)


class Listed(NamedTuple):
    """One channel's traits. A trait that stands twice in a row counts for more."""

    rows: Ragged  # for each paper, or for each mention
    keys: Ints  # (traits,) their digests
    most: int  # so many of a row's most telling traits are kept


def of_mentions(corpus: Corpus, mentions: Ints) -> dict[Channel, Listed]:
    keys = corpus.keys
    return {
        Channel.INSTITUTION: Listed(corpus.mention_institutions.take(mentions), keys["institutions"], 8),
        Channel.AFFILIATION: Listed(corpus.mention_affiliation_words.take(mentions), keys["affiliation_words"], 32),
        Channel.SOURCE_ID: Listed(corpus.mention_source_ids.take(mentions), keys["source_ids"], 8),
    }


def of_papers(corpus: Corpus, labels: Labels, papers: Ints) -> dict[Channel, Listed]:
    keys, title, words = corpus.keys, corpus.title_words.take(papers), corpus.mention_affiliation_words
    of_team = Ragged(words.starts[corpus.paper_mentions.starts], words.values).take(papers)
    return {
        Channel.TEAM_AFFILIATION: Listed(of_team, keys["affiliation_words"], 32),
        Channel.VENUE: Listed(single(corpus.venue[papers]), keys["venues"], 1),
        Channel.VENUE_WORD: Listed(
            labels.of_venue.take(corpus.venue[papers] % len(labels.of_venue.lengths)), digests(labels.stems), 12
        ),
        Channel.KEYWORD: Listed(corpus.paper_fields.take(papers), keys["fields"], 24),
        Channel.TITLE: Listed(title, keys["words"], 24),
        Channel.TEXT: Listed(title.beside(title).beside(corpus.abstract_words.take(papers)), keys["words"], 40),
        Channel.REFERENCE: Listed(corpus.paper_references.take(papers), keys["works"], 100),
    }


@kernel
def bearers(rows: Ragged, width: int) -> Ints:
    """(width,) how many rows have each value."""
    counts, last = np.zeros(width, np.int32), np.full(width, -1, np.int32)
    for row in range(len(rows.starts) - 1):
        for value in rows.values[rows.starts[row] : rows.starts[row + 1]]:
            counts[value] += last[value] != row
            last[value] = row
    return counts


@kernel
def most_telling(rows: Ragged, weight: Floats, most: int) -> tuple[Ints, Ints]:
    """Each row's distinct values by falling weight times the root of their uses, and at most `most` of them."""
    starts, kept = np.zeros(len(rows.starts), np.int64), np.empty(len(rows.values), np.int32)
    uses, best = np.zeros(len(weight), np.int32), np.empty(most, np.float32)
    for row in range(len(starts) - 1):
        values, base, size = rows.values[rows.starts[row] : rows.starts[row + 1]], starts[row], 0
        for value in values:
            uses[value] += 1
        for value in values:
            strength = weight[value] * np.sqrt(np.float32(uses[value]))
            if uses[value] and (size < most or strength > best[size - 1]):
                size = min(size + 1, most)
                slot = size - 1
                while slot > 0 and best[slot - 1] < strength:
                    best[slot], kept[base + slot] = best[slot - 1], kept[base + slot - 1]
                    slot -= 1
                best[slot], kept[base + slot] = strength, value
            uses[value] = 0
        starts[row + 1] = base + size
    return starts, kept[: starts[-1]].copy()
