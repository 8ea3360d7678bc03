"""Fitting: everything that the default method learns from the whole corpus before it looks at any block."""

from typing import NamedTuple

from kg import adversarial, topics
from kg.core.parallel import both
from kg.core.progress import Progress, silent
from kg.corpus.blocks import Blocks
from kg.corpus.network import Corpus
from kg.corpus.resolution import Groups
from kg.models.evidence.statistics import Statistics, statistics_of


class Fitted(NamedTuple):
    """Plain arrays, keyed by digests, so that they serve any shard of the corpus, also after it has grown."""

    statistics: Statistics
    vectors: adversarial.Fitted
    groups: Groups


def fit(
    corpus: Corpus,
    blocks: Blocks,
    *,
    seed: int = 0,
    device: str = "auto",
    workers: int | None = None,
    progress: Progress = silent,
) -> Fitted:
    """Counts, sure clusters, the adversarial model's vectors and the sampler's groups."""
    progress("Fitting vectors and research groups", 0, None)
    statistics, sure = statistics_of(corpus)
    vectors, groups = both(
        lambda: adversarial.fit(corpus, blocks, sure=sure, seed=seed, device=device),
        lambda: topics.fit(corpus, blocks, sure, seed=seed),
        workers,
    )
    return Fitted(statistics, vectors, groups)
