"""The resolve job: read the graph, decide, enforce corrections, and write back what differs."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from kg.authors.plan import Changes, Plan
from kg.authors.stored import Decision, Retired, Stored
from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.curation import staff
from kg.store import writeback
from kg.store.authors import around, read_authors, read_log
from kg.store.connection import Graph
from kg.store.paging import pages
from kg.text import names

if TYPE_CHECKING:
    from kg.core.arrays import Bools
    from kg.corpus.network import Corpus
    from kg.jobs.dask_workers import Cluster


@dataclass(frozen=True)
class Report:
    method: str
    seed: int
    full: bool
    dry_run: bool
    mentions: int  # decided in this run
    authors: int  # in the graph afterwards
    changes: Changes = field(default_factory=Changes)


@dataclass(frozen=True)
class Roll:
    """Every id, and every resolved mention's author and cluster."""

    authors: set[str] = field(default_factory=set)
    stale: set[str] = field(default_factory=set)
    author_of: dict[str, str] = field(default_factory=dict)
    proposed: dict[str, str] = field(default_factory=dict)
    retired: dict[str, Retired] = field(default_factory=dict)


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
) -> Report:
    """Resolve what is new or changed, or one name, or with `full` everything.

    New papers are resolved with the method and seed of the last full run. Naming another one makes the run a full one.
    """
    with graph.lease("resolve"):
        [state] = graph.read("authors/state")
        last = ("auto", 0) if full or state["method"] is None else (state["method"], state["seed"])
        method, seed = method or last[0], last[1] if seed is None else seed
        refit = full or (method, seed) != last or state["resolvedRevision"] == 0
        full = refit and name is None
        pending = state["revision"] > state["resolvedRevision"] or state["stale"]
        if not (pending or name is not None or (refit and state["revision"])):
            return Report(method, seed, full, dry_run, 0, state["authors"])

        from kg.authors.decisions import affected, decisions_of
        from kg.core.arrays import coded
        from kg.models.methods import resolve

        corpus, roll = read(graph, progress)
        ids = corpus.mention_ids
        wanted = named(corpus, name) if name is not None else _pending(corpus, roll) | full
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
            before, _ = coded(roll.proposed.get(mention) or roll.author_of.get(mention) for mention in ids)
            decisions = decisions_of(corpus, resolution, affected(resolution, wanted, before))
            groups = resolution.groups if name is None else None

        progress("Comparing with the stored authors", 0, None)
        decided, plan = len(decisions), _plan(graph, roll, decisions, full)
        if not dry_run:
            # From its first change on, a full run leaves everything pending, so any next run finishes a killed one.
            writeback.write(graph, plan, progress, lambda: _mark(graph, 0, method, seed) if full else None)
            if groups is not None:
                from kg.store.groups import write

                progress("Writing research groups", 0, None)
                write(graph, corpus, groups, [plan.author_of(mention) or roll.author_of[mention] for mention in ids])
            if name is None:
                _mark(graph, state["revision"], method, seed)
        authors = len(roll.authors) - len(plan.stored.profiles) + len(plan.people)
        return Report(method, seed, full, dry_run, decided, authors, plan.changes())


def _mark(graph: Graph, revision: int, method: str, seed: int) -> None:
    graph.write("authors/mark", revision=revision, method=method, seed=seed)


def read(graph: Graph, progress: Progress) -> tuple[Corpus, Roll]:
    """The corpus and its stored authors. Hold the lease to get one state of the graph."""
    from kg.corpus.network import build
    from kg.store import neighbourhoods

    tables = neighbourhoods.read(graph, progress)
    progress("Indexing papers", 0, None)
    with ThreadPoolExecutor(1) as reader:
        roll = reader.submit(_read_roll, graph)
        return build(tables), roll.result()


def _read_roll(graph: Graph) -> Roll:
    roll = Roll()
    for page in pages(graph, "authors/roll", "authors"):
        roll.authors.update(page["authors"])
        roll.stale.update(page["stale"])
        for author, mentions in zip(page["authors"], page["mentions"], strict=True):
            roll.author_of.update(dict.fromkeys(mentions, author))
    roll.proposed.update(graph.read("authors/proposed")[0]["pairs"])
    roll.retired.update((former, Retired(*entry)) for former, *entry in graph.stream("authors/retired"))
    return roll


def _pending(corpus: Corpus, roll: Roll) -> Bools:
    import numpy as np

    authors = map(roll.author_of.get, corpus.mention_ids)
    return corpus.pending[corpus.paper] | np.array([author is None or author in roll.stale for author in authors], bool)


def named(corpus: Corpus, name: str) -> Bools:
    """The mentions of a name and its close variants. Raises if there is none."""
    import numpy as np

    asked = names.parse(name)
    words = {*asked.family, *asked.given}
    relations = (None if words.isdisjoint(other.family) else names.relation(asked, other) for other in corpus.names)
    close = np.array([bool(found and (found.is_close or not asked.given)) for found in relations], bool)
    if not close.any():
        raise BylineError(f"No paper has an author named {name}.", "unknown_name")
    return close[corpus.name]


def _plan(graph: Graph, roll: Roll, decided: dict[str, Decision], full: bool) -> Plan:
    log = read_log(graph)
    ties, retied = staff.ties(graph, staff.read(graph), decided)
    if full:
        stored = Stored()
        read_authors(graph, stored, roll.authors)
    else:
        mentions = [*decided, *retied]
        stored = around(graph, log, mentions, _tied(ties, mentions))
        read_authors(graph, stored, roll.stale - set(roll.author_of.values()))
    stored.retired.update((former, entry) for former, entry in roll.retired.items() if entry.successor is None)
    decisions = stored.decisions | decided
    staff.tie(decisions, ties, retied)
    return Plan(stored, decisions.values(), log, lambda author: author in roll.authors or author in roll.retired)


def _tied(ties: dict[str, str], mentions: Iterable[str]) -> set[str]:
    return {ties[mention] for mention in mentions if mention in ties}
