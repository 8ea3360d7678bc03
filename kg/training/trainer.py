"""Training the three forests. Each learns from the decisions that the ones before it lead to."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from kg.core.arrays import Bools, Floats, Ints
from kg.core.errors import BylineError
from kg.core.parallel import both, mapped
from kg.core.progress import Progress, silent
from kg.models.evidence.features import FEATURES, ROW
from kg.models.scorer.context import CLUSTER_FEATURES
from kg.models.scorer.doubt import DOUBTS
from kg.models.scorer.forest import Forest
from kg.models.scorer.model import Model
from kg.models.scorer.stages import Pairs, mention_pairs, partition
from kg.text.names.relations import Family, Given
from kg.training.boosting import Examples, averaged, boost
from kg.training.lessons import Course, Lesson

# Examples that a forest takes from each unit of share.
EXAMPLES = 45_000
LEAST_EXAMPLES = 200


def train(
    courses: Sequence[Course],
    seed: int = 0,
    uses: Callable[[Ints], Bools] = lambda lot: lot >= 0,
    progress: Progress = silent,
) -> Model:
    """`uses` says by their lots which name groups may be learned from, so that the others can be measured on."""

    def gathered(stage: str, examples_of: Callable[[Lesson, Bools], list[Examples]]) -> list[Examples]:
        def of_course(course: Course) -> list[Examples]:
            parts = [part for lesson in course.lessons for part in examples_of(lesson, uses(lesson.lot))]
            return [_thinned(_stacked(parts), course.share, seed)] if sum(len(p.target) for p in parts) else []

        found = []
        for done, parts in enumerate(mapped(of_course, courses), 1):
            found += parts
            progress(stage, done, len(courses))
        return found

    first = boost(_enough(gathered("Learning pairs of mentions", _of_mentions)), FEATURES, 80, 0.18, seed)
    # Until there is a second forest, the first stands in for it.
    model = Model(first, first, first)
    early = _enough(gathered("Learning pairs of clusters", partial(_of_clusters, model)))
    model = replace(model, clusters=boost(early, CLUSTER_FEATURES, 60, 0.2, seed))
    late = _enough(gathered("Learning from its own clusters", partial(_of_clusters, model)))
    # A forest is surer of the names that it has learned. So confidence comes from two that each saw half of them.
    outcomes = []
    for half in (0, 1):
        seen = gathered("Learning confidence", partial(_of_half, half, _of_clusters, model))
        halved = replace(model, clusters=_second_stage(_stacked(seen or [late]), seed))
        outcomes += gathered("Learning confidence", partial(_of_half, 1 - half, _of_outcome, halved))
    return Model(first, _second_stage(late, seed), boost(_enough(outcomes), DOUBTS, 50, 0.15, seed, leaves=12))


def _enough(parts: list[Examples]) -> Examples:
    if sum(len(part.target) for part in parts) < LEAST_EXAMPLES:
        raise BylineError("There is too little to learn from. Label some hundreds of mentions of names that recur.")
    return _stacked(parts)


def _second_stage(examples: Examples, seed: int) -> Forest:
    """Free trees fit the fields that they know better, and monotone ones carry over better to others."""
    monotone = partial(boost, examples, CLUSTER_FEATURES, 180, 0.08, seed)
    return averaged(*both(monotone, partial(boost, examples, CLUSTER_FEATURES, 300, 0.13, seed, free=True)))


def _of_half(
    half: int, examples_of: Callable[[Model, Lesson, Bools], list[Examples]], model: Model, lesson: Lesson, known: Bools
) -> list[Examples]:
    # The benchmark deals its folds by the lots' remainders, so the halves go by a high bit.
    return examples_of(model, lesson, known & (lesson.lot >> 20 & 1 == half))


def rightly_placed(person: Ints, author: Ints) -> Bools:
    """Whether a labelled mention's author is mostly its person, and holds most of that person. A tie is enough."""
    _, cell, sizes = np.unique(np.stack([person, author]), axis=1, return_inverse=True, return_counts=True)
    right = np.ones(len(person), bool)
    for side in (person, author):
        largest = np.zeros(side.max(initial=0) + 1, sizes.dtype)
        np.maximum.at(largest, side, sizes[cell])
        right &= sizes[cell] == largest[side]
    return right


def _of_mentions(lesson: Lesson, known: Bools) -> list[Examples]:
    return [_of_pairs(lesson, known, mention_pairs(lesson.neighbourhood, np.arange(len(known), dtype=np.int32)))]


def _of_clusters(model: Model, lesson: Lesson, known: Bools) -> list[Examples]:
    rounds: list[Examples] = []
    partition(lesson.neighbourhood, model, lambda pairs: rounds.append(_of_pairs(lesson, known, pairs)))
    return rounds


def _of_outcome(model: Model, lesson: Lesson, known: Bools) -> list[Examples]:
    outcome = partition(lesson.neighbourhood, model)
    labelled = np.flatnonzero(known & (lesson.person >= 0))
    right = rightly_placed(lesson.person[labelled], outcome.labels[labelled]).astype(np.float32)
    return [Examples(outcome.doubts[:, labelled].T, right, np.ones_like(right))]


def _of_pairs(lesson: Lesson, known: Bools, pairs: Pairs) -> Examples:
    """The target is the share of labelled pairs of mentions, across the two sides, that are one person."""
    membership, first, second = pairs.clusters.membership, pairs.first, pairs.second
    people = membership @ lesson.people(known)
    labelled = people.sum(axis=1)
    both = (labelled[first] > 0) & (labelled[second] > 0)
    # Labels that list a person's several names would have listed this one too, if it were theirs.
    varied = membership @ (known & lesson.varied).astype(np.float32) > 0
    unlabelled = membership @ (lesson.person >= 0).astype(np.float32) == 0
    loose = (pairs.table[ROW["family_relation"]] < Family.SPELLING) | (
        pairs.table[ROW["given_relation"]] < Given.INITIAL
    )
    stranger = loose & ((varied[first] & unlabelled[second]) | (varied[second] & unlabelled[first]))
    kept = np.flatnonzero(both | stranger)
    first, second = first[kept], second[kept]
    a, b = np.maximum(labelled[first], 1), np.maximum(labelled[second], 1)
    target = (people[first] * people[second]).sum(axis=1) / (a * b)
    # About what a wrong decision costs in B-cubed, damped.
    return Examples(pairs.table[:, kept].T, np.minimum(target, 1), (2 * a * b / (a + b)) ** 0.7)


def _stacked(parts: Sequence[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def _thinned(examples: Examples, share: float, seed: int) -> Examples:
    """A view's examples, no more than its share allows, and weighing its share unless they are very few."""
    most = EXAMPLES * share
    chance: Floats = np.minimum(1, examples.weight * most / examples.weight.sum())
    kept = np.random.default_rng(seed).random(len(chance)) < chance
    weight = examples.weight / chance
    scale = min(most / examples.weight.sum(), 4.0)
    return Examples(examples.rows[kept], examples.target[kept], weight[kept] * scale)
