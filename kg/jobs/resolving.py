"""The resolve job: read the graph, decide, enforce corrections, and write back what differs."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from kg.authors.plan import Changes, Plan
from kg.authors.stored import AuthorIndex, Decision, StoredAuthors
from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.curation import staff
from kg.store import citations, writeback
from kg.store.authors import around, read_authors, read_index, read_log
from kg.store.graph import Graph

if TYPE_CHECKING:
    from kg.corpus.network import Corpus
    from kg.jobs.dask_workers import Cluster


@dataclass(frozen=True)
class Resolved:
    method: str
    seed: int
    full: bool
    dry_run: bool
    mentions: int  # decided in this run
    authors: int  # in the graph afterwards
    changes: Changes = field(default_factory=Changes)


def run(
    graph: Graph,
    *,
    full: bool = False,
    dry_run: bool = False,
    name: str | None = None,
    method: str | None = None,
    seed: int | None = None,
    device: str = "auto",
    workers: int | None = None,
    cluster: Cluster | None = None,
    progress: Progress = silent,
) -> Resolved:
    """Resolve what is new or changed, or one name, or with `full` everything.

    New papers are resolved with the method and seed of the last full run. Naming another one makes the run a full one.
    """
    check_settings(seed, workers)
    with graph.lease("resolve"):
        [state] = graph.read("authors/state")
        last = ("auto", 0) if full or state["method"] is None else (state["method"], state["seed"])
        method, seed = method or last[0], last[1] if seed is None else seed
        refit = full or (method, seed) != last or state["resolvedRevision"] == 0
        full = refit and name is None
        pending = state["revision"] > state["resolvedRevision"] or state["stale"]
        if not (pending or name is not None or (refit and state["revision"])):
            return Resolved(method, seed, full, dry_run, 0, state["authors"])

        from kg.authors import selection
        from kg.authors.decisions import affected, decisions_of
        from kg.core.arrays import coded
        from kg.models.methods import resolve

        if not dry_run:  # in case the job that changed the papers was killed before it linked them
            citations.link(graph, progress)
        corpus, index = read(graph, progress)
        ids = corpus.mention_ids
        wanted = selection.named(corpus, name) if name is not None else selection.pending(corpus, index) | full
        decisions: dict[str, Decision] = {}
        groups = None
        if wanted.any():
            resolution = resolve(
                corpus,
                method=method,
                wanted=None if full else wanted,
                seed=seed,
                device=device,
                workers=workers,
                spread=partial(cluster.mapped, corpus) if cluster else None,
                # The cache holds the fit behind the stored authors, which a trial must not replace.
                cache=None if refit and (dry_run or not full) else graph.cache,
                refit=refit,
                progress=progress,
            )
            before, _ = coded(index.proposed.get(mention) or index.author_of.get(mention) for mention in ids)
            decisions = decisions_of(corpus, resolution, affected(resolution, wanted, before))
            groups = resolution.groups if name is None else None

        progress("Comparing with the stored authors", 0, None)
        decided, plan = len(decisions), _plan(graph, index, decisions, full)
        if not dry_run:
            # From its first change on, a full run leaves everything pending, so any next run finishes a killed one.
            writeback.write(graph, plan, progress, lambda: _resolved_up_to(graph, 0, method, seed) if full else None)
            if groups is not None:
                from kg.store.groups import write

                progress("Writing research groups", 0, None)
                write(graph, corpus, groups, [plan.author_of(mention) or index.author_of[mention] for mention in ids])
            if name is None:
                _resolved_up_to(graph, state["revision"], method, seed)
        authors = len(index.authors) - len(plan.stored.authors) + len(plan.people)
        return Resolved(method, seed, full, dry_run, decided, authors, plan.changes())


def check_settings(seed: int | None, workers: int | None) -> None:
    if seed is not None and not 0 <= seed < 2**31:
        raise BylineError(f"A seed is a number from 0 to {2**31 - 1}, not {seed}.")
    if workers is not None and workers < 1:
        raise BylineError(f"At least one worker is needed, not {workers}.")


def cluster_at(scheduler: str | None, graph: Graph) -> AbstractContextManager[Cluster | None]:
    """The Dask cluster with this scheduler, or without one, none."""
    if scheduler is None:
        return nullcontext()
    from kg.jobs.dask_workers import joined

    return joined(scheduler, graph)


def _resolved_up_to(graph: Graph, revision: int, method: str, seed: int) -> None:
    graph.write("authors/resolved", revision=revision, method=method, seed=seed)


def read(graph: Graph, progress: Progress) -> tuple[Corpus, AuthorIndex]:
    """The corpus and its stored authors. Hold the lease to get one state of the graph."""
    from kg.corpus.network import build
    from kg.store import neighbourhoods

    tables = neighbourhoods.read(graph, progress)
    progress("Indexing papers", 0, None)
    with ThreadPoolExecutor(1) as reader:
        index = reader.submit(read_index, graph)
        return build(tables), index.result()


def _plan(graph: Graph, index: AuthorIndex, decided: dict[str, Decision], full: bool) -> Plan:
    log = read_log(graph)
    ties, retied = staff.ties(graph, staff.read(graph), decided)
    if full:
        stored = StoredAuthors()
        read_authors(graph, stored, index.authors)
    else:
        mentions = [*decided, *retied]
        stored = around(graph, log, mentions, _tied(ties, mentions))
        read_authors(graph, stored, index.stale - set(index.author_of.values()))
    stored.retired.update((former, entry) for former, entry in index.retired.items() if entry.successor is None)
    decisions = stored.decisions | decided
    staff.tie(decisions, ties, retied)
    return Plan(stored, decisions.values(), log, lambda author: author in index.authors or author in index.retired)


def _tied(ties: dict[str, str], mentions: Iterable[str]) -> set[str]:
    return {ties[mention] for mention in mentions if mention in ties}
