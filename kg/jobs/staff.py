"""Replacing the staff list, and what curators say of who its people are."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from kg.authors.log import Correction, Kind, Log
from kg.authors.plan import Changes
from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.curation import staff
from kg.curation.answers import Answer
from kg.curation.entries import UNSIGNED, Signature, entry
from kg.curation.references import find, storable
from kg.curation.roster import Roster, read_roster
from kg.curation.staff_list import ListedPerson, no_list
from kg.curation.staff_proposals import Proposal, are_two, proposals
from kg.jobs import recording
from kg.jobs.recording import Applied, Outcome
from kg.store.authors import around, read_log
from kg.store.graph import Graph


@dataclass(frozen=True)
class StaffOutcome:
    people: int
    authors: dict[str, str]  # by local id
    unmatched: list[str]
    changes: Changes
    proposals: list[Proposal]
    notices: list[str]  # why names tie nobody, where that is so


def set_staff(graph: Graph, people: Sequence[ListedPerson]) -> StaffOutcome:
    """Replace the staff list. Mentions that are not resolved yet are tied by the next resolve."""
    roster = Roster(people)
    with graph.lease("staff"):
        log = read_log(graph)
        ties, changed = staff.ties(graph, roster, log)
        stored = around(graph, log, {*ties, *changed})
        staff.tie(stored.decisions, ties, changed)
        plan = recording.plan_of(graph, stored, log, {})
        recording.save(graph, plan, lambda tx: tx.run("staff/replace", members=msgspec.to_builtins(people)))
    authors = {local_id: author for author, local_id in sorted(plan.local_ids.items(), key=lambda pair: pair[1])}
    unmatched = [each.id for each in people if each.id not in authors]
    notices = _notices(graph, roster) if unmatched else []
    return StaffOutcome(len(people), authors, unmatched, plan.changes(), proposals(graph), notices)


def tie(graph: Graph, staff_id: str, author: str, signature: Signature = UNSIGNED) -> Outcome:
    """The author is this listed person. If the person has an author already, the two become one."""
    return _make(graph, "tie", staff_id, author, signature)


def untie(graph: Graph, staff_id: str, author: str, signature: Signature = UNSIGNED) -> Outcome:
    """The author is not this listed person, and is neither tied to them nor proposed for them again."""
    return _make(graph, "untie", staff_id, author, signature)


def answer(graph: Graph, answers: Sequence[Answer], who: str = "", progress: Progress = silent) -> Applied:
    """Record each answer to a proposal that the log does not hold yet. One that is refused stops no other."""
    with graph.lease("staff"):
        log, roster = read_log(graph), read_roster(graph)
        if not roster.people:
            raise no_list()

        def entry_of(given: Answer) -> Correction:
            return _entry(graph, roster, log, given.kind, given.first, given.second, Signature(who, given.note))

        def is_held(made: Correction) -> bool:
            return not made.same and any((f.kind, f.staff) == (made.kind, made.staff) for f in log.about(made.mentions))

        return recording.record_answers(graph, log, roster, answers, entry_of, is_held, progress)


def _make(graph: Graph, kind: Kind, staff_id: str, author: str, signature: Signature) -> Outcome:
    with graph.lease(kind):
        log, roster = read_log(graph), read_roster(graph)
        made = _entry(graph, roster, log, kind, staff_id, author, signature)
        return recording.record(graph, log, made, set(log.entries) if signature.overrule else (), roster=roster)


def _entry(
    graph: Graph, roster: Roster, log: Log, kind: Kind, staff_id: str, author: str, signature: Signature
) -> Correction:
    if not roster.people:
        raise no_list()
    if not (person := _listed(roster, storable(staff_id).strip())):
        raise BylineError(f"The staff list has no id {storable(staff_id)[:100]}.", "unknown_staff")
    author = find(graph, author).author
    tied = graph.read("authors/holding", mentions=[], clusters=[], staff=[person.id] if kind == "tie" else [])[0]["ids"]
    rows = {row["id"]: row for row in graph.read("staff/authors", ids=[author, *tied])}
    own = rows.pop(author)
    present = next((row for row in rows.values() if row["local_id"] == person.id), None)
    if present and are_two(own, present, log):
        cause = f"{person.id} is tied to {present['id']}, who shares a paper with {author} or was parted from them."
        raise BylineError(cause, "already_tied", staff=person.id, author=present["id"])
    # The summary has no name in it, because a later rename may hide this one.
    facts = {"mentions": tuple(sorted(own["mentions"])), "same": tuple(sorted(present["mentions"] if present else ()))}
    return entry(kind, f"{kind} {person.id} {author}", signature, staff=person.id, name=person.names[0], **facts)


def _listed(roster: Roster, staff_id: str) -> ListedPerson | None:
    """A spreadsheet saves the id 007 as 7."""
    if staff_id in roster.people or not staff_id.isdecimal():
        return roster.people.get(staff_id)
    padded = [person for id, person in roster.people.items() if id.lstrip("0") == staff_id]
    return padded[0] if len(padded) == 1 else None


def _notices(graph: Graph, roster: Roster) -> list[str]:
    [state] = graph.read("staff/state")
    if not state["has_authors"]:
        return ["No papers are resolved yet. The next resolve ties the list."]
    if not state["has_affiliations"]:
        return ["The papers have no affiliations, and a name alone ties nobody."]
    if not any(person.affiliations for person in roster.people.values()):
        return ["The list gives no affiliation, and a name alone ties nobody."]
    return []
