"""Labelled shards: the labelled blocks of a view, with their evidence gathered, ready for any number of trainings."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kg.core.arrays import Bools, Ints, Sparse, one_each
from kg.corpus import network
from kg.corpus.records import corpus_of
from kg.corpus.shards import whole
from kg.models.evidence.neighbourhood import Neighbourhood
from kg.models.scorer.auto import neighbourhoods
from kg.models.scorer.fitting import fit
from kg.sources.labels import Label
from kg.training.views import View

# Blocks are drawn from a view until they have so many mentions for each unit of its share.
MENTIONS = 110_000


@dataclass(frozen=True)
class LabelledShard:
    neighbourhood: Neighbourhood
    person: Ints  # (mentions,) -1 where there is no label
    lot: Ints  # (mentions,) a number drawn from the name group, by which folds are dealt
    varied: Bools  # (mentions,) whether the labels give the person several names
    oversplit: bool  # whether the labels are an algorithm's, which often gives one person two

    def people(self, known: Bools) -> Sparse:
        """(mentions, people) for the labels of the marked mentions."""
        return one_each(np.where(known, self.person, -1), self.person.max() + 1)


@dataclass(frozen=True)
class TrainingSet:
    """The shards of one view."""

    source: str  # the labelled set
    kind: str
    share: float
    shards: list[LabelledShard]


def lot_of(label: Label) -> int:
    return zlib.crc32((label.group or label.person).encode()) >> 1


def training_set(source: str, view: View, seed: int) -> TrainingSet:
    corpus = corpus_of(view.records)
    blocks, fitted = fit(corpus, seed=seed, device="cpu")
    person, lot = np.full(corpus.mentions, -1, np.int32), np.zeros(corpus.mentions, np.int32)
    people: dict[str, int] = {}
    for mention, label in _placed(corpus, view.labels):
        person[mention], lot[mention] = people.setdefault(label.person, len(people)), lot_of(label)
    labelled = np.flatnonzero(person >= 0)
    pairs = np.unique(np.stack([person[labelled], corpus.name[labelled]]), axis=1)
    varied = np.append(np.bincount(pairs[0]) > 1, False)[person]

    teaching = blocks.holding(person >= 0) & (blocks.members.lengths > 1)
    drawn = np.random.default_rng(seed).permutation(np.flatnonzero(teaching))
    sizes = blocks.members.lengths[drawn]
    chosen = np.zeros(len(blocks), bool)
    chosen[drawn[np.cumsum(sizes) - sizes < MENTIONS * view.share]] = True
    oversplit = any(record.source == "scopus" for record in view.records[:1])
    shards = []
    for neighbourhood in neighbourhoods(whole(corpus, blocks, chosen), fitted):
        at = neighbourhood.mentions
        shards.append(LabelledShard(neighbourhood, person[at], lot[at], varied[at], oversplit))
    return TrainingSet(source, view.kind, view.share, shards)


def _placed(corpus: network.Corpus, labels: list[Label]) -> Iterator[tuple[int, Label]]:
    papers = set(corpus.paper_ids)
    numbers = {mention_id: number for number, mention_id in enumerate(corpus.mention_ids.tolist())}
    for label in labels:
        if label.paper in papers and (number := numbers.get(f"{label.paper}#{label.position}")) is not None:
            yield number, label
