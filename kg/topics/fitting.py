"""A brief run of the sampler, which gives the default resolver its groups and topics."""

from dataclasses import replace

import numpy as np

from kg.core.arrays import Ints
from kg.core.progress import Progress, silent
from kg.corpus.blocks import Blocks
from kg.corpus.network import Corpus
from kg.corpus.resolution import Groups
from kg.topics.chain import Chain
from kg.topics.groups import groups_of
from kg.topics.inputs import Inputs, inputs_of
from kg.topics.settings import COAUTHORS, Settings
from kg.topics.traits import traits_of

BRIEF = Settings(facets=(COAUTHORS,), words=12)
SWEEPS_BY_AUTHORS, SAMPLES = 2, 2
# Before each sample of the groups.
TOPIC_SWEEPS = 2
# Topics take many sweeps to form, and few papers. So they are formed on some, before all papers are read.
WARM_UP_PAPERS, WARM_UP_SWEEPS = 5_000, 60
STAGE = "Finding research groups"


def _inputs(corpus: Corpus, blocks: Blocks, settings: Settings) -> Inputs:
    """Traits only say where to look for candidates: the likelihood is the paper's own."""
    return replace(inputs_of(corpus, blocks, settings), traits=traits_of(corpus, blocks, ()))


def fit(
    corpus: Corpus,
    blocks: Blocks,
    start: Ints,
    *,
    seed: int = 0,
    progress: Progress = silent,
) -> Groups:
    """Groups and topics from one short chain of eager moves. `start` is each mention's entity to begin with."""
    steps = SWEEPS_BY_AUTHORS + SAMPLES
    progress(STAGE, 0, steps)
    generator = np.random.default_rng(seed)
    chain = Chain(_inputs(corpus, blocks, BRIEF), generator, start)
    samples = []
    for step in range(steps):
        # Authors come first: topics drawn for a lone paper would keep it alone.
        if step == SWEEPS_BY_AUTHORS:
            group = chain.membership.of_paper
            some = np.argsort(generator.permutation(len(group) + 1)[group], kind="stable")[:WARM_UP_PAPERS]
            for _ in range(WARM_UP_SWEEPS):
                chain.sample_topics(some)
        for _ in range(TOPIC_SWEEPS if step >= SWEEPS_BY_AUTHORS else 0):
            chain.sample_topics()
        chain.sample_groups(joint=True, eager=True)
        chain.sample_weights()
        samples.append(chain.membership.of_paper.copy())
        progress(STAGE, step + 1, steps)
    return groups_of(corpus, chain, samples[-SAMPLES:])
