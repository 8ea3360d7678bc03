"""The accuracy of `auto`, on names that its scorer was not trained on.

python -m benchmarks.accuracy [--folds 2] [--only names,sets,models]

`names` cross-validates by name group and checks the confidence. `sets` leaves each whole set out in turn. `models`
trains again without the adversarial model's vectors, without the sampler's groups, and without both.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np
from scipy.special import expit

from benchmarks.harness import shared
from kg.core.arrays import Floats, Ints, Sparse, coded
from kg.core.parallel import mapped, unsplit_sums
from kg.corpus import blocks as blocking
from kg.corpus import network as corpora
from kg.jobs.training import courses_of
from kg.models.evidence.neighbourhood import Neighbourhood, gather
from kg.models.evidence.profiles import CHANNELS, Channel
from kg.models.scorer.auto import batches
from kg.models.scorer.fitting import fit
from kg.models.scorer.forest import log_odds
from kg.models.scorer.model import Model
from kg.models.scorer.stages import partition
from kg.sources.labels import read_labels
from kg.training import sets, trainer
from kg.training.lessons import Course, lot_of
from kg.training.metrics import Scores
from kg.training.views import bare

TRAINING = ("arnetminer", "qian", "pubmed", "dblp", "acl")
# The name in the table, the papers, the set whose labels they have, and the labels' file.
ROWS = (
    *((name, name, name, "labels.csv") for name in TRAINING),
    ("acl, name variants", "acl", "acl", "labels-variants.csv"),
    ("acl-initials", "acl-initials", "acl", "labels.csv"),
    ("pubmed, sparse", "pubmed", "pubmed", "labels.csv"),
    ("citeseer", "citeseer", "citeseer", "labels.csv"),
    ("cases", "cases", "cases", "labels.csv"),
)
BINS = (0, 0.5, 0.7, 0.85, 0.95, 0.99, 1.01)

Change = Callable[[Neighbourhood], Neighbourhood]


@dataclass(frozen=True)
class Exam:
    name: str
    source: str
    truth: sets.Truth
    lot: Ints  # (labelled,)
    mentions: int
    neighbourhoods: list[Neighbourhood]
    by_name: float  # the better B-cubed F1 of two rules: the same name, and the same family name and initial


def exams() -> Iterator[Exam]:
    for name, papers, source, file in ROWS:
        records = sets.read_records(shared("data", papers))
        corpus = corpora.build(corpora.tables_of(map(bare, records) if name.endswith("sparse") else records))
        labels = read_labels(shared("data", source, file))
        truth = sets.truth_of(corpus, labels)
        if len(truth.mentions) < len(labels):
            raise SystemExit(f"{name}: {len(labels) - len(truth.mentions)} labelled mentions are not people.")
        blocks = blocking.build(corpus)
        chosen = blocks.holding(np.isin(np.arange(corpus.mentions), truth.mentions))
        profiles, _ = fit(corpus, blocks, chosen, device="cpu")
        neighbourhoods = [gather(corpus, blocks, profiles, batch) for batch in batches(blocks, chosen)]
        rules = corpus.name, coded(name.key for name in corpus.names)[0][corpus.name]
        by_name = max(truth.score(rule).b3_f1 for rule in rules)
        yield Exam(name, source, truth, np.array(list(map(lot_of, labels))), corpus.mentions, neighbourhoods, by_name)


def sit(
    exam: Exam, models: Sequence[Model], change: Change = lambda neighbourhood: neighbourhood
) -> tuple[Scores, Ints, Floats]:
    """Each name group is resolved by the model that did not see it. Gives the labelled mentions' answers too."""
    author, confidence = np.zeros((len(models), exam.mentions), np.int64), np.zeros((len(models), exam.mentions))
    for fold, model in enumerate(models):
        for neighbourhood in exam.neighbourhoods:
            outcome = partition(change(neighbourhood), model)
            author[fold, neighbourhood.mentions] = neighbourhood.mentions[outcome.labels] + fold * exam.mentions
            confidence[fold, neighbourhood.mentions] = expit(log_odds(model.confidence, outcome.doubts))
    answer = (exam.lot % len(models) * (exam.source in TRAINING), exam.truth.mentions)
    author[0, exam.truth.mentions] = found = author[answer]
    return exam.truth.score(author[0]), found, confidence[answer]


def folded(courses: list[Course], folds: int) -> list[Model]:
    return list(mapped(lambda fold: trainer.train(courses, uses=lambda lot: lot % folds != fold), range(folds)))


def without_vectors(neighbourhood: Neighbourhood) -> Neighbourhood:
    kinds = ("content", "relation", "discriminator")
    return replace(
        neighbourhood,
        vectors=neighbourhood.vectors | {kind: np.zeros((len(neighbourhood.name), 1), np.float32) for kind in kinds},
    )


def without_groups(neighbourhood: Neighbourhood) -> Neighbourhood:
    kept = np.flatnonzero(neighbourhood.channel != Channel.GROUP)
    private = neighbourhood.private * (np.arange(2 * CHANNELS) % CHANNELS != Channel.GROUP)
    traits = Sparse(neighbourhood.traits[:, kept])
    return replace(
        neighbourhood,
        traits=traits,
        channel=neighbourhood.channel[kept],
        weight=neighbourhood.weight[kept],
        private=private,
    )


def by_names(courses: list[Course], papers: list[Exam], folds: int) -> None:
    models = folded(courses, folds)
    print(f"| Set | Name rule | B-cubed precision | Recall | F1 | Pairwise F1 |\n|---|{'---:|' * 5}")
    right, confidences = [], []
    for exam, (scores, author, confidence) in zip(papers, mapped(lambda e: sit(e, models), papers), strict=True):
        print(f"| {exam.name} | {' | '.join(f'{x:.1f}' for x in (exam.by_name, *scores[3:6], scores.pairwise_f1))} |")
        right.append(trainer.rightly_placed(exam.truth.person, author))
        confidences.append(confidence)
    is_right, confidence = np.concatenate(right), np.concatenate(confidences)
    print("\n| Confidence | Mentions | Mean confidence | Right |\n|---|---:|---:|---:|")
    for low, high in pairwise(BINS):
        inside = (confidence >= low) & (confidence < high)
        claimed, found = confidence[inside].mean(), is_right[inside].mean()
        print(f"| {low} to {min(high, 1)} | {inside.sum():,} | {claimed:.3f} | {found:.3f} |")


def by_sets(courses: list[Course], papers: list[Exam], folds: int) -> None:
    def left_out(source: str) -> list[tuple[str, Scores]]:
        model = trainer.train([course for course in courses if course.source != source])
        return [(exam.name, sit(exam, [model])[0]) for exam in papers if exam.source == source]

    print("| Set left out | B-cubed F1 | Pairwise F1 |\n|---|---:|---:|")
    for rows in mapped(left_out, TRAINING):
        for name, scores in rows:
            print(f"| {name} | {scores.b3_f1:.1f} | {scores.pairwise_f1:.1f} |", flush=True)


def by_models(courses: list[Course], papers: list[Exam], folds: int) -> None:
    changes: dict[str, Change] = {
        "no vectors": without_vectors,
        "no groups": without_groups,
        "neither": lambda neighbourhood: without_groups(without_vectors(neighbourhood)),
    }
    print(f"| B-cubed F1 with | {' | '.join(exam.name for exam in papers)} |\n|---|{'---:|' * len(papers)}")
    for name, change in changes.items():
        poorer = [
            replace(c, lessons=[replace(x, neighbourhood=change(x.neighbourhood)) for x in c.lessons]) for c in courses
        ]
        results = mapped(partial(sit, models=folded(poorer, folds), change=change), papers)
        print(f"| {name} | {' | '.join(f'{scores.b3_f1:.1f}' for scores, _, _ in results)} |", flush=True)


PARTS = {"names": by_names, "sets": by_sets, "models": by_models}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--folds", type=int, default=2)
    parser.add_argument("--only", default=",".join(PARTS))
    options = parser.parse_args()
    unsplit_sums()
    taught, examined = courses_of([shared("data", name) for name in TRAINING], 0), list(exams())
    for part in options.only.split(","):
        PARTS[part](taught, examined, options.folds)
        print(flush=True)
