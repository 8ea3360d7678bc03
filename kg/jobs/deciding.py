"""Deciding mentions: fitting on the whole graph, then resolving it shard by shard, or only around some mentions.

Nothing here writes to the graph or needs the lease.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from kg.authors.decisions import decisions_of
from kg.authors.stored import Decision
from kg.authors.updating import affected
from kg.core.arrays import coded, single
from kg.core.digests import digests
from kg.core.parallel import ahead
from kg.core.progress import Progress
from kg.corpus import blocking, shards
from kg.corpus.blocks import Blocks
from kg.corpus.building import build
from kg.corpus.network import Corpus
from kg.corpus.resolution import Groups
from kg.corpus.shards import BlockList, Shard
from kg.models import methods
from kg.models.scorer import auto, cache, fitting, model
from kg.models.scorer.fitting import Fitted
from kg.store import neighbourhoods
from kg.store.graph import FIT, Graph

if TYPE_CHECKING:
    from kg.jobs.dask_workers import Cluster
    from kg.jobs.settings import Settings

# A corpus that has grown to this many times the fitted one is fitted again.
GROWTH = 1.5
# A corpus with at most so many mentions is one shard, which the fit has just read. A larger one is read again in
# shards of about so many mentions, and on a cluster in smaller ones.
ONE_SHARD, SHARD, WORKER_SHARD = 800_000, 100_000, 70_000


@dataclass(frozen=True)
class Decided:
    batches: Iterator[list[Decision]]  # each of whole blocks
    mentions: int  # about how many decisions are coming
    groups: tuple[Corpus, Groups] | None = None  # where they were fitted


@dataclass(frozen=True)
class Run:
    """How one resolve decides. With `keeps_fit`, a new fit replaces the cached one."""

    graph: Graph
    settings: Settings
    device: str
    workers: int | None
    cluster: Cluster | None
    keeps_fit: bool
    progress: Progress


def decide(run: Run, wanted: Collection[str] | None, papers: int, refit: bool) -> Decided:
    """Decides the `wanted` mentions, or all, of a graph with so many `papers`."""
    if wanted is None or run.settings.method != "auto":
        return _in_the_whole(run, wanted)
    fitted = None if refit else cache.load(run.graph.cache / FIT)
    if fitted and papers > GROWTH * fitted.statistics.papers:
        return _in_the_whole(run, wanted)
    if fitted:
        return Decided(_around(run, fitted, wanted), len(wanted))
    corpus = _read(run)
    _, fitted = _fit(run, corpus)
    return Decided(_around(run, fitted, wanted), len(wanted), (corpus, fitted.groups))


def _read(run: Run) -> Corpus:
    return build(neighbourhoods.whole(run.graph, run.settings.source_ids, run.progress))


def _fit(run: Run, corpus: Corpus) -> tuple[Blocks, Fitted]:
    seed = run.settings.seed
    blocks, fitted = fitting.fit(corpus, seed=seed, device=run.device, workers=run.workers, progress=run.progress)
    if run.keeps_fit:
        cache.save(fitted, run.graph.cache / FIT)
    return blocks, fitted


def _in_the_whole(run: Run, wanted: Collection[str] | None) -> Decided:
    """Decides whole blocks afresh. Of `wanted` mentions' blocks, only the clusters that they affect are kept."""
    scorer = model.load()
    corpus = _read(run)
    if not corpus.mentions:
        return Decided(iter(()), 0)
    run.progress("Relating names", 0, None)
    blocks, fitted = _fit(run, corpus) if run.settings.method == "auto" else (blocking.build(corpus), None)
    marked = None if wanted is None else np.isin(corpus.mention_keys, digests(list(wanted)))
    chosen = np.ones(len(blocks), bool) if marked is None else blocks.holding(marked)
    total = int(blocks.members.lengths[chosen].sum())
    if fitted is None:
        found = methods.resolve(
            corpus,
            method=run.settings.method,
            wanted=marked,
            blocks=blocks,
            seed=run.settings.seed,
            device=run.device,
            workers=run.workers,
            spread=partial(run.cluster.on_the_whole, corpus, run.settings.source_ids) if run.cluster else None,
            progress=run.progress,
        )
        batches, groups = iter([decisions_of(corpus, found)]), found.groups
    else:
        batches, groups = _in_shards(run, shards.whole(corpus, blocks, chosen), fitted, scorer), fitted.groups
    if wanted is not None:
        batches = map(partial(_affected, run.graph, set(wanted)), batches)
    return Decided(batches, total, (_for_groups(corpus), groups) if groups else None)


def _in_shards(run: Run, whole: Shard, fitted: Fitted, scorer: model.Model) -> Iterator[list[Decision]]:
    graph, source_ids, workers = run.graph, run.settings.source_ids, run.workers
    if run.cluster:
        size = min(WORKER_SHARD, whole.corpus.mentions // run.cluster.workers + 1)
        return run.cluster.mapped(_on_a_worker, (fitted, scorer, source_ids), shards.divide(whole, size))
    if whole.corpus.mentions <= ONE_SHARD:
        return _resolved(whole, fitted, scorer, workers)
    read = ahead(partial(_read_shard, graph, source_ids), shards.divide(whole, SHARD), 1)
    return (batch for shard in read for batch in _resolved(shard, fitted, scorer, workers))


def _read_shard(graph: Graph, source_ids: bool, listed: BlockList) -> Shard:
    return shards.shard_of(build(neighbourhoods.of_names(graph, listed.written, source_ids)), listed)


def _on_a_worker(graph: Graph, shared: tuple[Fitted, model.Model, bool], listed: BlockList) -> list[Decision]:
    fitted, scorer, source_ids = shared
    return [each for batch in _resolved(_read_shard(graph, source_ids, listed), fitted, scorer, 1) for each in batch]


def _resolved(shard: Shard, fitted: Fitted, scorer: model.Model, workers: int | None) -> Iterator[list[Decision]]:
    for resolution in auto.resolve(shard, fitted, scorer, workers):
        yield decisions_of(shard.corpus, resolution, shard.pinned >= 0)


def _around(run: Run, fitted: Fitted, wanted: Collection[str]) -> Iterator[list[Decision]]:
    """Places some mentions among the stored clusters, which stay whole."""
    run.progress("Reading the neighbourhood", 0, None)
    pages, written = neighbourhoods.around(run.graph, wanted, run.settings.source_ids)
    corpus = build(pages)
    probed = np.array([text in written for text in corpus.written_names], bool)[corpus.written]
    marked = np.isin(corpus.mention_keys, digests(list(wanted)))
    blocks = blocking.build(corpus, np.bincount(corpus.name, probed | marked, len(corpus.names)) > 0)
    chosen, pinned = blocks.holding(marked), np.full(corpus.mentions, -1, np.int32)
    others = np.flatnonzero(chosen[blocks.block] & ~marked)
    ids = corpus.mention_ids[others].tolist()
    pinned[others] = coded(map(neighbourhoods.clusters_of(run.graph, ids).get, ids))[0]
    sought = set(wanted)
    for batch in _resolved(Shard(corpus, blocks, chosen, pinned), fitted, model.load(), run.workers):
        # A mention that has no author and was not asked for stays pending, unless it goes with one that was.
        asked = {each.cluster for each in batch if each.mention in sought}
        yield [each for each in batch if each.pinned or each.cluster in asked]


def _affected(graph: Graph, wanted: set[str], batch: list[Decision]) -> list[Decision]:
    return affected(batch, neighbourhoods.clusters_of(graph, [each.mention for each in batch]), wanted)


def _for_groups(corpus: Corpus) -> Corpus:
    """Without its largest parts, which naming the groups does not need and the shards need the room of."""
    nothing = single(np.empty(0, np.int32))
    rows = dict.fromkeys(("abstract_words", "paper_references", "mention_affiliation_words"), nothing)
    return replace(corpus, names=[], written_names=[], paper_ids=[""] * corpus.papers, **rows)  # type: ignore[arg-type]
