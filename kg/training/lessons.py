"""Lessons: the labelled blocks of a view, with their evidence gathered, ready for any number of trainings."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kg.core.arrays import Bools, Ints, Ragged, Sparse
from kg.corpus import blocks as blocking
from kg.corpus import network as corpora
from kg.models.evidence.neighbourhood import Neighbourhood, gather
from kg.models.scorer.auto import batches
from kg.models.scorer.fitting import fit
from kg.sources.labels import Label
from kg.training.views import View

# Blocks are drawn from a view until they have so many mentions for each unit of its share.
MENTIONS = 110_000


@dataclass(frozen=True)
class Lesson:
    neighbourhood: Neighbourhood
    person: Ints  # (mentions,) -1 where there is no label
    lot: Ints  # (mentions,) a number drawn from the name group, by which folds are dealt
    varied: Bools  # (mentions,) whether the labels give the person several names

    def people(self, known: Bools) -> Sparse:
        """(mentions, people) for the labels of the marked mentions."""
        labelled = known & (self.person >= 0)
        return Ragged(np.concatenate([[0], np.cumsum(labelled)]), self.person[labelled]).counts(self.person.max() + 1)


@dataclass(frozen=True)
class Course:
    """The lessons of one view."""

    source: str  # the labelled set
    kind: str
    share: float
    lessons: list[Lesson]


def lot_of(label: Label) -> int:
    return zlib.crc32((label.group or label.person).encode()) >> 1


def course(source: str, view: View, seed: int) -> Course:
    corpus = corpora.build(corpora.tables_of(view.records))
    blocks = blocking.build(corpus)
    person, lot = np.full(corpus.mentions, -1, np.int32), np.zeros(corpus.mentions, np.int32)
    people: dict[str, int] = {}
    for mention, label in _placed(corpus, view.labels):
        person[mention], lot[mention] = people.setdefault(label.person, len(people)), lot_of(label)
    labelled = np.flatnonzero(person >= 0)
    pairs = np.unique(np.stack([person[labelled], corpus.name[labelled]]), axis=1)
    varied = np.append(np.bincount(pairs[0]) > 1, False)[person]

    drawn = np.random.default_rng(seed).permutation(np.flatnonzero(blocks.holding(person >= 0)))
    sizes = blocks.members.lengths[drawn]
    chosen = np.zeros(len(blocks), bool)
    chosen[drawn[np.cumsum(sizes) - sizes < MENTIONS * view.share]] = True
    profiles, _ = fit(corpus, blocks, chosen, seed=seed, device="cpu")
    neighbourhoods = [gather(corpus, blocks, profiles, batch) for batch in batches(blocks, chosen)]
    lessons = [
        Lesson(
            neighbourhood, person[neighbourhood.mentions], lot[neighbourhood.mentions], varied[neighbourhood.mentions]
        )
        for neighbourhood in neighbourhoods
    ]
    return Course(source, view.kind, view.share, lessons)


def _placed(corpus: corpora.Corpus, labels: list[Label]) -> Iterator[tuple[int, Label]]:
    papers = set(corpus.paper_ids)
    numbers = {mention_id: number for number, mention_id in enumerate(corpus.mention_ids)}
    for label in labels:
        if label.paper in papers and (number := numbers.get(f"{label.paper}#{label.position}")) is not None:
            yield number, label
