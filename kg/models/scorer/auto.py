"""The default method's second step: deciding one shard under a fit."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.special import expit

from kg import adversarial
from kg.core.arrays import Bools, Ints
from kg.core.parallel import both, mapped
from kg.corpus.blocks import Blocks
from kg.corpus.resolution import Links, Resolution
from kg.corpus.shards import Shard
from kg.models.evidence.neighbourhood import VECTOR_STEPS, Neighbourhood, gather
from kg.models.evidence.profiles import Profiles, profiles_of
from kg.models.scorer.fitting import Fitted
from kg.models.scorer.forest import log_odds
from kg.models.scorer.model import Model
from kg.models.scorer.stages import partition

# Mentions to a batch. No block's answer depends on its batch.
BATCH = 12_000
_VECTORS_AT_ONCE = 100_000


def resolve(shard: Shard, fitted: Fitted, model: Model, workers: int | None = None) -> Iterator[Resolution]:
    """Decides the shard's chosen blocks, and gives them a batch at a time, while later ones are being compared.

    A block gets the same answer in any shard that has all its papers.
    """
    profiles, vectors = _evidence(shard, fitted, workers)
    # A small run is divided too, so that it does not wait for one core.
    size = min(BATCH, max(int(shard.blocks.members.lengths[shard.chosen].sum()) // 4, 1000))
    tasks = batches(shard.blocks, shard.chosen, size)
    return mapped(lambda batch: _decide(gather(shard, profiles, vectors, batch), model), tasks, workers)


def neighbourhoods(shard: Shard, fitted: Fitted) -> list[Neighbourhood]:
    """The evidence that `resolve` would weigh, for training."""
    profiles, vectors = _evidence(shard, fitted, None)
    return [gather(shard, profiles, vectors, batch) for batch in batches(shard.blocks, shard.chosen)]


def batches(blocks: Blocks, chosen: Bools, size: int = BATCH) -> list[Ints]:
    """The chosen blocks, from the largest down, in batches of about `size` mentions."""
    sizes = blocks.members.lengths
    order = np.flatnonzero(chosen)
    order = order[np.argsort(-sizes[order], kind="stable")]
    batch = (np.cumsum(sizes[order]) - sizes[order]) // size
    return np.split(order, np.flatnonzero(np.diff(batch)) + 1) if len(order) else []


def _evidence(shard: Shard, fitted: Fitted, workers: int | None) -> tuple[Profiles, dict[str, Ints]]:
    corpus, blocks = shard.corpus, shard.blocks

    def of_vectors() -> dict[str, Ints]:
        mentions = np.flatnonzero((shard.chosen & (blocks.members.lengths > 1))[blocks.block])
        shape = corpus.mentions, fitted.vectors.term_vectors.shape[1]
        vectors: dict[str, Ints] = {kind: np.zeros(shape, np.int8) for kind in adversarial.Vectors._fields}
        for at in range(0, len(mentions), _VECTORS_AT_ONCE):
            some = mentions[at : at + _VECTORS_AT_ONCE]
            for kind, rows in adversarial.fold_in(fitted.vectors, corpus, some)._asdict().items():
                vectors[kind][some] = np.rint(rows * VECTOR_STEPS)
        return vectors

    return both(lambda: profiles_of(shard, fitted.statistics, fitted.groups), of_vectors, workers)


def _decide(neighbourhood: Neighbourhood, model: Model) -> Resolution:
    outcome, mentions = partition(neighbourhood, model), neighbourhood.mentions

    def in_corpus(links: Links) -> Links:
        return replace(links, first=mentions[links.first], second=mentions[links.second])

    confidence, order = expit(log_odds(model.confidence, outcome.doubts)), np.argsort(mentions)
    author = mentions[outcome.labels]
    return Resolution(
        mentions[order], author[order], confidence[order], in_corpus(outcome.joins), in_corpus(outcome.rivals)
    )
