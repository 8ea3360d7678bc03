"""Turning a resolve's decisions into stored authors, a part at a time.

Each part takes the lease, and reads the corrections and the stored authors under it. So a curator waits for one part at
most, and no correction is overwritten. The papers must still be those that were decided, which the revision shows.
"""

import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from kg.authors.ids import id_from
from kg.authors.plan import Changes, Plan
from kg.authors.stored import Decision, RetiredAuthor
from kg.authors.updating import updated
from kg.core.errors import BylineError
from kg.core.progress import Progress
from kg.curation import staff
from kg.curation.roster import read_roster
from kg.jobs.settings import Settings, State, read_state
from kg.store import writeback
from kg.store.authors import around, read_authors, read_log, taken
from kg.store.graph import Graph
from kg.store.lease import POLL_SECONDS

# The decisions in a part, which takes about two seconds to write.
PART = 50_000


class Applier:
    def __init__(self, graph: Graph, state: State, settings: Settings, full: bool, dry_run: bool) -> None:
        self.graph, self.state, self.settings, self.full, self.dry_run = graph, state, settings, full, dry_run
        self.changes, self.mentions, self.authors = Changes(), 0, state.authors
        self._run, self._given, self._released = state.run, set[str](), 0.0

    def apply(self, batches: Iterable[list[Decision]], total: int, progress: Progress) -> None:
        part: list[Decision] = []
        progress("Resolving mentions", 0, total)
        for batch in batches:
            if len(part) + len(batch) > PART and part:
                self._apply(part, last=False)
                part = []
            part += batch
            progress("Resolving mentions", min(self.mentions + len(part), total), total)
        self._apply(part, last=True)

    def finish(self) -> None:
        """Records that nothing is pending."""
        with self.leased():
            self._record(self.state.revision, self.settings)

    @contextmanager
    def leased(self) -> Iterator[None]:
        # Those who wait for the lease look for it only so often.
        time.sleep(max(self._released + 1.5 * POLL_SECONDS - time.monotonic(), 0))
        began = time.monotonic()
        with self.graph.lease("resolve"):
            if self.is_outdated():
                raise BylineError("The papers changed while they were being resolved.", "graph_changed")
            yield
        self._released = time.monotonic() if time.monotonic() - began > 1 else 0

    def is_outdated(self) -> bool:
        """Whether papers have changed, or another resolve has written, since this one began."""
        now = read_state(self.graph)
        return (now.revision, now.run) != (self.state.revision, self._run)

    def _apply(self, decided: list[Decision], last: bool) -> None:
        with self.leased():
            plan = self._plan(decided, last)
            if not self.dry_run:
                writeback.write(self.graph, plan, self._begin)
        self.changes = self.changes.then(plan.changes())
        self.mentions += sum(not decision.pinned for decision in decided)
        self.authors += len(plan.people) - len(plan.stored.authors)
        self._given.update(plan.people)

    def _begin(self) -> None:
        """From its first change on, a full run leaves everything pending, so any next run finishes a killed one."""
        if self._run == self.state.run:
            before = self.state.resolved_revision, self.state.settings
            self._record(*((0, self.settings) if self.full else before))

    def _record(self, revision: int, settings: Settings) -> None:
        run = secrets.token_hex(8)
        self.graph.write("authors/resolved", revision=revision, run=run, **settings._asdict())
        self._run = run

    def _plan(self, decided: list[Decision], last: bool) -> Plan:
        graph, log, is_first_run = self.graph, read_log(self.graph), not (self.state.authors or self.state.retired)
        mentions = [each.mention for each in decided if not is_first_run or each.mention in log.index]
        stored = around(graph, log, mentions)
        decisions = updated(stored, decided)
        # The staff list goes by the clusters that mentions have joined, and may then bring in further authors.
        ties, retied = staff.ties(graph, read_roster(graph), log, decisions)
        listed = {ties[mention] for mention in ties.keys() & {*decisions, *retied}} if ties else set()
        if listed or retied:
            stored = around(graph, log, [*mentions, *retied], listed)
            decisions = updated(stored, decided)
            staff.tie(decisions, ties, retied)
        if last:
            read_authors(graph, stored, graph.read("authors/emptied")[0]["ids"])
        stored.retired.update((former, RetiredAuthor(had, None)) for former, had in graph.stream("authors/removed"))

        # Nearly every new id comes from the first mention of a cluster, so those are looked up together.
        firsts = (
            {} if is_first_run else {each.cluster: each.mention for each in sorted(decided, key=_mention, reverse=True)}
        )
        likely = set(map(id_from, firsts.values()))
        used = taken(graph, list(likely))

        def is_taken(id: str) -> bool:
            if id in self._given or id in used or id in stored.authors or id in stored.retired:
                return True
            return not is_first_run and id not in likely and bool(taken(graph, [id]))

        return Plan(stored, decisions.values(), log, is_taken)


def _mention(decision: Decision) -> str:
    return decision.mention
