"""The history of corrections."""

from starlette.responses import Response

from api.pages.visit import Visit
from kg.curation import references
from kg.lookup import history

_SHOWN = 50


def page(visit: Visit) -> Response:
    graph, before = visit.graph, visit.number("before")
    person = references.find(graph, visit.text("person")).author if visit.text("person") else None
    entries = [entry for entry in history.history(graph, person)[::-1] if not before or entry.number < before]
    shown = entries[:_SHOWN]
    lines = list(zip(shown, history.subjects(graph, shown), strict=True))
    return visit.page("history", lines=lines, more=len(entries) > _SHOWN, person=person, before=before)
