"""What the evidence takes from the whole corpus: how many papers have each trait, and who surely is who."""

from typing import NamedTuple

import numpy as np

from kg.core.arrays import Floats, Ints, Ragged, distinct
from kg.core.digests import Tally, digests, places, tally_of
from kg.corpus.meaning import labels_of
from kg.corpus.network import Corpus
from kg.models.evidence import channels, teams
from kg.models.evidence.channels import Channel
from kg.text.names.commonness import PartCounts, commonness, count

_PAPERS_AT_ONCE = 50_000


class SureClusters(NamedTuple):
    """The clusters of `teams.sure_clusters`, which stand for people where co-authors are compared."""

    mention_keys: Ints  # rising
    of_mention: Ints  # in the order of `mention_keys`
    papers: Ints  # (clusters,)
    key: Ints  # (clusters,) equal for one family name and first initial
    circle: Ragged  # for each, those that it writes with most


class Statistics(NamedTuple):
    papers: int
    names: int  # distinct
    tally: Tally
    sure: SureClusters


def statistics_of(corpus: Corpus) -> tuple[Statistics, Ints]:
    """The statistics of a whole corpus, and each mention's sure cluster."""
    parts, name_keys = corpus.name_parts, corpus.keys["names"]
    here, chance = count(parts), corpus.commonness[:, :2].sum(axis=1)
    core = teams.teams(corpus, chance, teams.CORE)
    family_keys, family = np.unique(_family_keys(corpus), return_inverse=True)
    crowding = teams.crowding(corpus, core, family)
    sure = teams.sure_clusters(corpus, chance, crowding[family], core)
    mentions, twins, scatter = name_counts(corpus, sure)
    # Counts that are left out get the value that nearly all things have.
    tally = tally_of(
        [
            *((channel.name, keys, counts, least) for channel, keys, counts, least in _bearers(corpus)),
            ("family", digests(parts.families), here.family, 1),
            ("given", digests(parts.givens), here.given, 1),
            ("crowding", family_keys, crowding, 0),
            ("mentions", name_keys, mentions, 1),
            ("twins", name_keys, twins, 0),
            ("scatter", name_keys, scatter, 1),
        ]
    )
    order, key = np.argsort(corpus.mention_keys), np.zeros(sure.max(initial=-1) + 1, np.int32)
    key[sure] = blocking_keys(corpus)[corpus.name]
    clusters = SureClusters(
        corpus.mention_keys[order], sure[order], np.bincount(sure).astype(np.int32), key, teams.circles(core, sure)
    )
    return Statistics(corpus.papers, here.total, tally, clusters), sure


def _bearers(corpus: Corpus) -> list[tuple[Channel, Ints, Ints, int]]:
    labels, counts, keys = labels_of(corpus), dict[Channel, Ints](), {}
    for start in range(0, max(corpus.papers, 1), _PAPERS_AT_ONCE):
        papers = np.arange(start, min(start + _PAPERS_AT_ONCE, corpus.papers))
        mentions = corpus.paper_mentions.take(papers).values
        for channel, listed in (
            channels.of_papers(corpus, labels, papers) | channels.of_mentions(corpus, mentions)
        ).items():
            counts[channel] = channels.bearers(listed.rows, len(listed.keys)) + counts.get(channel, 0)
            keys[channel] = listed.keys
    # One citation matters for a paper that is here: it then has itself as a trait.
    counts[Channel.REFERENCE][corpus.work] += 2 * np.sign(counts[Channel.REFERENCE][corpus.work])
    return [(channel, keys[channel], counts[channel], 2) for channel in counts]


def name_counts(corpus: Corpus, sure: Ints) -> tuple[Ints, Ints, Ints]:
    """For each name: its mentions, those that are a paper's second, and its sure clusters."""
    names, name = len(corpus.names), corpus.name.astype(np.int64) << 32
    mentions = np.bincount(corpus.name, minlength=names)
    papers, clusters = (np.bincount(distinct(name | each) >> 32, minlength=names) for each in (corpus.paper, sure))
    return mentions, mentions - papers, clusters


def _family_keys(corpus: Corpus) -> Ints:
    """(names,) equal for one family name, among spelled-out names or among the others."""
    parts = corpus.name_parts
    return digests(parts.families)[parts.family] ^ parts.spelled_out


def blocking_keys(corpus: Corpus) -> Ints:
    """(names,) 32 bits that are equal for one family name and first initial."""
    parts = corpus.name_parts
    initial = digests([given[0] for given in parts.givens])[parts.given]
    return (digests(parts.families)[parts.family] ^ initial).astype(np.int32)


def commonness_in(corpus: Corpus, statistics: Statistics) -> tuple[Floats, Floats]:
    """For the names of any corpus: `Corpus.commonness` and `teams.crowding`, as they are in the fitted one."""
    parts, tally = corpus.name_parts, statistics.tally
    here = PartCounts(
        tally.get("family", digests(parts.families), 1), tally.get("given", digests(parts.givens), 1), statistics.names
    )
    return commonness(parts, here), tally.get("crowding", _family_keys(corpus))


def sure_in(corpus: Corpus, fitted: SureClusters, chance: Floats, crowding: Floats, core: Ragged) -> Ints:
    """(mentions,) each one's fitted cluster. A later mention joins one by the same rules, or gets a new number."""
    at = places(fitted.mention_keys, corpus.mention_keys)
    sure = np.full(corpus.mentions, -1, np.int32)
    sure[at >= 0] = fitted.of_mention[at[at >= 0]]
    if (at >= 0).all():
        return sure
    local = teams.sure_clusters(corpus, chance, crowding, core)
    adopted = np.full(local.max() + 1, -1, np.int32)
    np.maximum.at(adopted, local, sure)
    adopted[adopted < 0] = len(fitted.papers) + np.arange(np.count_nonzero(adopted < 0))
    return np.where(at >= 0, sure, adopted[local])
