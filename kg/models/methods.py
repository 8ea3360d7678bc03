"""The three methods behind one call."""

from dataclasses import replace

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

    `spread` runs the tasks of the `adversarial` and `topic` methods on a cluster.
    """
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
        fitted = fitting.fit(corpus, blocks, seed=seed, device=device, workers=workers, progress=progress)
        progress("Comparing mentions", 0, None)
        parts = auto.resolve(shards.whole(corpus, blocks, chosen), fitted, model.load(), workers)
        return replace(united(list(parts)), groups=fitted.groups)
