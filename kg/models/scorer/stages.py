"""The two stages of `auto` on one neighbourhood: sure pairs of mentions, then rounds of pairs of clusters."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from kg.core.arrays import Bools, Floats, Ints
from kg.corpus.blocks import conflicts
from kg.corpus.reasons import KINDS, Rule
from kg.corpus.resolution import Links, concatenated
from kg.models.evidence.clusters import Clusters, candidates, pooled
from kg.models.evidence.features import FEATURES, describe
from kg.models.evidence.neighbourhood import Neighbourhood
from kg.models.scorer.context import CLUSTER_FEATURES, CONTEXT, Scored, closest, context, maximum_by
from kg.models.scorer.doubt import doubts
from kg.models.scorer.forest import Forest, contributions, log_odds
from kg.models.scorer.linkage import link, with_other_orcids
from kg.models.scorer.model import Model

SURE = 0.985
THRESHOLDS = (0.9, 0.8, 0.65, 0.5, 0.5, 0.5)
# The pairs that each mention, and each cluster, proposes, and the faintest trait that has a say in them.
MENTION_PAIRS, CLUSTER_PAIRS = (4, 0.12), (12, 0.02)
# A pair that stays apart is kept, for reasons and review, if it has this chance or is one side's likeliest.
RIVAL = 0.05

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
class Outcome:
    """Mentions are numbered as in the neighbourhood."""

    labels: Ints
    doubts: Floats  # (DOUBTS, mentions)
    joins: Links
    rivals: Links


def mention_pairs(neighbourhood: Neighbourhood, labels: Ints) -> Pairs:
    clusters = pooled(neighbourhood, labels, np.arange(len(labels), dtype=np.int32))
    first, second = candidates(neighbourhood, clusters, *MENTION_PAIRS)
    leaders = clusters.leaders
    return Pairs(
        clusters, first, second, leaders[first], leaders[second], describe(neighbourhood, clusters, first, second)
    )


def partition(neighbourhood: Neighbourhood, model: Model, watch: Callable[[Pairs], None] | None = None) -> Outcome:
    """`watch` is shown every round of the second stage, which is how training gets its examples."""
    labels, ties = _tied(neighbourhood)
    weakest = np.ones(len(labels), np.float32)
    joins, rivals, apart = [ties], [], []

    def join(forest: Forest, pairs: Pairs, probability: Floats, threshold: float) -> None:
        linked = link(neighbourhood, pairs.clusters, pairs.first, pairs.second, probability, threshold)
        mentions, owners = pairs.clusters.members.values, pairs.clusters.members.owners
        labels[mentions] = linked.leader[owners]
        weakest[mentions] = np.minimum(weakest[mentions], linked.weakest[owners])
        joins.append(_links(forest, pairs, probability, linked.joins))

    pairs = mention_pairs(neighbourhood, labels)
    earlier = Scored(pairs.near_first, pairs.near_second, expit(log_odds(model.mentions, pairs.table)))
    join(model.mentions, pairs, earlier.probability, SURE)
    blocks = neighbourhood.block[-1] + 1
    is_open = np.bincount(neighbourhood.block[labels == np.arange(len(labels))], minlength=blocks) > 1
    for threshold in (*THRESHOLDS, np.inf):
        if not is_open.any():
            break
        pairs = _cluster_pairs(neighbourhood, labels, is_open, earlier)
        if watch:
            watch(pairs)
        probability = expit(log_odds(model.clusters, pairs.table))
        block = pairs.clusters.block[pairs.first]
        is_open[:] = False
        if threshold < np.inf:
            join(model.clusters, pairs, probability, threshold)
            is_open[block[probability >= THRESHOLDS[-1]]] = True
        settled = np.flatnonzero(~is_open[block])
        apart.append(
            Scored(pairs.near_first[settled], pairs.near_second[settled], _with_orcids(pairs, probability)[settled])
        )
        rivals.append(_links(model.clusters, pairs, probability, _rivals(pairs, probability, settled)))
    none = Scored(earlier.first[:0], earlier.second[:0], earlier.probability[:0])
    final = Scored(*map(np.concatenate, zip(none, *apart, strict=True)))
    return Outcome(
        labels, doubts(neighbourhood, labels, weakest, earlier, final), concatenated(joins), concatenated(rivals)
    )


def _tied(neighbourhood: Neighbourhood) -> tuple[Ints, Links]:
    """The labels after ORCIDs and e-mail addresses have had their say, and the joins that they made."""
    labels = np.arange(len(neighbourhood.mentions), dtype=np.int32)
    if not len(neighbourhood.ties):
        return labels, Links()
    clusters = pooled(neighbourhood, labels, labels)
    first, second = clusters.of_mention[neighbourhood.ties[:, 0]], clusters.of_mention[neighbourhood.ties[:, 1]]
    certain = np.ones(len(first), np.float32)
    # Only an ORCID that was believed across two such names may join names that conflict.
    believed = conflicts(
        neighbourhood.relations,
        neighbourhood.name[neighbourhood.ties[:, 0]],
        neighbourhood.name[neighbourhood.ties[:, 1]],
    )
    linked = link(neighbourhood, clusters, first, second, certain, 1.0, believed)
    made = neighbourhood.ties[linked.joins]
    weights = np.zeros((len(made), len(KINDS)), np.float32)
    links = Links(made[:, 0], made[:, 1], certain[linked.joins], made[:, 2].astype(np.int8), weights)
    return linked.leader[clusters.of_mention], links


def _cluster_pairs(neighbourhood: Neighbourhood, labels: Ints, is_open: Bools, earlier: Scored) -> Pairs:
    clusters = pooled(neighbourhood, labels, np.flatnonzero(is_open[neighbourhood.block]).astype(np.int32))
    first, second = candidates(neighbourhood, clusters, *CLUSTER_PAIRS)
    table = describe(neighbourhood, clusters, first, second, spare=len(CONTEXT))
    table[len(FEATURES) :] = context(neighbourhood, clusters, first, second, table)
    return Pairs(clusters, first, second, *closest(clusters, first, second, earlier), table)


def _both_identified(pairs: Pairs) -> Bools:
    return pairs.clusters.identified[pairs.first] & pairs.clusters.identified[pairs.second]


def _with_orcids(pairs: Pairs, probability: Floats) -> Floats:
    return np.where(_both_identified(pairs), with_other_orcids(probability), probability).astype(np.float32)


def _rivals(pairs: Pairs, probability: Floats, among: Ints) -> Ints:
    """The pairs that are the likeliest of either side, or fairly likely in any case."""
    ends = np.concatenate([pairs.first, pairs.second])
    best = maximum_by(ends, np.tile(probability, 2), len(pairs.clusters.block), 0)
    bar = np.minimum(np.minimum(best[pairs.first], best[pairs.second]), RIVAL)
    return among[probability[among] >= bar[among]]


def _links(forest: Forest, pairs: Pairs, probability: Floats, chosen: Ints) -> Links:
    """Some pairs as decisions, with what each kind of evidence did to their scores."""
    rows = np.ascontiguousarray(pairs.table[:, chosen].T)
    weights = contributions(forest, rows, _KIND, len(KINDS))
    rule = np.where(_both_identified(pairs)[chosen], Rule.OTHER_ORCID, Rule.SCORE).astype(np.int8)
    chance = _with_orcids(pairs, probability)[chosen]
    return Links(pairs.near_first[chosen], pairs.near_second[chosen], chance, rule, weights)
