"""The three methods behind one call."""

from pathlib import Path

import numpy as np

from kg import adversarial, topics
from kg.core.arrays import Bools
from kg.core.errors import BylineError
from kg.core.parallel import Spread, unsplit_sums
from kg.core.progress import Progress, silent
from kg.corpus import blocks as blocking
from kg.corpus.network import Corpus
from kg.corpus.resolution import Resolution
from kg.models.scorer import auto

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
    spread: Spread | None = None,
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
    with unsplit_sums():
        if method == "adversarial":
            return adversarial.resolve(
                corpus, blocks, chosen, seed=seed, device=device, workers=workers, spread=spread, progress=progress
            )
        if method == "topic":
            return topics.resolve(corpus, blocks, chosen, seed=seed, workers=workers, spread=spread, progress=progress)
        return auto.resolve(
            corpus,
            blocks,
            chosen,
            seed=seed,
            device=device,
            workers=workers,
            spread=spread,
            cache=cache,
            refit=refit,
            progress=progress,
        )
