"""The three methods behind one call."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from kg import adversarial, topics
from kg import blocks as blocking
from kg.arrays import Bools
from kg.corpus import Corpus
from kg.errors import BylineError
from kg.progress import Progress, silent
from kg.resolution import Resolution
from kg.resolve import auto, fitting, model

METHODS = ("auto", "adversarial", "topic")


def resolve(
    corpus: Corpus,
    *,
    method: str = "auto",
    wanted: Bools | None = None,
    blocks: blocking.Blocks | None = None,
    seed: int = 0,
    device: str = "auto",
    workers: int | None = None,
    cache: Path | None = None,
    refit: bool = True,
    progress: Progress = silent,
) -> Resolution:
    """Partition every block that holds a wanted mention, or all of them.

    `auto` keeps its fit in the folder `cache`. Unless told to `refit`, it folds new papers into the one that is there.
    """
    if method not in METHODS:
        raise BylineError(f"There is no method {method!r}. Choose one of: {', '.join(METHODS)}.")
    adversarial.device.check(device)
    if not corpus.mentions:
        return Resolution(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32))
    if blocks is None:
        progress("Relating names", 0, None)
        blocks = blocking.build(corpus)
    chosen = np.ones(len(blocks), bool) if wanted is None else blocks.holding(wanted)
    if method == "adversarial":
        return adversarial.resolve(corpus, blocks, chosen, seed=seed, device=device, workers=workers, progress=progress)
    if method == "topic":
        return topics.resolve(corpus, blocks, chosen, seed=seed, workers=workers, progress=progress)
    scorer = model.load()
    earlier = fitting.cached(cache, corpus.papers) if cache and not refit else None
    profiles, frozen = fitting.fit(
        corpus, blocks, chosen, earlier, seed=seed, device=device, workers=workers, progress=progress
    )
    if cache and not earlier:
        fitting.save(frozen, cache)
    return replace(auto.decide(corpus, blocks, profiles, scorer, chosen, workers, progress), groups=frozen.groups)
