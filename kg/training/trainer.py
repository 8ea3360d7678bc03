"""Training the scorer. Each forest learns from the decisions that the ones before it lead to."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from kg.core.arrays import Bools, Floats, Ints
from kg.core.errors import BylineError
from kg.core.parallel import both, mapped
from kg.core.progress import Progress, silent
from kg.models.evidence.features import FEATURES
from kg.models.scorer.context import CLUSTER_FEATURES
from kg.models.scorer.doubt import DOUBTS
from kg.models.scorer.forest import Forest
from kg.models.scorer.model import Model
from kg.training.boosting import Examples, averaged, boost
from kg.training.examples import of_clusters, of_mentions, of_names, of_outcome, stacked, thinned
from kg.training.shards import LabelledShard, TrainingSet

LEAST_EXAMPLES = 200

ExamplesOf = Callable[[LabelledShard, Bools], list[Examples]]


def train(
    sets: Sequence[TrainingSet],
    seed: int = 0,
    uses: Callable[[Ints], Bools] = lambda lot: lot >= 0,
    progress: Progress = silent,
    confidence: bool = True,
) -> Model:
    """`uses` says by their lots which name groups may be learned from, so that the others can be measured on.

    Without `confidence`, the model decides as well and is trained sooner, but its confidences mean nothing.
    """

    def gathered(stage: str, examples_of: ExamplesOf) -> list[Examples]:
        def of_set(each: TrainingSet) -> list[Examples]:
            parts = [part for shard in each.shards for part in examples_of(shard, uses(shard.lot))]
            return [thinned(stacked(parts), each.share, seed)] if sum(len(p.target) for p in parts) else []

        found = []
        for done, parts in enumerate(mapped(of_set, sets), 1):
            found += parts
            progress(stage, done, len(sets))
        return found

    costs = _name_costs(gathered("Learning names", of_names))
    pairs = _enough(gathered("Learning pairs of mentions", partial(of_mentions, costs)))
    first = boost(pairs, FEATURES, 80, 0.18, seed)
    # Until there is a second forest, the first stands in for it.
    model = Model(costs, first, first, first)
    early = _enough(gathered("Learning pairs of clusters", partial(of_clusters, model)))
    model = replace(model, clusters=boost(early, CLUSTER_FEATURES, 60, 0.2, seed))
    late = gathered("Learning from its own clusters", partial(of_clusters, model))
    final = replace(model, clusters=_second_stage(_enough(late), seed))
    if not confidence:
        return final

    # A forest is surer of the names that it has learned. So confidence comes from two that each saw half of them.
    outcomes = []
    for half in (0, 1):
        seen = gathered("Learning confidence", partial(_of_half, half, partial(of_clusters, model)))
        halved = replace(model, clusters=boost(stacked(seen or late), CLUSTER_FEATURES, 120, 0.14, seed))
        outcomes += gathered("Learning confidence", partial(_of_half, 1 - half, partial(of_outcome, halved)))
    return replace(final, confidence=boost(_enough(outcomes), DOUBTS, 80, 0.15, seed, leaves=16))


def _enough(parts: list[Examples]) -> Examples:
    if sum(len(part.target) for part in parts) < LEAST_EXAMPLES:
        raise BylineError("There is too little to learn from. Label some hundreds of mentions of names that recur.")
    return stacked(parts)


def _name_costs(parts: list[Examples]) -> Floats:
    """By logistic regression, in which each example counts for both answers, by the shares of its target."""
    from sklearn.linear_model import LogisticRegression

    rows, target, weight = stacked(parts) if parts else _enough(parts)
    answers, weights = np.repeat([1, 0], len(rows)), np.concatenate([weight * target, weight * (1 - target)])
    fitted = LogisticRegression(alpha=1 / 0.3, max_iter=500).fit(np.vstack([rows, rows]), answers, weights + 1e-6)
    return -fitted.coef_[0].astype(np.float32)


def _second_stage(examples: Examples, seed: int) -> Forest:
    """Free trees fit the fields that they know better, and monotone ones carry over better to others."""
    monotone = partial(boost, examples, CLUSTER_FEATURES, 180, 0.08, seed)
    return averaged(*both(monotone, partial(boost, examples, CLUSTER_FEATURES, 300, 0.13, seed, free=True)))


def _of_half(half: int, examples_of: ExamplesOf, shard: LabelledShard, known: Bools) -> list[Examples]:
    # The benchmark deals its folds by the lots' remainders, so the halves go by a high bit.
    return examples_of(shard, known & (shard.lot >> 20 & 1 == half))
