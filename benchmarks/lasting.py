"""Whether authors last through new papers, reruns and another seed, and what the review queue is worth.

python -m benchmarks.lasting [ids] [review] [--set NAME]
"""

import argparse
import gzip
import random
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from benchmarks.harness import byline, scratch_workspace, shared
from kg.curation import answers, references, review
from kg.exports import assignment
from kg.jobs import corrections, transfer
from kg.sources.labels import Label, read_labels
from kg.store.connection import Graph, connect
from kg.training import metrics

RUNS = 20
ANSWERS = 100
RANDOM_TRIALS = 10

Authors = dict[tuple[str, int], str]


def ids(name: str) -> None:
    labels = read_labels(shared("data", name, "labels.csv"))
    with gzip.open(shared("data", name, "papers.jsonl.gz"), "rb") as file:
        lines = file.readlines()
    random.Random(0).shuffle(lines)
    most = round(0.95 * len(lines))

    with scratch_workspace() as home, connect() as graph:
        _add(home, "all", lines)
        first = _authors(graph)
        full_f1 = _f1(labels, first)
        byline("resolve", "--full")
        kept = _kept(first, _authors(graph))
        _row("Ids kept by a second full run, %", kept, "all", kept == 100)
        byline("resolve", "--full", "--seed", 1)
        kept = _kept(first, _authors(graph))
        _row("Ids kept under another seed, %", kept, "over 98", kept > 98)

    with scratch_workspace() as home, connect() as graph:
        _add(home, "most", lines[:most])
        earlier = _authors(graph)
        for run in range(RUNS):
            _add(home, f"more-{run}", lines[most + run :: RUNS])
        later = _authors(graph)
        with graph.session() as session:
            successors = dict(session.run("MATCH (old:RetiredAuthor)-[:BECAME]->(a) RETURN old.id, a.id").values())
        kept = _kept({mention: successors.get(author, author) for mention, author in earlier.items()}, later)
        _row("Ids kept or redirected from 95% to all, %", kept, "over 99", kept > 99)
        f1 = _f1(labels, later)
        _row(f"B-cubed F1 after {RUNS} runs, {full_f1:.2f} at once", f1, "within 0.2", f1 >= full_f1 - 0.2)


def queue(name: str) -> None:
    """The labels play the curator. They know only some mentions, so they pass over questions about the others."""
    labels = read_labels(shared("data", name, "labels.csv"))
    person = {f"{label.paper}#{label.position}": label.person for label in labels}
    with scratch_workspace(), connect() as graph:
        byline("run", shared("data", name, "papers.jsonl.gz"))
        start = _f1(labels, _authors(graph))

        def removed(pairs: list[tuple[str, str]]) -> float:
            """The points of B-cubed F1 that the answers gain. They are undone afterwards."""
            given = [answers.Answer("", "same" if person[a] == person[b] else "different", a, b, "") for a, b in pairs]
            made = transfer.answer(graph, given).applied
            gain = _f1(labels, _authors(graph)) - start
            for _ in range(made):
                corrections.undo(graph)
            return gain

        label_of = {references.find(graph, label).mention: label for label in person}
        asked = [(label_of.get(q.first.id), label_of.get(q.second.id)) for q in review.questions(graph, 50 * ANSWERS)]
        known = [(at, (a, b)) for at, (a, b) in enumerate(asked) if a and b][:ANSWERS]
        by_queue = removed([pair for _, pair in known])
        by_top = removed([pair for at, pair in known if at < ANSWERS])
        by_chance = fmean(removed(_random_pairs(labels, seed)) for seed in range(RANDOM_TRIALS))

    print(f"B-cubed F1 before any answer: {start:.2f}")
    print(f"{len(known)} answers, from the first {known[-1][0] + 1} questions of the queue: {by_queue:+.2f}")
    print(f"{sum(at < ANSWERS for at, _ in known)} answers, from its first {ANSWERS} questions: {by_top:+.2f}")
    print(f"{ANSWERS} answers about random pairs within a name, mean of {RANDOM_TRIALS}: {by_chance:+.2f}")
    times = by_queue / by_chance if by_chance > 0 else float("inf")
    _row("Error removed by the queue, against random", times, "at least 5", by_queue > 0 and times >= 5)


def _random_pairs(labels: list[Label], seed: int) -> list[tuple[str, str]]:
    """A random mention, and a random other one of its name."""
    groups = defaultdict(list)
    for label in labels:
        groups[label.group].append(f"{label.paper}#{label.position}")
    chance = random.Random(seed)
    chosen = chance.choices([label.group for label in labels if len(groups[label.group]) > 1], k=ANSWERS)
    return [(a, b) for a, b in (chance.sample(groups[group], 2) for group in chosen)]


def _add(home: Path, name: str, lines: list[bytes]) -> None:
    path = home.parent / f"{name}.jsonl"
    path.write_bytes(b"".join(lines))
    byline("run", path)


def _authors(graph: Graph) -> Authors:
    return {(paper, position): author for _, paper, position, author in assignment.authors(graph) if author}


def _f1(labels: list[Label], authors: Authors) -> float:
    rows = [(label.person, authors[label.paper, label.position], label.group) for label in labels]
    return metrics.score(*zip(*rows, strict=True)).b3_f1


def _kept(earlier: Authors, later: Authors) -> float:
    return 100 * fmean(later[mention] == author for mention, author in earlier.items())


def _row(what: str, value: float, target: str, met: bool) -> None:
    print(f"{what:<44} {value:9.3f}    target {target}: {'met' if met else 'MISSED'}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="ids (on acl), review (on arnetminer); by default both")
    parser.add_argument("--set", help="another labelled set")
    arguments = parser.parse_args()
    parts = {"ids": (ids, "acl"), "review": (queue, "arnetminer")}
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    for measure, name in map(parts.__getitem__, arguments.parts or parts):
        measure(arguments.set or name)


if __name__ == "__main__":
    main()
