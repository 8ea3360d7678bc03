"""The staff list: who is tied to whom, and the review of proposed matches."""

from collections import Counter
from dataclasses import replace
from functools import partial

from starlette.responses import Response

from api.pages import review
from api.pages.queues import Pair, Queue
from api.pages.visit import Visit
from kg.core.errors import BylineError
from kg.curation.staff_proposals import proposals
from kg.lookup import authors, comparison, staff, summaries, versions
from kg.lookup.hidden import HiddenNames
from kg.lookup.reading import Reader
from kg.store.graph import Graph

_SHOWN = 200


def page(visit: Visit) -> Response:
    graph, department, state = visit.graph, visit.text("department"), visit.text("state")
    if not staff.has_list(graph):
        return visit.page("no_staff", tab="staff")
    members, tied = staff.members(graph, department or None), staff.tied_authors(graph)
    best = {each.staff_id: each for each in reversed(proposals(graph, [member.staff_id for member in members]))}
    states = {m.staff_id: "tied" if m.author else "proposed" if m.staff_id in best else "none" for m in members}
    chosen = sorted((m for m in members if state in ("", states[m.staff_id])), key=lambda m: m.name.casefold())
    return visit.page(
        "staff",
        rows=[(m, tied.get(m.staff_id), best.get(m.staff_id)) for m in chosen[: visit.limit(_SHOWN)]],
        total=len(chosen),
        counts=Counter(states.values()),
        departments=staff.departments(graph),
        department=department,
        state=state,
    )


def listed(visit: Visit) -> Response:
    def ask(reader: Reader) -> dict[str, object]:
        member = _member(reader.graph, visit.text("id"))
        found = proposals(reader.graph, [member.staff_id])
        ids = [*filter(None, [member.author]), *(each.author for each in found)]
        rows, seen = authors.by_id(reader, ids), versions.of_authors(reader.graph, ids)
        people = summaries.described(reader, [rows[id] | {"version": seen.get(id)} for id in ids])
        return {"member": member, "tied": people.pop(0) if member.author else None, "proposed": people}

    return visit.page("listed", **visit.read(ask))


def matches(visit: Visit) -> Response:
    graph = visit.graph
    if not staff.has_list(graph):
        return visit.page("no_staff", tab="matches")

    def best(limit: int) -> list[Pair]:
        return [(each.staff_id, each.author) for each in proposals(graph)[:limit]]

    def is_open(pair: Pair) -> bool:
        return any(each.author == pair[1] for each in proposals(graph, pair[:1]))

    def question(pair: Pair, reader: Reader) -> review.Values | None:
        found = proposals(graph, pair[:1])
        if not (asked := next((each for each in found if each.author == pair[1]), None)):
            return None
        if asked.tied:
            sides = comparison.of_authors(reader, asked.tied, asked.author)
            reasons = review.reasons(visit, sides)[1]
        else:
            colleagues = {row["id"] for row in staff.tied_authors(graph).values()}
            sides, reasons = [comparison.among(reader, asked.author, colleagues)], []
        others = [each for each in found if each is not asked]
        return {"member": _member(graph, pair[0]), "asked": asked, "others": others, "sides": sides, "reasons": reasons}

    return review.step(visit, "matches", Queue(best, is_open), lambda pair: visit.read(partial(question, pair)))


def _member(graph: Graph, id: str) -> staff.Member:
    """Without empty cells, and without those that would give a hidden name away."""
    if not (member := next((each for each in staff.members(graph) if each.staff_id == id), None)):
        raise BylineError("The staff list has nobody with this id.", "unknown_staff")
    hidden = HiddenNames(graph)
    cells = {
        column: cell for column, cell in member.columns.items() if cell and not hidden.reveals(cell, member.author)
    }
    return replace(member, columns=cells)
