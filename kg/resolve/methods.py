"""The three methods behind one call."""

from pathlib import Path

import numpy as np

from kg import blocks as blocking
from kg.arrays import Bools, Ints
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
    known: Ints | None = None,
    progress: Progress = silent,
) -> Resolution:
    """Partition every block that holds a wanted mention, or all of them."""
    if method not in METHODS:
        raise BylineError(f"There is no method {method!r}. Choose one of: {', '.join(METHODS)}.")
    if not corpus.mentions:
        return Resolution(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32))
    if blocks is None:
        progress("Relating names", 0, None)
        blocks = blocking.build(corpus)
    chosen = np.ones(len(blocks), bool) if wanted is None else blocks.holding(wanted)
    if method == "adversarial":
        from kg import adversarial

        return adversarial.resolve(corpus, blocks, chosen, seed=seed, device=device, workers=workers, progress=progress)
    if method == "topic":
        from kg import topics

        return topics.resolve(corpus, blocks, chosen, seed=seed, workers=workers, progress=progress)
    scorer = model.load()
    profiles, _ = fitting.fit(corpus, blocks, seed=seed, device=device, progress=progress)
    return auto.decide(corpus, blocks, profiles, scorer, chosen, workers, progress)
