"""The first page, and finding people, papers, institutions and groups."""

from collections.abc import Callable
from functools import partial

from starlette.responses import Response

from api.pages import account, files
from api.pages.visit import Visit
from kg.lookup import catalogue, finding, institutions
from kg.lookup.reading import Reader, Window
from kg.store.graph import Row

Found = tuple[list[Row], int]

# How many of each kind are listed beside the others, and how many alone.
_FEW = {"people": 8, "papers": 5, "institutions": 4, "groups": 4}
_MANY = 50


def home(visit: Visit) -> Response:
    if "token" in visit.given:
        return account.sign_in(visit)
    if visit.curator and not visit.read(catalogue.totals)["authors"]:
        return files.page(visit)
    return find(visit)


def find(visit: Visit) -> Response:
    return visit.page("find", **_found(visit))


def results(visit: Visit) -> Response:
    """As one types: on the search's own page, or `brief` under the box at the top of any other."""
    brief = "brief" in visit.given
    if brief and not visit.text("q"):
        return Response(media_type="text/html")
    return visit.fragment("parts/results", **_found(visit, hurried=True), brief=brief)


def titles(visit: Visit) -> Response:
    text = visit.text("q")
    found = visit.read(lambda reader: finding.papers(reader, text, _FEW["papers"]))
    return visit.fragment("parts/found", q=text, name="papers", results=found)


def _found(visit: Visit, hurried: bool = False) -> dict[str, object]:
    """Titles take longest to search. If `hurried`, and there is anything else to show, the papers are None."""
    text, kind = visit.text("q"), visit.text("kind")
    searches: dict[str, Callable[[Reader, str, int], Found]] = {
        "people": partial(finding.people, addresses=bool(visit.curator)),
        "papers": finding.papers,
        "institutions": institutions.matches,
        "groups": _groups,
    }
    limits = {kind: visit.limit(_MANY)} if kind in searches else _FEW

    def ask(reader: Reader) -> dict[str, object]:
        if text:
            found = {k: None if k == "papers" else searches[k](reader, text, n) for k, n in limits.items()}
            if "papers" in found and not (hurried and any(each and each[1] for each in found.values())):
                found["papers"] = finding.papers(reader, text, limits["papers"])
            return {"found": found}
        totals = catalogue.totals(reader)
        leading = searches | {"people": lambda _, __, limit: (finding.leading(reader, limit), totals["authors"])}
        return {"totals": totals, "found": {k: leading[k](reader, "", n) for k, n in limits.items() if k != "papers"}}

    return {"q": text, "kind": kind if kind in searches else "", "totals": None} | visit.read(ask)


def _groups(reader: Reader, text: str, limit: int) -> Found:
    if text and (row := catalogue.one(reader, "group", text)):
        return [row], 1
    page = catalogue.find(reader, "group", text, Window(limit))
    return page.items, page.total or 0
