"""The default method: profiles of the whole corpus, then both stages on batches of blocks."""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from kg.arrays import Bools, Ints
from kg.blocks import Blocks
from kg.corpus import Corpus
from kg.evidence.neighbourhood import gather
from kg.evidence.profiles import Profiles
from kg.parallel import mapped
from kg.progress import Progress
from kg.resolution import Links, Resolution, concatenated
from kg.resolve.forest import log_odds
from kg.resolve.model import Model
from kg.resolve.stages import partition

# Mentions to a task. The tasks never depend on the number of workers, and no block's answer depends on its task.
BATCH = 12_000


def batches(blocks: Blocks, chosen: Bools) -> list[Ints]:
    """The chosen blocks, from the largest down, in batches of about `BATCH` mentions."""
    sizes = blocks.members.lengths
    order = np.flatnonzero(chosen)
    order = order[np.argsort(-sizes[order], kind="stable")]
    batch = (np.cumsum(sizes[order]) - sizes[order]) // BATCH
    return np.split(order, np.flatnonzero(np.diff(batch)) + 1) if len(order) else []


def decide(
    corpus: Corpus,
    blocks: Blocks,
    profiles: Profiles,
    model: Model,
    chosen: Bools,
    workers: int | None,
    progress: Progress,
) -> Resolution:
    def task(batch: Ints) -> Resolution:
        hood = gather(corpus, blocks, profiles, batch)
        outcome = partition(hood, model)

        def in_corpus(links: Links) -> Links:
            return replace(links, first=hood.mentions[links.first], second=hood.mentions[links.second])

        confidence = expit(log_odds(model.confidence, outcome.doubts))
        author = hood.mentions[outcome.labels]
        return Resolution(hood.mentions, author, confidence, in_corpus(outcome.joins), in_corpus(outcome.rivals))

    author, confidence = np.full(corpus.mentions, -1, np.int32), np.zeros(corpus.mentions, np.float32)
    joins, rivals = [], []
    done, total = 0, int(blocks.members.lengths[chosen].sum())
    progress("Comparing mentions", done, total)
    for part in mapped(task, batches(blocks, chosen), workers):
        author[part.mentions], confidence[part.mentions] = part.author, part.confidence
        joins.append(part.joins)
        rivals.append(part.rivals)
        done += len(part.mentions)
        progress("Comparing mentions", done, total)
    mentions = np.flatnonzero(author >= 0).astype(np.int32)
    return Resolution(mentions, author[mentions], confidence[mentions], concatenated(joins), concatenated(rivals))
