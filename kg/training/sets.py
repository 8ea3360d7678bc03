"""Labelled sets: a corpus with the true person of some of its mentions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from kg.core.arrays import Bools, Ints, coded
from kg.core.errors import BylineError
from kg.corpus import network as corpora
from kg.corpus.records import corpus_of
from kg.sources import reading
from kg.sources.labels import Label, read_labels
from kg.sources.records import Problem, Record
from kg.training.metrics import Scores, score


@dataclass(frozen=True)
class Truth:
    mentions: Ints  # (labelled,) mentions of the corpus
    person: Ints  # (labelled,)
    group: Ints  # (labelled,) the name group

    def score(self, author: Ints) -> Scores:
        """Score a partition, given as the author of every mention of the corpus."""
        return score(self.person.tolist(), author[self.mentions].tolist(), self.group.tolist())

    def only(self, kept: Bools) -> "Truth":
        return Truth(self.mentions[kept], self.person[kept], self.group[kept])


def read_records(folder: Path) -> list[Record]:
    files = sorted(folder.glob("papers.*"))
    if not files:
        raise BylineError(f"{folder} has no papers file. A labelled set is a folder with papers.jsonl and labels.csv.")
    records = []
    for _, item in reading.read(files[:1]):
        if not isinstance(item, Problem):
            records.append(item)
        elif item.is_error:
            raise BylineError(str(item))
    return records


def all_labels(folder: Path) -> list[Label]:
    """The labels of every `labels*` file. People of two files are one person where they have a mention in common."""
    files = sorted(folder.glob("labels*"))
    if not files:
        raise BylineError(f"{folder} has no labels.csv. A labelled set is a folder with papers.jsonl and labels.csv.")
    people = DisjointSet()
    first: dict[tuple[str, int], Label] = {}
    for file in files:
        for label in read_labels(file):
            person = f"{file.name}:{label.person}"
            people.add(person)
            people.merge(first.setdefault((label.paper, label.position), replace(label, person=person)).person, person)
    return [replace(label, person=people[label.person]) for label in first.values()]


def truth_of(corpus: corpora.Corpus, labels: Sequence[Label]) -> Truth:
    """The labels of those mentions that a corpus from `kg.corpus.records.corpus_of` has."""
    numbers = {mention_id: number for number, mention_id in enumerate(corpus.mention_ids)}
    found = [(numbers[key], label) for label in labels if (key := f"{label.paper}#{label.position}") in numbers]
    return Truth(
        np.array([number for number, _ in found], np.int32),
        coded(label.person for _, label in found)[0],
        coded(label.group or "all" for _, label in found)[0],
    )


def load(folder: Path, labels: Path | None = None) -> tuple[corpora.Corpus, Truth]:
    """A folder's papers, and its `labels.csv` unless another file is named."""
    corpus = corpus_of(read_records(folder))
    return corpus, truth_of(corpus, read_labels(labels or folder / "labels.csv"))
