"""Training examples: what a labelled shard teaches about names, pairs and outcomes."""

from collections.abc import Sequence

import numpy as np

from kg.core.arrays import Bools, Floats, Ints, Ragged, one_each
from kg.models.evidence.features import ROW
from kg.models.evidence.names import UNRELATED
from kg.models.scorer.model import Model
from kg.models.scorer.stages import Pairs, mention_pairs, partition
from kg.text.names.relations import Family, Given
from kg.training.boosting import Examples
from kg.training.metrics import rightly_placed
from kg.training.shards import LabelledShard

# Examples that a forest takes from each unit of share.
EXAMPLES = 45_000
# Below these log10 chances of a name, two labels of an algorithm are not believed to be two people: with something in
# common, and in any case.
DOUBTED_WITH_TIES, DOUBTED = -4.0, -6.5
# Such labels hide merges, and the splits that the algorithm made too. So each error that they show counts as so many.
UNSEEN = 3.0


def of_names(shard: LabelledShard, known: Bools) -> list[Examples]:
    """An example for each two related names: their edits, and the share of their labelled pairs that are one person."""
    relations = shard.neighbourhood.relations
    people = one_each(shard.neighbourhood.name, len(relations.given)).T.tocsr() @ shard.people(known)
    labelled, first, second = people.sum(axis=1), Ragged(relations.starts, relations.others).owners, relations.others
    own = labelled[first] * (first == second)  # a mention makes no pair with itself
    pairs = labelled[first] * labelled[second] - own
    rows = np.flatnonzero((pairs > 0) & (first <= second))
    same = (people[first[rows]] * people[second[rows]]).sum(axis=1) - own[rows]
    return [Examples(relations.edits[rows].astype(np.float32), same / pairs[rows], np.ones(len(rows)))]


def of_mentions(name_costs: Floats, shard: LabelledShard, known: Bools) -> list[Examples]:
    labels, cost = np.arange(len(known), dtype=np.int32), shard.neighbourhood.relations.edits @ name_costs
    return [_of_pairs(shard, known, mention_pairs(shard.neighbourhood, labels, cost))]


def of_clusters(model: Model, shard: LabelledShard, known: Bools) -> list[Examples]:
    rounds: list[Examples] = []
    partition(shard.neighbourhood, model, lambda pairs: rounds.append(_of_pairs(shard, known, pairs)))
    return rounds


def of_outcome(model: Model, shard: LabelledShard, known: Bools) -> list[Examples]:
    outcome = partition(shard.neighbourhood, model)
    labelled = np.flatnonzero(known & (shard.person >= 0))
    person, author = shard.person[labelled], outcome.labels[labelled]
    right = rightly_placed(person, author, merges_count=not shard.oversplit).astype(np.float32)
    return [Examples(outcome.doubts[:, labelled].T, right, np.where(shard.oversplit & (right == 0), UNSEEN, 1.0))]


def _of_pairs(shard: LabelledShard, known: Bools, pairs: Pairs) -> Examples:
    """The target is the share of labelled pairs of mentions, across the two sides, that are one person."""
    membership, first, second, table = pairs.clusters.membership, pairs.first, pairs.second, pairs.table
    people = membership @ shard.people(known)
    labelled = people.sum(axis=1)
    both = (labelled[first] > 0) & (labelled[second] > 0)
    # Labels that list a person's several names would likely list this one too, if it were theirs.
    varied = membership @ (known & shard.varied).astype(np.float32) > 0
    unlabelled = membership @ (shard.person >= 0).astype(np.float32) == 0
    loose = (table[ROW["family_relation"]] < Family.SPELLING) | (table[ROW["given_relation"]] < Given.INITIAL)
    in_company = table[ROW["coauthor_key_cosine"]] > 0
    stranger = (
        loose
        & (table[ROW["name_cost"]] < UNRELATED)
        & ~in_company
        & ((varied[first] & unlabelled[second]) | (varied[second] & unlabelled[first]))
    )
    kept: Ints = np.flatnonzero(both | stranger)
    a, b = np.maximum(labelled[first[kept]], 1), np.maximum(labelled[second[kept]], 1)
    target = np.minimum((people[first[kept]] * people[second[kept]]).sum(axis=1) / (a * b), 1)
    # About what a wrong decision costs in B-cubed, damped.
    weight = (2 * a * b / (a + b)) ** 0.7
    if shard.oversplit:
        tied = in_company[kept] | (table[ROW["institution_cosine"], kept] > 0)
        rare = table[ROW["name_chance"], kept] < np.where(tied, DOUBTED_WITH_TIES, DOUBTED)
        doubted = (
            rare
            & (in_company | ~loose)[kept]
            & (table[ROW["conflicting_names"], kept] == 0)
            & (table[ROW["name_cost"], kept] < UNRELATED)
        )
        believed = (target > 0.5) | ~doubted
        kept, target, weight = kept[believed], target[believed], weight[believed]
    return Examples(table[:, kept].T, target, weight)


def stacked(parts: Sequence[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def thinned(examples: Examples, share: float, seed: int) -> Examples:
    """A view's examples, no more than its share allows, and weighing its share unless they are very few."""
    most = EXAMPLES * share
    chance: Floats = np.minimum(1, examples.weight * most / examples.weight.sum())
    kept = np.random.default_rng(seed).random(len(chance)) < chance
    weight = examples.weight / chance
    scale = min(float(most / examples.weight.sum()), 4.0)
    return Examples(examples.rows[kept], examples.target[kept], weight[kept] * scale)
