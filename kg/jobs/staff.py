"""Replacing the staff list."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from kg.authors.plan import Changes
from kg.curation import staff
from kg.curation.staff_list import ListedPerson
from kg.jobs import recording
from kg.store.authors import around, read_log
from kg.store.graph import Graph


@dataclass(frozen=True)
class StaffOutcome:
    people: int
    authors: dict[str, str]  # by local id
    unmatched: list[str]
    changes: Changes


def set_staff(graph: Graph, people: Sequence[ListedPerson]) -> StaffOutcome:
    """Replace the staff list. Mentions that are not resolved yet are tied by the next resolve."""
    with graph.lease("staff"):
        log = read_log(graph)
        ties, changed = staff.ties(graph, people, {})
        stored = around(graph, log, {*ties, *changed})
        staff.tie(stored.decisions, ties, changed)
        plan = recording.plan_of(graph, stored, log, {})
        recording.save(graph, plan, lambda tx: tx.run("staff/replace", members=msgspec.to_builtins(people)))
    authors = {local_id: author for author, local_id in sorted(plan.local_ids.items(), key=lambda pair: pair[1])}
    return StaffOutcome(len(people), authors, [each.id for each in people if each.id not in authors], plan.changes())
