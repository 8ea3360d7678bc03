"""Fitting: everything that `auto` learns from the whole corpus before it looks at any block."""

import numpy as np

from kg import adversarial
from kg.blocks import Blocks
from kg.corpus import Corpus
from kg.evidence import profiles
from kg.progress import Progress, silent


def fit(
    corpus: Corpus, blocks: Blocks, *, seed: int, device: str, progress: Progress = silent
) -> tuple[profiles.Profiles, None]:
    known = profiles.acquaintance(corpus)
    vectors = adversarial.fold_in(adversarial.fit(corpus, blocks, seed=seed, device=device, progress=progress), corpus)
    learned = profiles.Learned(
        {k: v.astype(np.float16) for k, v in vectors._asdict().items()}, np.full((corpus.papers, 1), -1, np.int32)
    )
    return profiles.build(corpus, blocks, known, learned), None
