"""Adding records to the graph.

A record that shares no mark with any other is a new paper, and is written while the next ones are read. The others
wait, and are then regrouped with the stored papers that they touch.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from kg.core.progress import Progress, silent
from kg.papers import regrouping
from kg.papers.matching import clearly_different, key_of, poorer_copy
from kg.papers.merging import Filed, Paper, digest_of, fullness, mention_ids, stored_name, unfiled
from kg.sources.records import Problem, Record
from kg.store import citations, copies, writing
from kg.store import papers as stored_papers
from kg.store.connection import Graph

# A transaction writes about this many nodes and relationships.
BATCH = 30_000
WAITING = 50_000


@dataclass
class Report:
    """Counts of records, but for `papers` and `mentions`, which are the graph's totals."""

    added: int = 0
    # Those of the added records that made no new paper, because another record describes the same.
    matched: int = 0
    updated: int = 0
    unchanged: int = 0
    problems: list[Problem] = field(default_factory=list)
    papers: int = 0
    mentions: int = 0


def add(graph: Graph, items: Iterable[tuple[Path, Record | Problem]], progress: Progress = silent) -> Report:
    """Imports what `kg.sources.read` gives. If it is cut short, running it again finishes the job."""
    with graph.lease("import"):
        with ThreadPoolExecutor(1) as writer:
            run = _Import(graph, writer, progress)
            papers_before = len(run.catalogue.papers)
            for done, (path, item) in enumerate(copies.passed_over(graph, items)):
                if done % 500 == 0:
                    progress("Importing records", done, None)
                if isinstance(item, Problem):
                    run.report.problems.append(item)
                else:
                    run.take(path, item)
            run.settle()
        citations.link(graph, progress)
        [totals] = graph.read("papers/count")
    matched = run.report.added - (totals["papers"] - papers_before)
    return replace(run.report, matched=min(max(matched, 0), run.report.added), **totals)


class _Import:
    def __init__(self, graph: Graph, writer: ThreadPoolExecutor, progress: Progress) -> None:
        self.graph, self.writer, self.progress = graph, writer, progress
        self.report = Report()
        self.catalogue = stored_papers.read_catalogue(graph)
        self.rows = writing.Rows()
        self.files = cache(lambda path: (stored_name(path),))
        self.batch: list[Paper] = []
        self.weight = 0
        self.written: Future[None] | None = None
        self.waiting: dict[str, list[Filed]] = defaultdict(list)
        # Records whose list of files has grown.
        self.refiled: set[str] = set()
        # Records whose stored state was among this import's, and the papers that it made.
        self.seen: set[str] = set()
        self.provisional: set[str] = set()

    def take(self, path: Path, record: Record) -> None:
        key, digest, files = key_of(record), digest_of(record), self.files(path)
        held = self.catalogue.records.get(key)
        if held and held.digest == digest:
            self.report.unchanged += 1
            self.seen.add(key)
            self._refile(key, files)
            return
        filed = unfiled(record, digest, files)
        marks = filed.profile.marks
        if held or key in self.waiting or any(map(self.catalogue.holders, marks)):
            self.waiting[key].append(filed)
            if len(self.waiting) >= WAITING:
                self.settle()
            return
        ids = mention_ids(str(filed.profile.title_mark), record.authors, filed.mentions, set())
        paper = Paper(self.catalogue.free_id(record), record, ids, [Filed(filed.profile, digest, files, ids)], marks)
        self.catalogue.add(paper)
        self.provisional.add(paper.id)
        self.seen.add(key)
        self.report.added += 1
        self._create([paper])

    def settle(self) -> None:
        """Writes everything that has been taken."""
        self._drain()
        changes = self._changes()
        # First, because regrouping reads records back.
        writing.refile(self.graph, {key: self.catalogue.records[key].files for key in self.refiled})
        self.refiled.clear()
        done = 0
        for stored, batch in stored_papers.linked(self.graph, self.catalogue, changes):
            self.progress("Matching records to papers", done, len(changes))
            change = regrouping.regroup(self.catalogue, stored, batch, self.provisional)
            writing.rewrite(self.graph, change)
            # Rewriting deletes the shared nodes that nothing uses any more.
            self.rows = writing.Rows()
            self._create(change.new)
            self._drain()
            done += len(batch)

    def _changes(self) -> dict[str, Filed]:
        """One state for each waiting record. Of several in one import the fullest counts, in whatever order."""
        changes = {}
        keys = list(self.waiting)
        for start in range(0, len(keys), stored_papers.BATCH):
            part = keys[start : start + stored_papers.BATCH]
            ids = {self.catalogue.records[key].paper for key in part if key in self.catalogue.records}
            stored = {filed.key: filed for paper in stored_papers.load(self.graph, ids) for filed in paper.records}
            for key in part:
                if (chosen := self._choose(stored.get(key), self.waiting.pop(key))) is not None:
                    changes[key] = chosen
        return changes

    def _choose(self, stored: Filed | None, arrived: list[Filed]) -> Filed | None:
        first = stored or arrived[0]
        states = []
        for filed in arrived:
            if filed is not first and clearly_different(first.profile, filed.profile):
                self.report.problems.append(_clash(first, filed))
            else:
                states.append(filed)
        if not states:
            return None
        key, files = first.key, tuple(file for filed in states for file in filed.files)
        best = max([stored, *states] if stored and key in self.seen else states, key=lambda f: fullness(f.record))
        if stored:
            self._refile(key, files)
            files = self.catalogue.records[key].files
            # A record's first file is the one that its state came from, and only that may take things away.
            if best is stored or (best.files[0] != stored.files[0] and poorer_copy(best.profile, stored.profile)):
                self.report.unchanged += len(states)
                return None
        counted = key in self.seen
        self.report.added += not stored
        self.report.updated += bool(stored) and not counted
        self.report.unchanged += len(states) - (not counted)
        self.seen.add(key)
        return replace(best, files=tuple(dict.fromkeys(best.files + files)))

    def _refile(self, key: str, files: tuple[str, ...]) -> None:
        held = self.catalogue.records[key]
        if not set(files).issubset(held.files):
            self.catalogue.records[key] = held._replace(files=tuple(dict.fromkeys(held.files + files)))
            self.refiled.add(key)

    def _create(self, papers: Sequence[Paper]) -> None:
        for paper in papers:
            self.batch.append(paper)
            merged = paper.merged
            self.weight += 4 + 3 * len(merged.authors) + len(merged.keywords) + len(merged.references) // 4
            self.weight += len(merged.abstract) // 1000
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


def _clash(first: Filed, second: Filed) -> Problem:
    title = first.record.title[:60] or first.record.authors[0].shown
    cause = (
        f'this id already belongs to another paper ("{title}", from {Path(first.files[0]).name}). '
        "Give this file a --source of its own, or remove that paper first"
    )
    return Problem(second.files[0], f"id {second.record.id}", cause)
