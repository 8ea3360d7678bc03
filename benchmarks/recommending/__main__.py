"""Measures recommendations against their baselines, or trains the shipped rankers."""

import argparse
import csv
import random
import statistics
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import msgspec
import numpy as np

from benchmarks.api import Caller, serving
from benchmarks.harness import best_seconds, byline, ratio_row, shared
from benchmarks.recommending import models
from benchmarks.recommending.baselines import baselines, frequent_senior
from benchmarks.recommending.corpora import Trial, opened, past_of, resolved
from kg.recommending import lineage, ranking
from kg.recommending.index import index_of
from kg.recommending.kinds import What
from kg.recommending.publications import Ints, row
from kg.recommending.ranking import Ranker
from kg.recommending.signals import Candidates, greatest
from kg.text import names
from kg.training.recommending import train

COLLABORATORS, PAPERS, MENTORS = What.COLLABORATORS, What.PAPERS, What.MENTORS
# What is trained on ends, with its three years of answers, no later than the cut-off of what is reported.
TRAINING = [
    Trial("acl", 2018, COLLABORATORS, 2500),
    Trial("scopus-drugs", 2016, COLLABORATORS, 600),
    Trial("wos-cartography", 2016, COLLABORATORS, 200),
    Trial("acl", 2018, MENTORS, 1500),
    Trial("scopus-drugs", 2016, MENTORS, 300),
    Trial("acl", 2006, PAPERS, 1500),
    Trial("acl", 2006, PAPERS, 600, "counts"),
    Trial("acl", 2006, PAPERS, 900, "nothing"),
    Trial("wos-cartography", 2016, PAPERS, 300),
]
REPORTED = [
    Trial("acl", 2021, COLLABORATORS, 2000),
    Trial("scopus-drugs", 2019, COLLABORATORS, 1000),
    Trial("acl", 2021, MENTORS, 1500),
    Trial("scopus-drugs", 2019, MENTORS, 1000),
    Trial("acl", 2009, PAPERS, 1500),
    Trial("acl", 2009, PAPERS, 1500, "counts"),
    Trial("acl", 2009, PAPERS, 1500, "nothing"),
    Trial("wos-cartography", 2019, PAPERS, 1000),
]
TARGETS = {COLLABORATORS: 1.4, PAPERS: 1.5, MENTORS: 1.5}
FAMILIES = {
    "walks over co-authors": "second third fourth sixth any_second by_coauthors by_second by_third",
    "words": "subject wider_subject on_subject near_subject by_specialists cited_on_subject cited_by_specialists",
}
Examples = list[tuple[Candidates, Ints]]


def recall(best: Ints, answers: Ints) -> float:
    return 100 * float(np.isin(answers, best[:20]).mean())


def recalls(examples: Examples, ranker: Ranker) -> list[float]:
    return [recall(ranking.ranked(found, ranker).numbers, answers) for found, answers in examples]


def retrain(workspaces: Path) -> None:
    rankers = {}
    for what in TARGETS:
        pasts = (past_of(workspaces, trial) for trial in TRAINING if trial.what is what)
        examples = [(past.candidates(what, each), each.answers) for past in pasts for each in past.questions]
        rankers[what] = train(examples, list(examples[0][0].signals))
    ranking.SHIPPED.write_bytes(msgspec.json.encode(rankers) + b"\n")


def accuracy(workspaces: Path) -> None:
    print("Recall at 20 over the next three years. The ratio is to the best baseline without a star.")
    for trial in REPORTED:
        past, ranker = past_of(workspaces, trial), ranking.shipped()[trial.what]
        ours = np.array(recalls([(past.candidates(trial.what, q), q.answers) for q in past.questions], ranker))
        theirs = {
            name: np.array([recall(greatest(scores(q.author) * q.allowed, 20), q.answers) for q in past.questions])
            for name, scores in baselines(past.whole, trial.what).items()
        }
        best = max((each for name, each in theirs.items() if "*" not in name), key=np.mean)
        drawn = np.random.default_rng(0).integers(len(ours), size=(1000, len(ours)))
        low, high = np.quantile(ours[drawn].mean(axis=1) / best[drawn].mean(axis=1), [0.025, 0.975])
        ratio, target = ours.mean() / best.mean(), TARGETS[trial.what]
        print(
            f"{trial.what} in {trial.corpus} to {trial.year}, seeing {trial.sees}, {len(ours):,} authors:",
            f"{ours.mean():.1f};",
            *(f"{name} {each.mean():.1f};" for name, each in theirs.items()),
            f"ratio {ratio:.2f} ({low:.2f} to {high:.2f}); target {target}: {'met' if ratio >= target else 'MISSED'}",
            flush=True,
        )


def ablation(workspaces: Path) -> None:
    """Each row is trained again on `acl` alone."""

    def examples(trials: Sequence[Trial], what: What) -> Examples:
        trial = next(each for each in trials if each.what is what)._replace(authors=1000)
        past = past_of(workspaces, trial)
        if (fit := fits.get(trial.year)) is None:
            fit = fits[trial.year] = models.Models("acl", past.seen, resolved(workspaces, "acl").paper_of)
        found = [(past.candidates(what, question), question.answers) for question in past.questions]
        for (each, _), question in zip(found, past.questions, strict=True):
            each.signals.update(fit.signals(question.author, what, each.numbers))
        return found

    fits: dict[int, models.Models] = {}
    for what in TARGETS:
        earlier, later, usual = examples(TRAINING, what), examples(REPORTED, what), ranking.shipped()[what].signals
        of_models = [name for family in models.FAMILIES.values() for name in family]
        rows = {"Byline's signals": usual}
        rows |= {f"without {kind}": [n for n in usual if n not in some.split()] for kind, some in FAMILIES.items()}
        rows |= {f"with {kind}": usual + some for kind, some in models.FAMILIES.items()}
        rows |= {"with all three": usual + of_models, "those three alone": of_models}
        first = None
        for label, signals in rows.items():
            found = np.array(recalls(later, train(earlier, signals)))
            first = found if first is None else first
            error = np.std(found - first) / np.sqrt(len(found))
            print(f"{what:<14} {label:<40} {found.mean():5.1f}  standard error of the change {error:.1f}", flush=True)


def past_mentors(workspaces: Path) -> None:
    """The weights were chosen on one half of the students, by a checksum of their names."""

    def key(name: str) -> object:
        parsed = names.parse(name)
        return parsed.family, parsed.given[:1]

    with shared("data", "advisers.tsv").open(encoding="utf-8") as file:
        pairs = list(csv.reader(file, delimiter="\t"))[1:]
    right = defaultdict(list)
    for corpus in ("dblp-conferences", "acl"):
        found, shown, _ = resolved(workspaces, corpus)
        index, bearers = index_of(found), defaultdict(list)
        for author, name in enumerate(shown):
            bearers[key(name)].append(author)
        for student, adviser in pairs:
            for author in bearers[key(student)]:
                if advisers := set(found.teams[row(index.papers_of, author)].indices) & set(bearers[key(adviser)]):
                    ours = set(lineage.past_mentors(index, author).numbers[:1]) & advisers
                    for part in (corpus, "held-out half" if zlib.crc32(student.encode()) % 2 else "chosen half", "all"):
                        right[part].append((bool(ours), frequent_senior(index, author) in advisers))
                    break
    for part, each in sorted(right.items()):
        share, rule = 100 * np.mean(each, axis=0)
        print(f"Past mentor first, {part}, {len(each)} pairs: {share:.0f}%; the rule {rule:.0f}%; target 75%")


def speed(workspaces: Path) -> None:
    found = resolved(workspaces, "acl").publications
    busiest = [found.authors[at] for at in greatest(found.teams.sum(axis=0), 10)]
    authors = [*busiest, *random.Random(0).sample(found.authors, 30)]
    query = """query($id: ID!, $what: String!) {
      recommendations(author: $id, what: $what) { score reasons author { id name } paper { id title } } }"""
    with opened(workspaces, "acl") as graph:
        shown = best_seconds(partial(byline, "show", authors[-1]), 3)
        for file in graph.cache.glob("recommending-*"):
            file.unlink()
        ratio_row("First `recommend`, against `show`", byline("recommend", authors[-1]).seconds, shown)
        with graph.lease("benchmark"):
            graph.atomically(lambda _: None)
        ratio_row("The first after a writer", byline("recommend", authors[-1]).seconds, shown)
        ratio_row("A later one", best_seconds(partial(byline, "recommend", authors[-1]), 3), shown)
        with serving() as url:
            call = Caller(url)
            for what in What:
                call(query, id=busiest[0], what=what)
                times = [best_seconds(partial(call, query, id=id, what=what), 1) for id in authors]
                ratio_row(f"Served {what}, median, against 300 ms", statistics.median(times), 0.3, 1)
                ratio_row(f"Served {what}, slowest", max(times), 0.3, 1)


def main() -> None:
    parts = {"accuracy": accuracy, "past-mentors": past_mentors, "speed": speed, "ablation": ablation, "train": retrain}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["accuracy", "past-mentors"], help=f"any of {', '.join(parts)}")
    parser.add_argument("--workspaces", type=Path, help="a folder in which the resolved corpora are kept between runs")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {', '.join(unknown)}")
    with tempfile.TemporaryDirectory(prefix="byline-") as scratch:
        for part in options.parts:
            parts[part]((options.workspaces or Path(scratch)).resolve())


if __name__ == "__main__":
    main()
