"""Resolving authors with the sampler alone: chains in parallel, until they agree, and a consensus of their samples."""

from dataclasses import dataclass
from functools import partial
from operator import call

import numpy as np

from kg.core.arrays import Bools, Ints
from kg.core.parallel import Spread, mapped
from kg.core.progress import Progress, silent
from kg.corpus.blocks import Blocks, conflict
from kg.corpus.network import Corpus
from kg.corpus.resolution import Resolution
from kg.topics.chain import Chain
from kg.topics.consensus import confidence, consensus, overlap
from kg.topics.groups import groups_of
from kg.topics.inputs import Inputs, inputs_of
from kg.topics.settings import Settings
from kg.topics.variants import MODELS

DEFAULTS = Settings()
ITERATIONS_BY_AUTHORS = 4
THINNING = 2
# Chains agree when a mention's entities in two of them overlap within so much of its entities at two times in one.
TOLERANCE = 0.005
STAGE = "Sampling groups, topics and people"


@dataclass(frozen=True)
class Run:
    chains: list[Chain]
    samples: Ints  # (chains, samples, mentions) the entities, from the last two rounds
    iterations: int  # of each chain
    agreed: bool


def sample(inputs: Inputs, settings: Settings, seed: int, workers: int | None, progress: Progress = silent) -> Run:
    """Each chain has its own generator, and all are compared at the same iterations, so workers change nothing."""
    chains = [
        MODELS[settings.model](inputs, np.random.default_rng([seed, number])) for number in range(settings.chains)
    ]
    kept: list[Ints] = []
    most = settings.burn_in + settings.most_rounds * settings.round
    agreed, iteration = False, 0

    def advance(chain: Chain) -> Ints:
        eager = iteration < settings.burn_in
        # Authors come first: topics drawn for a lone paper would keep it alone.
        chain.iterate(settings.group_sweeps, eager=eager, topics=iteration >= ITERATIONS_BY_AUTHORS)
        if iteration < settings.burn_in * 2 // 3:
            chain.merge_entities()
        return chain.entities.of_mention.copy()

    while iteration < most and not agreed:
        progress(STAGE, iteration, most)
        entities = np.stack(list(mapped(advance, chains, workers)))
        iteration += 1
        since = iteration - settings.burn_in
        if since > 0 and since % THINNING == 0:
            kept = [*kept, entities][-2 * settings.round // THINNING :]
            agreed = since % settings.round == 0 and _agree(kept[0], kept[-1])
    progress(STAGE, most, most)
    return Run(chains, np.stack(kept, axis=1), iteration, agreed)


def _agree(earlier: Ints, later: Ints) -> bool:
    within = np.mean([overlap(a, b).mean() for a, b in zip(earlier, later, strict=True)])
    between = np.mean([overlap(a, b).mean() for a, b in zip(np.roll(later, 1, axis=0), later, strict=True)])
    return bool(between >= within - TOLERANCE)


def resolve(
    corpus: Corpus,
    blocks: Blocks,
    chosen: Bools,
    *,
    seed: int = 0,
    workers: int | None = None,
    spread: Spread | None = None,
    settings: Settings = DEFAULTS,
    progress: Progress = silent,
) -> Resolution:
    """Partition the chosen blocks. Groups tie blocks together, so the whole corpus is sampled whichever they are."""
    progress(STAGE, 0, None)
    if spread:
        # The chains are compared as they go, so they are one task, for one machine's cores.
        [result] = spread(partial(partial, resolve, seed=seed, settings=settings), call, [chosen])
        return result
    inputs = inputs_of(corpus, blocks, settings)
    run = sample(inputs, settings, seed, workers, progress)
    groups = None
    if settings.model == "grouped":
        groups = groups_of(corpus, run.chains[-1], [chain.membership.of_paper for chain in run.chains])
    samples = run.samples.reshape(-1, corpus.mentions)
    del run
    progress("Finding the consensus", 0, None)
    author = consensus(samples, inputs.mentions, partial(conflict, blocks.relations), settings.linkage)
    decided = np.flatnonzero(chosen[blocks.block]).astype(np.int32)
    return Resolution(decided, author[decided], confidence(author, samples)[decided], groups=groups)
