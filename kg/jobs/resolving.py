"""The resolve job: decide what is pending, enforce corrections, and write back what differs."""

from __future__ import annotations

import logging
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from kg.authors.plan import Changes
from kg.core.progress import Progress, silent
from kg.jobs.applying import Applier
from kg.jobs.settings import Settings, State, check, read_state
from kg.store import citations, institutions
from kg.store.graph import Graph

if TYPE_CHECKING:
    from kg.jobs.dask_workers import Cluster

log = logging.getLogger(__name__)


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
    source_ids: bool | None = None,
    device: str = "auto",
    workers: int | None = None,
    cluster: Cluster | None = None,
    progress: Progress = silent,
) -> Resolved:
    """Resolve what is new or changed, or one name, or with `full` everything.

    New papers are resolved with the settings of the last full run. Naming others makes the run a full one. The work is
    done outside the lease. If the papers change meanwhile, it is done again under the lease.
    """
    check(method, seed, workers)
    given = {"method": method, "seed": seed, "source_ids": source_ids}
    changes = Changes()
    for exclusive in (False, True):
        with graph.lease("resolve") if exclusive else nullcontext():
            with graph.lease("resolve"):
                if not dry_run:  # in case the job that changed the papers was killed before it linked them
                    citations.link(graph, progress)
                    institutions.link(graph, progress)
                state = read_state(graph)
            last = Settings() if full else state.settings
            settings = last._replace(**{key: value for key, value in given.items() if value is not None})  # type: ignore[arg-type]
            refit = full or settings != last or state.resolved_revision == 0
            applier = Applier(graph, state, settings, refit and name is None, dry_run)
            report = partial(Resolved, settings.method, settings.seed, applier.full, dry_run)
            if not (
                state.revision > state.resolved_revision
                or state.stale
                or name is not None
                or (refit and state.revision)
            ):
                return report(0, state.authors, changes)
            try:
                _resolve(applier, name, refit, device, workers, cluster, progress)
            except Exception:
                # Papers that change while they are read can fail a run in any way.
                if exclusive or not applier.is_outdated():
                    raise
                log.info("Another job changed the papers. Resolving again, and this time others wait.")
                changes = Changes() if dry_run else applier.changes
            else:
                break
    return report(applier.mentions, applier.authors, changes.then(applier.changes))


def _resolve(
    applier: Applier,
    name: str | None,
    refit: bool,
    device: str,
    workers: int | None,
    cluster: Cluster | None,
    progress: Progress,
) -> None:
    from kg.adversarial import device as devices
    from kg.core.parallel import unsplit_sums
    from kg.jobs import deciding
    from kg.store import groups

    devices.check(device)
    graph, state, dry_run = applier.graph, applier.state, applier.dry_run
    wanted = None if applier.full else _wanted(graph, state, name)
    # The cache holds the fit behind the stored authors, which a trial must not replace.
    keeps_fit = not dry_run and (applier.full or not refit)
    decided = deciding.Decided(iter(()), 0)
    with unsplit_sums():
        if wanted is None or wanted:
            how = deciding.Run(graph, applier.settings, device, workers, cluster, keeps_fit, progress)
            decided = deciding.decide(how, wanted, state.papers, refit)
        applier.apply(decided.batches, decided.mentions, progress)
    if dry_run or name is not None:
        return
    if decided.groups:
        progress("Writing research groups", 0, None)
        summary = groups.summary_of(graph, *decided.groups)
        with applier.leased():
            groups.write(graph, *summary)
    applier.finish()


def _wanted(graph: Graph, state: State, name: str | None) -> set[str]:
    """The mentions that are pending, or those of a name and its close variants with the others of their authors."""
    if name is None:
        return set(graph.read("neighbourhoods/pending", since=state.resolved_revision)[0]["ids"])
    from kg.authors import selection
    from kg.store import neighbourhoods
    from kg.text.names import parse

    related = sorted(neighbourhoods.related(graph, [name]))
    close = selection.are_close(name, list(map(parse, related)))
    if not close.any():
        raise selection.unknown(name)
    written = [text for text, is_close in zip(related, close, strict=True) if is_close]
    return set(graph.read("neighbourhoods/of_names", names=written)[0]["ids"])


def cluster_at(scheduler: str | None, graph: Graph) -> AbstractContextManager[Cluster | None]:
    """The Dask cluster with this scheduler, or without one, none."""
    if scheduler is None:
        return nullcontext()
    from kg.jobs.dask_workers import joined

    return joined(scheduler, graph)
