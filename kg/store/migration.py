"""Bringing a graph of an older format up to date.

There is one step for all formats: whatever derives from the records is derived again, by the code that an import uses.
So a change to names, institutions, blocking keys or the properties of papers and mentions needs only a new number in
`kg.store.schema.FORMAT`. Every id, every author's mentions, the corrections and the staff list stay as they are.
"""

import dataclasses
import logging
import shutil
import time
from functools import partial

from msgspec.structs import replace

from kg.authors import naming
from kg.authors.doubt import gain_bound
from kg.authors.log import Log
from kg.authors.stored import StoredAuthors
from kg.core.progress import Progress
from kg.papers.blocking import indexed
from kg.papers.merging import Paper, StoredRecord, digest_of, merged_as_listed
from kg.papers.regrouping import Change
from kg.papers.versions import UNVERIFIED_ORCID
from kg.sources.records import Record
from kg.sources.text import tidy
from kg.store import citations, institutions, papers, writing
from kg.store.authors import read_authors, read_log
from kg.store.graph import Graph, Transaction
from kg.store.paging import pages
from kg.store.schema import FORMAT

log = logging.getLogger(__name__)

# A transaction derives about this many nodes and relationships, or deletes as many.
BATCH = 30_000
_QUIET_SECONDS = 10


def migrate(graph: Graph, progress: Progress | None) -> None:
    """Does nothing if another process has done it meanwhile, and goes on where one that was killed left off.

    Without `progress`, it tells how far it is through the log.
    """
    progress = progress or _logged()
    with graph.lease("migration"):
        graph.write("migration/begin", format=FORMAT)
        [state] = graph.read("graph/identify")
        if (old := state["migratingFrom"]) is None:
            return
        log.info(f"Migrating the graph from format {old} to {FORMAT}. This is done once, and keeps every id.")
        if not state["migratedUpTo"]:
            for query in ("format_1", "clear"):
                while graph.write(f"migration/{query}", size=BATCH)[0]["count"]:
                    progress("Clearing what is derived", 0, None)
        _derive_papers(graph, old, state["migratedUpTo"], progress)
        citations.link(graph, progress)
        institutions.link(graph, progress)
        _name_authors(graph, read_log(graph), progress)
        # Each format has a cache of its own, so an older fit is never read. This only frees the room.
        for stale in set(graph.cache.parent.glob(f"{state['id']}*")) - {graph.cache}:
            shutil.rmtree(stale, ignore_errors=True)
        graph.write("migration/finish")


def _logged() -> Progress:
    last = time.monotonic()

    def report(stage: str, done: int, total: int | None) -> None:
        nonlocal last
        if time.monotonic() - last > _QUIET_SECONDS:
            last = time.monotonic()
            log.info(f"{stage}: {done:,} of {total:,}" if total else f"{stage}...")

    return report


def _derive_papers(graph: Graph, old: int, after: str, progress: Progress) -> None:
    def write(batch: list[Paper], tx: Transaction) -> None:
        writing.rewriting(Change(batch, batch), revise=False)(tx)
        tx.run("migration/progress", paper=batch[-1].id)

    [[done, total]] = graph.stream("migration/count", after=after)
    while ids := graph.read("migration/next_papers", after=after, size=papers.BATCH)[0]["ids"]:
        progress("Migrating papers", done, total)
        loaded = {paper.id: paper for paper in papers.load(graph, ids)}
        batch, weight = [], 0
        for id in ids:
            batch.append(_derived(loaded[id], old))
            weight += writing.weight(batch[-1])
            if weight >= BATCH or id == ids[-1]:
                graph.atomically(partial(write, batch))
                batch, weight = [], 0
        after, done = ids[-1], done + len(ids)


def _derived(paper: Paper, old: int) -> Paper:
    def again(stored: StoredRecord) -> StoredRecord:
        record = _doubting_orcids(stored.record) if old == 1 else stored.record
        return dataclasses.replace(stored, indexed=indexed(record), digest=digest_of(record))

    records = list(map(again, paper.records))
    keys = set(paper.blocking_keys).union(*(each.indexed.blocking_keys for each in records))
    return Paper(paper.id, merged_as_listed(records, paper.mentions), paper.mentions, records, sorted(keys))


def _doubting_orcids(record: Record) -> Record:
    """Format 1 did not keep the ORCID on a paper apart from that of the profile which OpenAlex guessed."""
    if "openalex" not in record.ids:
        return record
    authors = (replace(a, ids=a.ids | {UNVERIFIED_ORCID: a.orcid}) if a.orcid else a for a in record.authors)
    return replace(record, authors=tuple(authors))


def _name_authors(graph: Graph, corrections: Log, progress: Progress) -> None:
    def write(rows: list[tuple[str, str, bool, float | None]], tx: Transaction) -> None:
        tx.run("migration/names", rows=rows)
        tx.run("authors/mask", authors=[author for author, *_ in rows])

    for page in pages(graph, "authors/index", "authors", "Migrating authors", progress, least=0):
        stored, rows = StoredAuthors(), []
        read_authors(graph, stored, page["authors"])
        for author, node in stored.authors.items():
            mentions = stored.members[author]
            renames = [fact for fact in corrections.about(mentions) if fact.kind == "rename"]
            if renames or (mentions and not node.preferred_name):
                shown = naming.shown([stored.decisions[mention].name for mention in mentions], renames)
            else:
                shown = naming.Shown(tidy(node.name), node.shown.hidden)
            doubt = gain_bound([stored.decisions[mention] for mention in mentions])
            if shown != node.shown or shown.hidden or doubt != node.doubt:
                rows.append((author, *shown, doubt))
        if rows:
            graph.atomically(partial(write, rows))
