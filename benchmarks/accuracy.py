"""The accuracy of `auto`, on names that its scorer was not trained on.

python -m benchmarks.accuracy [--only names,ids,sets,models] [--save MODEL.npz]

`names` cross-validates by name group and checks the confidence. `ids` gives `dblp` simulated source ids. `sets` leaves
whole sets out. `models` trains again without the adversarial model's vectors and the sampler's groups.
`--save` also trains on everything, as `byline train` does, from the evidence that is gathered by then.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

import msgspec
import numpy as np
from scipy.special import expit

from benchmarks.harness import shared
from kg.core.arrays import Bools, Floats, Ints, Sparse, coded
from kg.core.parallel import mapped, unsplit_sums
from kg.corpus import shards
from kg.corpus.records import corpus_of
from kg.jobs.training import training_sets
from kg.models.evidence.channels import CHANNELS, Channel
from kg.models.evidence.neighbourhood import Neighbourhood
from kg.models.scorer import auto, model
from kg.models.scorer.fitting import fit
from kg.models.scorer.forest import log_odds
from kg.models.scorer.model import Model
from kg.models.scorer.stages import partition
from kg.sources.labels import Label, read_labels
from kg.sources.records import Record
from kg.training import metrics, sets, trainer
from kg.training.rewriting import bare
from kg.training.shards import TrainingSet, lot_of

BENCHMARKS = ("arnetminer", "qian", "pubmed", "dblp", "acl")
NEVER_TRAINED_ON = ("citeseer", "cases", "cases-world", "teams")
FOLDS = 2
BINS = (0, 0.5, 0.7, 0.85, 0.95, 0.99, 1.01)
STRAY, LUMPED = 0.03, 0.02

Change = Callable[[Neighbourhood], Neighbourhood]


@dataclass(frozen=True)
class TestSet:
    name: str
    source: str  # the set whose labels it has
    truth: sets.Truth
    lot: Ints  # (labelled,)
    mentions: int
    neighbourhoods: list[Neighbourhood]
    by_name: float  # the better B-cubed F1 of two rules: the same name, and the same family name and initial


@dataclass(frozen=True)
class Answers:
    scores: metrics.Scores
    right: Bools  # (labelled,) see `metrics.rightly_placed`
    split: Bools  # (labelled,) apart from most of its person
    confidence: Floats  # (labelled,)


def trained_on() -> list[Path]:
    return [*(shared("data", name) for name in BENCHMARKS), *sorted(shared("data", "searches").iterdir())]


def test_set(name: str, source: str, records: Sequence[Record], labels: Sequence[Label]) -> TestSet:
    corpus = corpus_of(records)
    people = set(corpus.mention_ids.tolist())
    labels = [label for label in labels if f"{label.paper}#{label.position}" in people]
    truth, (blocks, fitted) = sets.truth_of(corpus, labels), fit(corpus, device="cpu")
    shard = shards.whole(corpus, blocks, blocks.holding(np.isin(np.arange(corpus.mentions), truth.mentions)))
    neighbourhoods = auto.neighbourhoods(shard, fitted)
    rules = corpus.name, coded(name.key for name in corpus.names)[0][corpus.name]
    by_name = max(truth.score(rule).b3_f1 for rule in rules)
    return TestSet(name, source, truth, np.array(list(map(lot_of, labels))), corpus.mentions, neighbourhoods, by_name)


def test_sets() -> Iterator[TestSet]:
    for folder in (*trained_on(), *(shared("data", name) for name in NEVER_TRAINED_ON)):
        name, records, labels = folder.name, sets.read_records(folder), read_labels(folder / "labels.csv")
        yield test_set(name, name, records, labels)
        if name == "pubmed":
            yield test_set("pubmed, sparse", name, list(map(bare, records)), labels)
        if name == "acl":
            yield test_set("acl, name variants", name, records, read_labels(folder / "labels-variants.csv"))
            yield test_set("acl-initials", name, sets.read_records(shared("data", "acl-initials")), labels)


def answers(test: TestSet, models: Sequence[Model], change: Change = lambda neighbourhood: neighbourhood) -> Answers:
    """Each name group is resolved by the model that did not see it."""
    models = models[:1] if test.source in NEVER_TRAINED_ON else models
    author, confidence = np.zeros((len(models), test.mentions), np.int64), np.zeros((len(models), test.mentions))
    for fold, scorer in enumerate(models):
        for neighbourhood in test.neighbourhoods:
            outcome = partition(change(neighbourhood), scorer)
            author[fold, neighbourhood.mentions] = neighbourhood.mentions[outcome.labels]
            if scorer.confidence is not scorer.mentions:
                confidence[fold, neighbourhood.mentions] = expit(log_odds(scorer.confidence, outcome.doubts))
    person, own_fold = test.truth.person, (test.lot % len(models), np.arange(len(test.lot)))
    author = author[:, test.truth.mentions]
    # A mention is scored in its own fold's whole answer, so that merges with the other fold's names count too.
    precision, recall, right, whole = np.stack([_of_mentions(person, each) for each in author], axis=1)[:, *own_fold]
    p, r = 100 * precision.mean(), 100 * recall.mean()
    is_right = np.bincount(person, np.minimum(precision, recall) >= 0.9) > 0
    top = 100 * is_right[np.argsort(-np.bincount(person), kind="stable")[: metrics.TOP]].mean()
    pairwise_scores = metrics.score(person.tolist(), author[own_fold].tolist(), test.truth.group.tolist())[:3]
    scores = metrics.Scores(*pairwise_scores, p, r, 2 * p * r / (p + r), top)
    return Answers(scores, right > 0, whole == 0, confidence[:, test.truth.mentions][own_fold])


def _of_mentions(person: Ints, author: Ints) -> Floats:
    """(4, labelled): precision, recall, whether it is rightly placed, and whether it is with most of its person."""
    _, cell, sizes = np.unique(np.stack([person, author]), axis=1, return_inverse=True, return_counts=True)
    shares = [sizes[cell] / np.bincount(side)[side] for side in (author, person)]
    return np.array([*shares, metrics.rightly_placed(person, author), metrics.rightly_placed(person, author, False)])


def folded(training: Sequence[TrainingSet], confidence: bool) -> list[Model]:
    return [
        trainer.train(training, uses=lambda lot, fold=fold: lot % FOLDS != fold, confidence=confidence)
        for fold in range(FOLDS)
    ]


def by_names(models: list[Model], tests: list[TestSet]) -> None:
    print(f"| Set | Name rule | B-cubed precision | Recall | F1 | Pairwise F1 | `top_right` |\n|---|{'---:|' * 6}")
    found = list(mapped(partial(answers, models=models), tests))
    for test, each in zip(tests, found, strict=True):
        figures = test.by_name, *each.scores[3:6], each.scores.pairwise_f1
        print(f"| {test.name} | {' | '.join(f'{x:.2f}' for x in figures)} | {each.scores.top_right:.0f} |")
    is_right, confidence = np.concatenate([x.right for x in found]), np.concatenate([x.confidence for x in found])
    print("\n| Confidence | Mentions | Mean confidence | Right |\n|---|---:|---:|---:|")
    for low, high in pairwise(BINS):
        inside = (confidence >= low) & (confidence < high)
        claimed, right = confidence[inside].mean(), is_right[inside].mean()
        print(f"| {low} to {min(high, 1)} | {inside.sum():,} | {claimed:.3f} | {right:.3f} |")
    scopus = [x.confidence[x.split] for test, x in zip(tests, found, strict=True) if test.name.startswith("scopus")]
    split = np.concatenate(scopus)
    print(f"\nOf {len(split):,} wrongly split Scopus mentions, {np.mean(split > 0.95):.0%} claim over 0.95.")


def by_ids(models: list[Model], tests: list[TestSet]) -> None:
    """Some mentions get a stray id, and some people that of a namesake."""
    folder, chance, people = shared("data", "dblp"), random.Random(0), defaultdict(set)
    labels = read_labels(folder / "labels.csv")
    for label in labels:
        people[label.group].add(label.person)
    id_of = {
        person: chance.choice(sorted(namesakes - {person}) or [person]) if chance.random() < LUMPED else person
        for namesakes in people.values()
        for person in sorted(namesakes)
    }
    ids = {(x.paper, x.position): str(x) if chance.random() < STRAY else id_of[x.person] for x in labels}
    records = []
    for record in sets.read_records(folder):
        authors = (
            msgspec.structs.replace(author, ids={"scopus": id}) if (id := ids.get((record.id, at))) else author
            for at, author in enumerate(record.authors, 1)
        )
        records.append(msgspec.structs.replace(record, authors=tuple(authors)))
    alone = metrics.score((x.person for x in labels), (ids[x.paper, x.position] for x in labels), (0 for _ in labels))
    without = answers(next(test for test in tests if test.name == "dblp"), models).scores
    both = answers(test_set("dblp", "dblp", records, labels), models).scores
    print(
        f"B-cubed F1 on dblp: the ids alone {alone.b3_f1:.2f}, Byline alone {without.b3_f1:.2f}, both {both.b3_f1:.2f}"
    )


def by_sets(training: Sequence[TrainingSet], tests: list[TestSet]) -> None:
    """Each of five scorers does without one benchmark and a fifth of the searches."""
    names = [folder.name for folder in trained_on()]
    print("| Set left out | B-cubed precision | Recall | F1 | `top_right` |\n|---|---:|---:|---:|---:|")
    for first in range(len(BENCHMARKS)):
        left_out = names[first :: len(BENCHMARKS)]
        scorer = trainer.train([each for each in training if each.source not in left_out], confidence=False)
        for test in (test for test in tests if test.source in left_out):
            figures = answers(test, [scorer]).scores[3:]
            print(f"| {test.name} | {' | '.join(f'{x:.2f}' for x in figures)} |", flush=True)


def without_models(neighbourhood: Neighbourhood) -> Neighbourhood:
    kept = np.flatnonzero(neighbourhood.channel != Channel.GROUP)
    nothing = np.zeros((len(neighbourhood.name), 1), np.float32)
    return replace(
        neighbourhood,
        vectors=neighbourhood.vectors | dict.fromkeys(("content", "relation", "discriminator"), nothing),
        traits=Sparse(neighbourhood.traits[:, kept]),
        channel=neighbourhood.channel[kept],
        weight=neighbourhood.weight[kept],
        private=neighbourhood.private * (np.arange(2 * CHANNELS) % CHANNELS != Channel.GROUP),
    )


def by_models(training: Sequence[TrainingSet], tests: list[TestSet]) -> None:
    poorer = [
        replace(each, shards=[replace(x, neighbourhood=without_models(x.neighbourhood)) for x in each.shards])
        for each in training
    ]
    found = mapped(partial(answers, models=folded(poorer, False), change=without_models), tests)
    print("| Set | B-cubed F1 without the two models |\n|---|---:|")
    for test, each in zip(tests, found, strict=True):
        print(f"| {test.name} | {each.scores.b3_f1:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", default="names,ids,sets,models")
    parser.add_argument("--save", type=Path)
    options = parser.parse_args()
    unsplit_sums()
    training = training_sets(trained_on(), 0)
    if options.save:
        model.save(trainer.train(training), options.save)
    tests, models = list(test_sets()), cache(lambda: folded(training, True))
    parts = {
        "names": lambda: by_names(models(), tests),
        "ids": lambda: by_ids(models(), tests),
        "sets": lambda: by_sets(training, tests),
        "models": lambda: by_models(training, tests),
    }
    for part in options.only.split(","):
        parts[part]()
        print(flush=True)


if __name__ == "__main__":
    main()
