"""The two stages of `auto` on one neighbourhood: sure pairs of mentions, then rounds of pairs of clusters."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from kg.core.arrays import Bools, Floats, Ints
from kg.corpus.blocks import conflicts
from kg.corpus.reasons import KINDS, Rule
from kg.corpus.resolution import Links, concatenated
from kg.models.evidence.clusters import Clusters, candidates, pooled
from kg.models.evidence.features import FEATURES, ROW, describe
from kg.models.evidence.names import UNRELATED, is_vetoed
from kg.models.evidence.neighbourhood import Neighbourhood
from kg.models.scorer import source_ids
from kg.models.scorer.context import CLUSTER_FEATURES, CONTEXT, Scored, closest, context, maximum_by
from kg.models.scorer.doubt import doubts
from kg.models.scorer.forest import Forest, contributions, log_odds
from kg.models.scorer.linkage import link, with_other_orcids
from kg.models.scorer.model import Model
from kg.models.scorer.repeats import repeated

SURE = 0.985
THRESHOLDS = (0.9, 0.8, 0.65, 0.5, 0.5, 0.5)
# Two stored clusters join only from this probability on.
STORED = 0.8
# The pairs that each mention, and each cluster, proposes, and the faintest trait that has a say in them.
MENTION_PAIRS, CLUSTER_PAIRS = (2, 0.12), (8, 0.05)
# A pair that stays apart is kept, for reasons and review, if it has this chance or is one side's likeliest.
RIVAL = 0.05
# So is a pair of namesakes with so many mentions each, since curators ask why those are two.
NAMESAKE = 5

_KIND = np.array([KINDS.index(f.kind) for f in CLUSTER_FEATURES], np.int32)


@dataclass(frozen=True)
class Pairs:
    clusters: Clusters
    first: Ints  # (pairs,) clusters
    second: Ints
    near_first: Ints  # (pairs,) the closest two mentions
    near_second: Ints
    table: Floats  # (features, pairs)


@dataclass(frozen=True)
class _Scores:
    forest: Forest
    pairs: Pairs
    probability: Floats  # (pairs,) of one person
    by_ids: Floats  # (pairs,) the part of its log-odds that sources' ids gave
    vetoed: Bools  # (pairs,) by their names


@dataclass(frozen=True)
class Outcome:
    """Mentions are numbered as in the neighbourhood."""

    labels: Ints
    doubts: Floats  # (DOUBTS, mentions)
    joins: Links
    rivals: Links


def mention_pairs(neighbourhood: Neighbourhood, labels: Ints, cost: Floats) -> Pairs:
    clusters = pooled(neighbourhood, labels, np.arange(len(labels), dtype=np.int32))
    first, second = candidates(neighbourhood, clusters, *MENTION_PAIRS)
    table = describe(neighbourhood, clusters, first, second, cost)
    return Pairs(clusters, first, second, clusters.leaders[first], clusters.leaders[second], table)


def partition(neighbourhood: Neighbourhood, model: Model, watch: Callable[[Pairs], None] | None = None) -> Outcome:
    """Divides a neighbourhood's mentions into people.

    `watch` is shown every round of the second stage, which is how training gets its examples.
    """
    labels, ties = _tied(neighbourhood)
    stored = neighbourhood.pinned >= 0
    cost, waiting = neighbourhood.relations.edits @ model.name_costs, repeated(neighbourhood) & ~stored
    weakest = np.ones(len(labels), np.float32)
    joins, rivals, apart = [ties], [], []

    def scored(forest: Forest, pairs: Pairs) -> _Scores:
        by_ids = source_ids.shift(neighbourhood, pairs.clusters, pairs.first, pairs.second)
        shares = pairs.table[ROW["conflicting_names"]], pairs.table[ROW["conflicting_full_names"]]
        vetoed = is_vetoed(*shares) | (pairs.table[ROW["name_cost"]] == UNRELATED)
        # A source's id may know of a slip or a change of name. Two spelled-out given names are its own mistake.
        vetoed &= (by_ids < source_ids.SAME / 2) | (shares[1] > 0.5)
        return _Scores(forest, pairs, expit(log_odds(forest, pairs.table) + by_ids), by_ids, vetoed)

    def join(scores: _Scores, threshold: float) -> Floats:
        """Gives each pair's probability, or 0 where it cannot be joined in any round."""
        clusters, first, second = scores.pairs.clusters, scores.pairs.first, scores.pairs.second
        waits = clusters.membership @ (~waiting).astype(np.float32) == 0
        probability = scores.probability * ~scores.vetoed
        old, new = (clusters.membership @ each.astype(np.float32) > 0 for each in (stored, ~stored))
        # Two stored clusters join only for a reason: a new mention, and a clear score.
        probability *= ~(old[first] & old[second]) | ((new[first] | new[second]) & (probability >= STORED))
        vouched = (scores.by_ids >= source_ids.SAME / 2) & (scores.pairs.table[ROW["same_names"]] < 1)
        now = probability * (waits[first] == waits[second])
        linked = link(neighbourhood, clusters, first, second, now, threshold, vouched, strict=threshold == SURE)
        mentions, owners = clusters.members.values, clusters.members.owners
        labels[mentions] = linked.leader[owners]
        weakest[mentions] = np.minimum(weakest[mentions], linked.weakest[owners])
        joins.append(_links(scores, linked.joins))
        return probability

    # The first stage knows only mentions. It scores those of stored clusters, for the confidence, and joins none.
    placed, whole = np.isin(labels, labels[stored]), labels.copy()
    labels[placed] = np.flatnonzero(placed)
    scores = scored(model.mentions, mention_pairs(neighbourhood, labels, cost))
    earlier = Scored(scores.pairs.near_first, scores.pairs.near_second, scores.probability)
    join(replace(scores, vetoed=scores.vetoed | placed[earlier.first] | placed[earlier.second]), SURE)
    labels[placed] = whole[placed]
    blocks = neighbourhood.block[-1] + 1
    is_open = np.bincount(neighbourhood.block[labels == np.arange(len(labels))], minlength=blocks) > 1
    for number, threshold in enumerate((*THRESHOLDS, np.inf), 1):
        if not is_open.any():
            break
        pairs = _cluster_pairs(neighbourhood, labels, is_open, earlier, cost)
        if watch:
            watch(pairs)
        scores, block = scored(model.clusters, pairs), pairs.clusters.block[pairs.first]
        waiting &= number < len(THRESHOLDS) - 1
        is_open[:] = False
        if threshold < np.inf:
            likely = join(scores, threshold)
            is_open[block[likely >= THRESHOLDS[-1]]] = True
        settled = np.flatnonzero(~is_open[block])
        apart.append(Scored(pairs.near_first[settled], pairs.near_second[settled], _with_orcids(scores)[settled]))
        rivals.append(_links(scores, _rivals(scores, settled)))
    none = Scored(earlier.first[:0], earlier.second[:0], earlier.probability[:0])
    final = Scored(*map(np.concatenate, zip(none, *apart, strict=True)))
    return Outcome(
        labels, doubts(neighbourhood, labels, weakest, earlier, final), concatenated(joins), concatenated(rivals)
    )


def _tied(neighbourhood: Neighbourhood) -> tuple[Ints, Links]:
    """The labels that stored clusters, ORCIDs and e-mail addresses give, and the joins that the last two made."""
    everyone, pinned = np.arange(len(neighbourhood.mentions), dtype=np.int32), neighbourhood.pinned
    cell = np.where(pinned < 0, -1 - everyone, neighbourhood.block.astype(np.int64) << 32 | pinned)
    _, first_of, number = np.unique(cell, return_index=True, return_inverse=True)
    labels = first_of[number].astype(np.int32)
    ties = neighbourhood.ties[(pinned[neighbourhood.ties[:, :2]] < 0).any(axis=1)]
    if not len(ties):
        return labels, Links()
    clusters = pooled(neighbourhood, labels, everyone)
    first, second = clusters.of_mention[ties[:, 0]], clusters.of_mention[ties[:, 1]]
    certain = np.ones(len(first), np.float32)
    # Only an ORCID that was believed across two such names may join names that conflict.
    believed = conflicts(
        neighbourhood.relations,
        neighbourhood.name[ties[:, 0]],
        neighbourhood.name[ties[:, 1]],
    )
    linked = link(neighbourhood, clusters, first, second, certain, 1.0, believed)
    made = ties[linked.joins]
    weights = np.zeros((len(made), len(KINDS)), np.float32)
    links = Links(made[:, 0], made[:, 1], certain[linked.joins], made[:, 2].astype(np.int8), weights)
    return linked.leader[clusters.of_mention], links


def _cluster_pairs(neighbourhood: Neighbourhood, labels: Ints, is_open: Bools, earlier: Scored, cost: Floats) -> Pairs:
    clusters = pooled(neighbourhood, labels, np.flatnonzero(is_open[neighbourhood.block]).astype(np.int32))
    first, second = candidates(neighbourhood, clusters, *CLUSTER_PAIRS)
    table = describe(neighbourhood, clusters, first, second, cost, spare=len(CONTEXT))
    table[len(FEATURES) :] = context(neighbourhood, clusters, first, second, table)
    return Pairs(clusters, first, second, *closest(clusters, first, second, earlier), table)


def _both_identified(pairs: Pairs) -> Bools:
    return pairs.clusters.identified[pairs.first] & pairs.clusters.identified[pairs.second]


def _with_orcids(scores: _Scores) -> Floats:
    probability = scores.probability
    return np.where(_both_identified(scores.pairs), with_other_orcids(probability), probability).astype(np.float32)


def _rivals(scores: _Scores, among: Ints) -> Ints:
    """The pairs that are the likeliest of either side, or fairly likely in any case, or substantial namesakes."""
    pairs, probability = scores.pairs, scores.probability
    ends = np.concatenate([pairs.first, pairs.second])
    best = maximum_by(ends, np.tile(probability, 2), len(pairs.clusters.block), 0)
    bar = np.minimum(np.minimum(best[pairs.first], best[pairs.second]), RIVAL)
    namesakes = (pairs.table[ROW["smaller_size"]] >= NAMESAKE) & (pairs.table[ROW["same_names"]] > 0.5)
    return among[((probability >= bar) | namesakes)[among]]


def _links(scores: _Scores, chosen: Ints) -> Links:
    """Some pairs as decisions, with what each kind of evidence did to their scores."""
    pairs = scores.pairs
    weights = contributions(scores.forest, pairs.table.take(chosen, axis=1), _KIND, len(KINDS))
    weights[:, KINDS.index("source_ids")] = scores.by_ids[chosen]
    rules = [scores.vetoed[chosen], _both_identified(pairs)[chosen]], [Rule.NAME_CONFLICT, Rule.OTHER_ORCID]
    rule = np.select(*rules, Rule.SCORE).astype(np.int8)
    return Links(pairs.near_first[chosen], pairs.near_second[chosen], _with_orcids(scores)[chosen], rule, weights)
