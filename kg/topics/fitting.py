"""A brief run of the sampler, which gives the default resolver its groups and topics."""

from dataclasses import replace

import numpy as np

from kg.core.arrays import Ints, Ragged
from kg.core.progress import Progress, silent
from kg.corpus.blocks import Blocks
from kg.corpus.network import Corpus
from kg.corpus.resolution import Groups
from kg.topics.chain import Chain
from kg.topics.groups import groups_of, keys_of
from kg.topics.inputs import Inputs, inputs_of
from kg.topics.settings import COAUTHORS, Settings
from kg.topics.traits import traits_of

BRIEF = Settings(facets=(COAUTHORS,), words=12)
SAMPLES = 4
SWEEPS_BY_AUTHORS = 2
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
        if step >= SWEEPS_BY_AUTHORS:
            chain.sample_topics()
        chain.sample_groups(joint=True, eager=True)
        chain.sample_weights()
        samples.append(chain.membership.of_paper.copy())
        progress(STAGE, step + 1, steps)
    return groups_of(corpus, chain, samples[-SAMPLES:])


def fold_in(groups: Groups, corpus: Corpus, blocks: Blocks, start: Ints, *, seed: int = 0) -> Groups:
    """The fitted groups, for a corpus that has changed since.

    Known papers stay in their groups, which keep their numbers and topics. In each sample, new papers are placed by
    their authors. A group of new papers alone has no topics until the next fit.
    """
    keys = keys_of(corpus)
    known, rows = np.intersect1d(keys, groups.paper_keys, return_indices=True)[1:]
    new = np.setdiff1d(np.arange(corpus.papers), known)
    earlier = groups.samples
    samples = np.empty((corpus.papers, earlier.shape[1]), np.int32)
    samples[known] = earlier[rows]
    if len(new):
        inputs = _inputs(corpus, blocks, BRIEF)
        inputs = replace(inputs, words=Ragged(np.zeros_like(inputs.words.starts), inputs.words.values[:0]))
        unused = max(earlier.max(initial=-1) + 1, len(groups.topics))
        samples[new] = unused + np.arange(len(new))[:, None]
        for column, sample in enumerate(samples.T):
            chain = Chain(inputs, np.random.default_rng([seed, column]), start, sample)
            chain.papers = new
            for _ in range(SWEEPS_BY_AUTHORS + 1):
                chain.sample_weights()
                chain.sample_groups(joint=True, eager=True)
            group = chain.membership.of_paper
            number = np.full(len(group) + 1, -1)
            number[group[known]] = sample[known]
            founded = np.unique(group[number[group] < 0])
            number[founded] = unused + np.arange(len(founded))
            sample[:] = number[group]
    added = ((0, max(samples[:, -1].max(initial=-1) + 1 - len(groups.topics), 0)), (0, 0))
    topics, shares = np.pad(groups.topics, added, constant_values=-1), np.pad(groups.shares, added)
    return Groups(keys, samples, samples[:, -1].copy(), topics, shares, groups.words)
