"""Making a correction, but only of people and papers that are still as the curator saw them."""

from collections.abc import Callable

from starlette.responses import Response

from api.limits import WAIT_SECONDS
from api.pages.person import seen_in
from api.pages.rendering import address
from api.pages.visit import Notice, Visit
from kg.core.errors import BylineError
from kg.curation.entries import Signature
from kg.jobs import corrections, staff
from kg.jobs.recording import Outcome
from kg.lookup import versions
from kg.lookup.staff import tied_authors
from kg.text.plurals import counted

_DONE = {
    "merge": "Merged.",
    "same": "Recorded as one person.",
    "different": "Recorded as two people.",
    "confirm": "Confirmed.",
    "rename": "Renamed.",
    "split": "Split off {papers}.",
    "move": "Moved {papers}.",
    "join": "Recorded as one paper.",
    "part": "Recorded as two papers.",
    "tie": "Tied to the listed person.",
    "untie": "Recorded as someone else than the listed person.",
}


def correct(visit: Visit) -> Response:
    kind, graph = visit.text("kind"), visit.graph
    signature = Signature(visit.curator or "", "".join(visit.texts("note")), "overrule" in visit.given)
    a, b, mentions, former = visit.text("a"), visit.text("b"), visit.texts("mention"), visit.text("former")
    people, papers = seen_in(visit, "seen") | seen_in(visit, "to"), seen_in(visit, "seen_paper")
    chosen = visit.text("to").rpartition(":")[0]
    makers: dict[str, Callable[[], Outcome]] = {
        "merge": lambda: corrections.merge(graph, [a, b], signature),
        "same": lambda: corrections.same(graph, a, b, signature),
        "different": lambda: corrections.different(graph, a, b, signature),
        "confirm": lambda: corrections.confirm(graph, a, signature),
        "rename": lambda: corrections.rename(
            graph, a, visit.text("name"), former == "hide", signature, show=former == "show"
        ),
        "split": lambda: corrections.split(graph, mentions, signature),
        "move": lambda: corrections.move(graph, mentions, chosen, signature),
        "join": lambda: corrections.join(graph, [a, b], signature),
        "part": lambda: corrections.part(graph, a, b or None, signature),
        "tie": lambda: staff.tie(graph, a, b or chosen, signature),
        "untie": lambda: staff.untie(graph, a, b, signature),
        "undo": lambda: corrections.undo(graph, visit.number("number", 0), signature),
    }
    if kind in ("split", "move") and not mentions:
        raise BylineError("Select at least one paper.")
    if kind in ("move", "tie") and not (b or chosen):
        raise BylineError("Choose a person from the list.")
    if kind not in makers or not (people or papers or kind == "undo"):
        raise BylineError("The form is not complete. Load its page again.")
    with graph.lease("correction", wait=WAIT_SECONDS):
        versions.check(graph, people, papers)
        # A tie also joins the author that the listed person has.
        if kind == "tie" and (tied := tied_authors(graph).get(a)) and tied["id"] not in people:
            raise BylineError("This listed person has been tied to an author since you looked.", "outdated")
        outcome = makers[kind]()
    visit.site.queues.settle((a, b))
    return visit.redirect(visit.back(), _notice(outcome, visit.own("origin")))


def _notice(outcome: Outcome, origin: str) -> Notice:
    made = outcome.correction
    links = [
        (f"{each.name} ({counted(each.paper_count, 'paper')})", address("person", id=each.id))
        for each in outcome.authors
    ]
    links += [(paper.title or paper.id, address("paper", id=paper.id)) for paper in outcome.papers]
    if made.undone_by:
        return Notice(f"Correction {made.number} is undone.", links[:3], outcome.warnings)
    text = _DONE[made.kind].format(papers=counted(len(made.mentions), "paper"))
    return Notice(text, links[:3], outcome.warnings, made.number, origin)
