"""Fitting: everything that the default method learns from the whole corpus before it looks at any block."""

from typing import NamedTuple

import numpy as np

from kg import adversarial, topics
from kg.adversarial import embeddings
from kg.core.parallel import both
from kg.core.progress import Progress, silent
from kg.corpus import blocking
from kg.corpus.blocks import Blocks
from kg.corpus.network import Corpus
from kg.corpus.resolution import Groups
from kg.models.evidence.statistics import Statistics, statistics_of

# With more mentions the steps take turns, so that their peaks of memory do not add up.
SIDE_BY_SIDE = 2_000_000


class Fitted(NamedTuple):
    """Plain arrays, keyed by digests, so that they serve any shard of the corpus, also after it has grown."""

    statistics: Statistics
    vectors: adversarial.Fitted
    groups: Groups


def fit(
    corpus: Corpus, *, seed: int = 0, device: str = "auto", workers: int | None = None, progress: Progress = silent
) -> tuple[Blocks, Fitted]:
    """The blocks; and counts, sure clusters, the adversarial model's vectors and the sampler's groups."""
    progress("Relating names", 0, None)
    workers = workers if corpus.mentions <= SIDE_BY_SIDE else 1
    random = np.random.default_rng(seed)
    blocks, prepared = both(
        lambda: blocking.build(corpus), lambda: (statistics_of(corpus), embeddings.untrained(corpus, random)), workers
    )
    (statistics, sure), plain = prepared
    progress("Fitting vectors and research groups", 0, None)
    # The sampler comes first, because torch takes half a gigabyte and never gives it back.
    groups, vectors = both(
        lambda: topics.fit(corpus, blocks, sure, seed=seed),
        lambda: embeddings.trained(plain, corpus, blocks, sure, random, device),
        workers,
    )
    return blocks, Fitted(statistics, vectors, groups)
