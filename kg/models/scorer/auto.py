"""The default method: profiles of the whole corpus, then both stages on batches of blocks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from scipy.special import expit

from kg.core.arrays import Bools, Ints
from kg.core.parallel import Spread, mapped
from kg.core.progress import Progress
from kg.corpus.blocks import Blocks
from kg.corpus.network import Corpus
from kg.corpus.resolution import Links, Resolution, concatenated
from kg.models.evidence.neighbourhood import gather
from kg.models.evidence.profiles import Profiles
from kg.models.scorer import fitting
from kg.models.scorer.forest import log_odds
from kg.models.scorer.model import Model, load
from kg.models.scorer.stages import partition

# Mentions to a task. The tasks never depend on the number of workers, and no block's answer depends on its task.
BATCH = 12_000


def batches(blocks: Blocks, chosen: Bools, size: int = BATCH) -> list[Ints]:
    """The chosen blocks, from the largest down, in batches of about `size` mentions."""
    sizes = blocks.members.lengths
    order = np.flatnonzero(chosen)
    order = order[np.argsort(-sizes[order], kind="stable")]
    batch = (np.cumsum(sizes[order]) - sizes[order]) // size
    return np.split(order, np.flatnonzero(np.diff(batch)) + 1) if len(order) else []


@dataclass(frozen=True)
class Context:
    """What every batch takes from the whole corpus."""

    corpus: Corpus
    blocks: Blocks
    profiles: Profiles
    model: Model


def resolve(
    corpus: Corpus,
    blocks: Blocks,
    chosen: Bools,
    *,
    seed: int,
    device: str,
    workers: int | None,
    spread: Spread | None,
    cache: Path | None,
    refit: bool,
    progress: Progress,
) -> Resolution:
    model = load()
    earlier = fitting.cached(cache, corpus.papers) if cache and not refit else None
    profiles, frozen = fitting.fit(
        corpus, blocks, chosen, earlier, seed=seed, device=device, workers=workers, progress=progress
    )
    if cache and not earlier:
        fitting.save(frozen, cache)
    total = int(blocks.members.lengths[chosen].sum())
    # A small run is divided too, so that it does not wait for one core.
    tasks = batches(blocks, chosen, min(BATCH, max(total // 4, 1000)))
    if spread:
        parts = spread(partial(_context, chosen, frozen, model), _decide, tasks)
    else:
        parts = mapped(partial(_decide, Context(corpus, blocks, profiles, model)), tasks, workers)
    return replace(_assembled(corpus, parts, total, progress), groups=frozen.groups)


def _context(chosen: Bools, frozen: fitting.Frozen, model: Model, corpus: Corpus, blocks: Blocks) -> Context:
    return Context(corpus, blocks, fitting.fit(corpus, blocks, chosen, frozen)[0], model)


def _decide(context: Context, batch: Ints) -> Resolution:
    neighbourhood = gather(context.corpus, context.blocks, context.profiles, batch)
    outcome = partition(neighbourhood, context.model)

    def in_corpus(links: Links) -> Links:
        return replace(links, first=neighbourhood.mentions[links.first], second=neighbourhood.mentions[links.second])

    confidence = expit(log_odds(context.model.confidence, outcome.doubts))
    author = neighbourhood.mentions[outcome.labels]
    return Resolution(neighbourhood.mentions, author, confidence, in_corpus(outcome.joins), in_corpus(outcome.rivals))


def _assembled(corpus: Corpus, parts: Iterator[Resolution], total: int, progress: Progress) -> Resolution:
    author, confidence = np.full(corpus.mentions, -1, np.int32), np.zeros(corpus.mentions, np.float32)
    joins, rivals = [], []
    done = 0
    progress("Comparing mentions", done, total)
    for part in parts:
        author[part.mentions], confidence[part.mentions] = part.author, part.confidence
        joins.append(part.joins)
        rivals.append(part.rivals)
        done += len(part.mentions)
        progress("Comparing mentions", done, total)
    mentions = np.flatnonzero(author >= 0).astype(np.int32)
    return Resolution(mentions, author[mentions], confidence[mentions], concatenated(joins), concatenated(rivals))
