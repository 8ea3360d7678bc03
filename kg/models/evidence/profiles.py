"""Profiles: everything that is known about each mention of a shard, as weighted traits and as vectors."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kg.core.arrays import Floats, Ints, Ragged, Sparse, coded, distinct, renumbered, single, stacked, starts_of
from kg.core.digests import places
from kg.core.ranking import greatest
from kg.corpus import meaning
from kg.corpus.network import Corpus
from kg.corpus.resolution import Groups
from kg.corpus.shards import Shard
from kg.models.evidence import channels, teams
from kg.models.evidence.channels import CHANNELS, Channel, Listed
from kg.models.evidence.identifiers import Identified, identify
from kg.models.evidence.statistics import Statistics, SureClusters, blocking_keys, commonness_in, name_counts, sure_in

# Weights are those of a corpus this much larger, so that they mean the same for five papers as for a million.
PRIOR_PAPERS = 2000
NAME_FACTS = (
    "chance", "family", "given", "chinese", "expected", "mentions", "share", "spellings", "twins", "scatter",
    "crowding",
)  # fmt: skip


class Traits(NamedTuple):
    """Traits of all channels share one numbering, in the order of the channels."""

    of_paper: Ragged
    of_mention: Ragged
    as_coauthor: Ints  # (mentions, 4) the traits that a mention gives to the others on its paper
    team: Ragged  # each paper's mentions that count as co-authors
    circle: Ragged  # for each sure cluster, the sure clusters around it
    sure: Ints  # (mentions,)
    key_of_sure: Ints  # equal for one family name and first initial
    paper: Ints  # (mentions,)
    channel: Ints  # (traits,)
    weight: Floats  # (traits,) about 1 for the rarest


@dataclass(frozen=True)
class Profiles:
    traits: Traits
    text_meaning: Floats  # (papers, dimensions)
    venue_meaning: Floats  # (venues + 1, dimensions), the last for no venue
    name_facts: Floats  # (names, NAME_FACTS)
    identified: Identified
    source_kind: Ints  # (source ids,) equal for the ids of one source


def profiles_of(shard: Shard, statistics: Statistics, groups: Groups) -> Profiles:
    """The direct evidence on a shard's mentions. All that depends on the whole corpus comes from the other two."""
    corpus, labels = shard.corpus, meaning.labels_of(shard.corpus)
    commonness, crowding = commonness_in(corpus, statistics)
    chance = commonness[:, :2].sum(axis=1)
    core = teams.teams(corpus, chance, teams.CORE)
    sure = sure_in(corpus, statistics.sure, chance, crowding, core)
    of_papers = channels.of_papers(corpus, labels, np.arange(corpus.papers))
    of_papers[Channel.REFERENCE] = _with_itself(corpus, of_papers[Channel.REFERENCE], statistics)

    return Profiles(
        traits=_traits(
            corpus, statistics, commonness, core, sure, of_papers, _group_traits(corpus, groups, core, sure)
        ),
        text_meaning=meaning.of_texts(corpus, labels, np.arange(corpus.papers)),
        venue_meaning=meaning.of_venues(labels),
        name_facts=_name_facts(shard, statistics, commonness, crowding, sure),
        identified=identify(corpus, shard.blocks, shard.chosen[shard.blocks.block]),
        source_kind=coded(text.partition(":")[0] for text in corpus.source_ids)[0],
    )


def _with_itself(corpus: Corpus, cited: Listed, statistics: Statistics) -> Listed:
    """What each paper cites, with itself among them, so that citing a paper and citing alike both count."""
    is_cited = statistics.tally.get(Channel.REFERENCE.name, cited.keys[corpus.work]) > 0
    itself = single(np.where(is_cited | (cited.rows.lengths > 0), corpus.work, -1))
    return cited._replace(rows=itself.beside(itself).beside(cited.rows))


def _group_traits(corpus: Corpus, groups: Groups, core: Ragged, sure: Ints) -> tuple[Ragged, Ints]:
    """Each paper's group in each sample, and how many papers each has.

    A later paper takes the groups of the fitted one with which it shares most authors.
    """
    at = places(groups.paper_keys, corpus.keys["works"][corpus.work])
    new, old = np.flatnonzero(at < 0), np.flatnonzero(at >= 0)
    if len(new) and len(old):
        wrote = Ragged(core.starts, renumbered(sure)[core.values]).counts(corpus.mentions)
        nearest, _ = greatest(Sparse(wrote[new] @ wrote[old].T))
        at[new[nearest >= 0]] = at[old[nearest[nearest >= 0]]]
    samples = groups.samples.shape[1]
    numbered = groups.samples[at[at >= 0]].astype(np.int64) * samples + np.arange(samples)
    used, number = np.unique(numbered, return_inverse=True)
    sizes = np.bincount((groups.samples.astype(np.int64) * samples + np.arange(samples)).ravel())
    return Ragged(single(at).starts * samples, number.ravel().astype(np.int32)), sizes[used]


def _circles(fitted: SureClusters, corpus: Corpus, core: Ragged, sure: Ints) -> tuple[Ints, Ragged, Ints, Ints]:
    """Numbers the sure clusters of a shard, and those around them, from 0.

    Gives each mention's, and of each its circle, its number of papers and its blocking key.
    """
    known = len(fitted.papers)
    own = distinct(sure)
    circle = fitted.circle.take(own[own < known])
    if own[-1] >= known:
        local = teams.circles(core, renumbered(sure)).take(np.flatnonzero(own >= known))
        circle = stacked([circle, Ragged(local.starts, own[local.values])])
    used = distinct(np.concatenate([own, circle.values]))
    number, lengths = np.searchsorted(used, sure).astype(np.int32), np.zeros(len(used), np.int64)
    lengths[np.searchsorted(used, own)] = circle.lengths
    papers, key = np.bincount(number, minlength=len(used)), np.zeros(len(used), np.int32)
    key[number] = blocking_keys(corpus)[corpus.name]
    papers[used < known], key[used < known] = fitted.papers[used[used < known]], fitted.key[used[used < known]]
    return number, Ragged(starts_of(lengths), np.searchsorted(used, circle.values).astype(np.int32)), papers, key


def _traits(
    corpus: Corpus,
    statistics: Statistics,
    commonness: Floats,
    core: Ragged,
    sure: Ints,
    of_papers: dict[Channel, Listed],
    groups: tuple[Ragged, Ints],
) -> Traits:
    chance, size = commonness[:, :2].sum(axis=1), statistics.papers
    sure, circle, papers_of_sure, key_of_sure = _circles(statistics.sure, corpus, core, sure)
    keys, key = np.unique(blocking_keys(corpus), return_inverse=True)
    key_chance = np.zeros(len(keys), np.float32)
    key_chance[key] = commonness[:, 0] - 1.15
    # A co-author tells less where the name is common, or where the person writes with everyone.
    weights = [
        np.clip((-2 - chance) / 5, 0.1, 1),
        np.clip((-2 - key_chance) / 5, 0.1, 1),
        _rarity(papers_of_sure, size),
        _rarity(papers_of_sure, size) ** 2,
    ]
    offsets = np.cumsum([0, *map(len, weights)])
    as_coauthor = np.stack([corpus.name, key[corpus.name], sure, sure], axis=1) + offsets[:-1]

    of_mentions = channels.of_mentions(corpus, np.arange(corpus.mentions))
    own, shared = (single(np.full(count, -1)) for count in (corpus.mentions, corpus.papers))
    for channel in list(Channel)[len(weights) :]:
        if channel is Channel.GROUP:
            rows, weight = groups[0], _rarity(groups[1], size)
        else:
            listed = (of_papers | of_mentions)[channel]
            weight = _rarity(statistics.tally.get(channel.name, listed.keys), size)
            rows = Ragged(*channels.most_telling(listed.rows, weight, listed.most))
        rows = Ragged(rows.starts, rows.values + np.int32(sum(map(len, weights))))
        own, shared = (own.beside(rows), shared) if channel in of_mentions else (own, shared.beside(rows))
        weights.append(weight)
    return Traits(
        of_paper=shared,
        of_mention=own,
        as_coauthor=as_coauthor.astype(np.int32),
        team=teams.teams(corpus, chance, teams.TEAM),
        circle=circle,
        sure=sure,
        key_of_sure=key_of_sure,
        paper=corpus.paper,
        channel=np.repeat(np.arange(CHANNELS, dtype=np.int8), list(map(len, weights))),
        weight=np.concatenate(weights).astype(np.float32),
    )


def _rarity(bearers: Ints | Floats, papers: int) -> Floats:
    size = papers + PRIOR_PAPERS
    return np.maximum(np.log(size / np.maximum(bearers, 2.0)) / np.log(size / 2), 0.02).astype(np.float32)


def _name_facts(shard: Shard, statistics: Statistics, commonness: Floats, crowding: Floats, sure: Ints) -> Floats:
    corpus, chance = shard.corpus, commonness[:, :2].sum(axis=1)
    relations = Ragged(shard.blocks.relations.starts, shard.blocks.relations.others)
    rarer = chance[relations.values] < chance[relations.owners] - 0.5
    # A shard may have only some of a name's papers, or papers that came after the fit.
    mentions, twins, scatter = (
        np.maximum(here, statistics.tally.get(kind, corpus.keys["names"]))
        for kind, here in zip(("mentions", "twins", "scatter"), name_counts(corpus, sure), strict=True)
    )
    facts = {
        "chance": chance,
        "family": commonness[:, 0],
        "given": commonness[:, 1],
        "chinese": commonness[:, 2],
        # The namesakes to expect among as many people as the corpus has.
        "expected": chance + np.log10(len(statistics.sure.papers) + 1),
        "mentions": mentions,
        "share": mentions / (statistics.papers + PRIOR_PAPERS),
        # The fuller names that this one could stand for.
        "spellings": np.bincount(relations.owners[rarer], minlength=len(chance)),
        # Twice on one paper proves that there are namesakes.
        "twins": twins,
        "scatter": scatter,
        "crowding": crowding,
    }
    return np.stack([facts[fact] for fact in NAME_FACTS], axis=1).astype(np.float32)
