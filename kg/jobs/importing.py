"""Adding records to the graph.

A record that its blocking keys lead to no other is a new paper, and is written while the next ones are read. The
others wait, and are then regrouped with the stored papers that they touch.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import batched, chain
from os import PathLike
from pathlib import Path

from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.papers import regrouping, versions
from kg.papers.blocking import key_of
from kg.papers.merging import Paper, StoredRecord, arriving, digest_of, mention_ids, stored_name
from kg.sources import reading
from kg.sources.records import Problem, Record
from kg.store import absent, citations, copies, institutions, writing
from kg.store import papers as stored_papers
from kg.store.authors import read_log
from kg.store.copies import Item
from kg.store.graph import Graph

# A transaction writes about this many nodes and relationships.
BATCH = 30_000
WAITING = 50_000
# The stored papers that so many records could match are looked up together.
PART = 500


@dataclass
class Imported:
    """Counts of records, but for `papers` and `mentions`, which are the graph's totals."""

    added: int = 0
    # Those of the added records that made no new paper, because another record describes the same.
    matched: int = 0
    updated: int = 0
    unchanged: int = 0
    # What was skipped, and what is only worth knowing.
    problems: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)
    papers: int = 0
    mentions: int = 0


def opened(inputs: Sequence[reading.Input], format: str | None = None, source: str | None = None) -> Iterator[Item]:
    """The records of files, folders and frames. Reads up to the first good one, so useless input makes no workspace."""
    if not inputs:
        raise BylineError("Name at least one file or frame.")
    items = reading.read(inputs, format=format, source=source)
    start = []
    for item in items:
        start.append(item)
        if isinstance(item[1], Record):
            return chain(start, items)
    named = ", ".join(str(each) if isinstance(each, str | PathLike) else "the frame" for each in inputs)
    raise BylineError(f"No papers could be read from {named}.", "nothing_read", problems=[item for _, item in start])


def add(graph: Graph, items: Iterable[Item], progress: Progress = silent) -> Imported:
    """Imports what `opened` gives. If it is cut short, running it again finishes the job."""
    with graph.lease("import"):
        with ThreadPoolExecutor(1) as writer:
            run = _Import(graph, writer, progress)
            report, done = run.report, 0
            for part in batched(copies.passed_over(graph, items), PART, strict=False):
                progress("Importing records", done, None)
                done += len(part)
                for problem in (item for _, item in part if isinstance(item, Problem)):
                    (report.problems if problem.is_error else report.notices).append(problem)
                run.take([(path, item) for path, item in part if isinstance(item, Record)])
            run.settle()
        absent.place(graph, run.index)
        citations.link(graph, progress)
        institutions.link(graph, progress)
        [totals] = graph.read("papers/count")
    report.notices += [versions.poorer_notice(file, count) for file, count in run.poorer.items()]
    matched = report.added - (totals["papers"] - run.index.stored)
    return replace(report, matched=min(max(matched, 0), report.added), **totals)


class _Import:
    def __init__(self, graph: Graph, writer: ThreadPoolExecutor, progress: Progress) -> None:
        self.graph, self.writer, self.progress = graph, writer, progress
        self.report = Imported()
        self.index = stored_papers.start_index(graph, read_log(graph))
        self.rows = writing.Rows()
        self.files = cache(lambda path: (stored_name(path),))
        self.batch: list[Paper] = []
        self.weight = 0
        self.written: Future[None] | None = None
        self.waiting: dict[str, list[StoredRecord]] = defaultdict(list)
        # By file, the records that lacked something that is stored.
        self.poorer: Counter[str] = Counter()
        # Records whose list of files has grown.
        self.refiled: set[str] = set()
        # Records whose stored state was among this import's, and the papers that it made.
        self.seen: set[str] = set()
        self.provisional: set[str] = set()

    def take(self, part: Sequence[tuple[Path, Record]]) -> None:
        index = self.index
        keyed = [(key_of(record), digest_of(record), self.files(path), record) for path, record in part]
        stored_papers.cover(self.graph, index, [key for key, *_ in keyed])
        # Most of a file that is imported again is unchanged, and needs no blocking keys.
        fresh = {
            at: arriving(record, digest, files)
            for at, (key, digest, files, record) in enumerate(keyed)
            if not self._is_stored(key, digest)
        }
        blocking_keys = [key for each in fresh.values() for key in each.indexed.blocking_keys]
        stored_papers.cover(self.graph, index, (), blocking_keys, [each.record for each in fresh.values()])
        for at, (key, digest, files, _) in enumerate(keyed):
            if at in fresh and not self._is_stored(key, digest):
                self._take_new(fresh[at])
            else:
                self.report.unchanged += 1
                self.seen.add(key)
                self._refile(key, files)
        if len(self.waiting) >= WAITING:
            self.settle()

    def _is_stored(self, key: str, digest: int) -> bool:
        listing = self.index.records.get(key)
        return listing is not None and listing.digest == digest

    def _take_new(self, arrived: StoredRecord) -> None:
        key, record, index = arrived.key, arrived.record, self.index
        keys, is_known = arrived.indexed.blocking_keys, key in index.records or key in self.waiting
        if is_known or index.rulings.partners(key) or index.may_match(arrived.indexed):
            self.waiting[key].append(arrived)
            return
        ids = mention_ids(str(arrived.indexed.title_key), record.authors, arrived.mentions, set(), index.is_reserved)
        stored = StoredRecord(arrived.indexed, arrived.digest, arrived.files, ids)
        paper = Paper(index.free_id(record), record, ids, [stored], sorted(keys))
        index.add(paper)
        self.provisional.add(paper.id)
        self.seen.add(key)
        self.report.added += 1
        self._create([paper])

    def settle(self) -> None:
        """Writes everything that has been taken."""
        self._drain()
        changes = self._changes()
        # First, because regrouping reads records back.
        writing.refile(self.graph, {key: self.index.records[key].files for key in self.refiled})
        self.refiled.clear()
        done = 0
        for stored, batch in stored_papers.linked(self.graph, self.index, changes):
            self.progress("Matching records to papers", done, len(changes))
            change = regrouping.regroup(self.index, stored, batch, self.provisional)
            writing.rewrite(self.graph, change)
            # Rewriting deletes the shared nodes that nothing uses any more.
            self.rows = writing.Rows()
            self._create(change.new)
            self._drain()
            done += len(batch)

    def _changes(self) -> dict[str, StoredRecord]:
        """The new state of each waiting record that has one."""
        changes = {}
        keys = list(self.waiting)
        for start in range(0, len(keys), stored_papers.BATCH):
            part = keys[start : start + stored_papers.BATCH]
            ids = {self.index.records[key].paper for key in part if key in self.index.records}
            stored = {each.key: each for paper in stored_papers.load(self.graph, ids) for each in paper.records}
            for key in part:
                if state := self._state(key, stored.get(key), self.waiting.pop(key)):
                    changes[key] = state
        return changes

    def _state(self, key: str, stored: StoredRecord | None, arrived: list[StoredRecord]) -> StoredRecord | None:
        counted, report = key in self.seen, self.report
        state, accepted, clashes, keeps_more = versions.arrive(stored, arrived, counted)
        report.problems += [versions.clash(stored or arrived[0], each) for each in clashes]
        if keeps_more:
            self.poorer[accepted[0].files[0]] += 1
        if stored:
            self._refile(key, tuple(file for each in accepted for file in each.files))
        report.unchanged += len(accepted) - bool(state and not counted)
        if not state:
            return None
        report.added += not stored
        report.updated += bool(stored) and not counted
        self.seen.add(key)
        return (
            replace(state, files=tuple(dict.fromkeys(state.files + self.index.records[key].files))) if stored else state
        )

    def _refile(self, key: str, files: tuple[str, ...]) -> None:
        listing = self.index.records[key]
        if not set(files).issubset(listing.files):
            self.index.records[key] = listing._replace(files=tuple(dict.fromkeys(listing.files + files)))
            self.refiled.add(key)

    def _create(self, papers: Sequence[Paper]) -> None:
        for paper in papers:
            self.batch.append(paper)
            self.weight += writing.weight(paper)
            if self.weight >= BATCH:
                self._send()

    def _send(self) -> None:
        shared, papers = self.rows.of(self.batch)
        self.batch, self.weight = [], 0
        if self.written:
            self.written.result()
        self.written = self.writer.submit(writing.create, self.graph, shared, papers)

    def _drain(self) -> None:
        if self.batch:
            self._send()
        if self.written:
            self.written.result()
