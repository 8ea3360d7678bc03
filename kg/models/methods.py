"""The three methods behind one call."""

from dataclasses import replace
from functools import partial

import numpy as np

from kg import adversarial, topics
from kg.core.arrays import Bools
from kg.core.parallel import Spread, unsplit_sums
from kg.core.progress import Progress, silent
from kg.corpus import blocking, shards
from kg.corpus.blocks import Blocks
from kg.corpus.network import Corpus
from kg.corpus.resolution import Resolution, united
from kg.models.scorer import auto, fitting, model


def resolve(
    corpus: Corpus,
    *,
    method: str = "auto",
    wanted: Bools | None = None,
    blocks: Blocks | None = None,
    seed: int = 0,
    device: str = "auto",
    workers: int | None = None,
    spread: Spread | None = None,
    progress: Progress = silent,
) -> Resolution:
    """Partitions every block of a whole corpus that holds a wanted mention, or all of them.

    The `adversarial` and `topic` methods take `blocks` if they are at hand, and `spread` runs their tasks on a cluster.
    """
    adversarial.device.check(device)
    if not corpus.mentions:
        return Resolution(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32))

    def chosen(blocks: Blocks) -> Bools:
        return np.ones(len(blocks), bool) if wanted is None else blocks.holding(wanted)

    with unsplit_sums():
        if method == "auto":
            blocks, fitted = fitting.fit(corpus, seed=seed, device=device, workers=workers, progress=progress)
            progress("Comparing mentions", 0, None)
            parts = auto.resolve(shards.whole(corpus, blocks, chosen(blocks)), fitted, model.load(), workers)
            return replace(united(list(parts)), groups=fitted.groups)
        if blocks is None:
            progress("Relating names", 0, None)
            blocks = blocking.build(corpus)
        alone = partial(adversarial.resolve, device=device) if method == "adversarial" else topics.resolve
        return alone(corpus, blocks, chosen(blocks), seed=seed, workers=workers, spread=spread, progress=progress)
