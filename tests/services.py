"""A local stand-in for OpenAlex and Zenodo, with their limits and refusals. Import the `services` fixture to use it."""

import base64
import hashlib
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

from kg.sources.fetching.service import Clock

SELECTABLE = {
    "id", "doi", "ids", "title", "publication_year", "primary_location", "authorships", "abstract_inverted_index",
    "keywords", "mesh", "referenced_works", "cited_by_count", "type", "biblio", "is_retracted", "is_paratext",
    "is_authors_truncated",
}  # fmt: skip
DUMP = "v2.1-2030-01-01-ror-data.zip"


def work(number, *, authors=1, year=2020, institution=1, parent=None, doi=None, citations=0):
    """An invented work. Its authors are at the institution `I<institution>`, which may be a unit of `I<parent>`."""
    place = {
        "id": f"https://openalex.org/I{institution}",
        "ror": ror(institution),
        "display_name": "University of Eastmere",
        "lineage": [f"https://openalex.org/I{one}" for one in (institution, parent) if one],
    }
    return {
        "id": f"https://openalex.org/W{number}",
        "doi": f"https://doi.org/{doi or f'10.5555/w{number}'}",
        "title": f"Tides of the invented sea, part {number}",
        "publication_year": year,
        "cited_by_count": citations,
        "type": "article",
        "not_selected": True,
        "authorships": [
            {
                "raw_author_name": f"Ann Roe{'abcdefghij'[at % 10] * (at // 10 + 1)}",
                "raw_affiliation_strings": ["Department of Tides, University of Eastmere, Canada"],
                "author": {"id": f"https://openalex.org/A{at + 1}", "orcid": f"https://orcid.org/{orcid(at + 1)}"},
                "institutions": [place],
            }
            for at in range(authors)
        ],
    }


def ror(number):
    return f"https://ror.org/0{number:08}"


def orcid(number):
    return f"0000-0001-0000-{number:04}"


def _last(link):
    return link.rpartition("/")[2]


def _places(work):
    return [place for author in work["authorships"] for place in author["institutions"]]


FILTERS = {
    "authorships.institutions.ror": lambda work: {_last(place["ror"]) for place in _places(work)},
    "authorships.institutions.id": lambda work: {_last(place["id"]) for place in _places(work)},
    "authorships.institutions.lineage": lambda work: {_last(id) for place in _places(work) for id in place["lineage"]},
    "authorships.author.id": lambda work: {_last(one["author"]["id"]) for one in work["authorships"]},
    "authorships.author.orcid": lambda work: {_last(one["author"]["orcid"]) for one in work["authorships"]},
    "doi": lambda work: {work["doi"].removeprefix("https://doi.org/")},
    "publication_year": lambda work: {str(work["publication_year"])},
    "type": lambda work: {work["type"]},
}


class Request(NamedTuple):
    target: str  # as sent: a whole address, if this server is the proxy
    path: str
    query: dict
    headers: dict


class Refusal(Exception):
    def __init__(self, status, error="", message="", headers=None, **more):
        self.answer = status, {"error": error, "message": message, **more}, headers or {}


class Services:
    """Set `works`, `merged`, `key`, `credits` and `dump`. `before(request)` may change them, or give its own answer.

    An answer is a status, a body and headers. A status of 0 drops the connection.
    """

    def __init__(self):
        self.works, self.merged, self.key, self.credits, self.dump = [], {}, "a-free-key", 1000, b""
        self.before = lambda request: None
        self.requests, self.too_fast, self.time, self._times = [], 0, 0.0, []
        # Waiting only moves this server's time. Without this clock, set `per_second` to None.
        self.clock = Clock(lambda: self.time, self._sleep)
        self.per_second = {False: 10, True: 30}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.services = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def _sleep(self, seconds):
        self.time += seconds

    def answer(self, request):
        self.requests.append(request)
        try:
            return self.before(request) or self._zenodo(request) or (200, self._openalex(request), {})
        except Refusal as refusal:
            return refusal.answer

    def _zenodo(self, request):
        if request.path == "/api/records/" and request.query == {"communities": "ror-data", "sort": "mostrecent"}:
            md5 = hashlib.md5(self.dump).hexdigest()
            file = {"key": DUMP, "checksum": f"md5:{md5}", "links": {"self": f"{self.url}/files/{DUMP}/content"}}
            return 200, {"hits": {"hits": [{"files": [file]}, {"files": []}]}}, {}
        return (200, self.dump, {}) if request.path == f"/files/{DUMP}/content" else None

    def _openalex(self, request):
        self._admit(request)
        fields = request.query.get("select", "").split(",")
        if "select" in request.query and not SELECTABLE.issuperset(fields):
            raise Refusal(400, "Invalid query parameters error.", "That is not a valid select field.")

        def selected(work):
            return {field: work[field] for field in fields if field in work} if "select" in request.query else work

        kind, _, name = request.path[1:].partition("/")
        if kind == "works" and not name:
            meta, works = self._list(request.query)
            return {"meta": meta, "results": [selected(_cut(work)) for work in works], "group_by": []}
        if name in self.merged:
            raise Refusal(301, headers={"Location": f"{self.url}/works/{self.merged[name]}"})
        for work in self.works:
            if kind == "works" and name in (_last(work["id"]), work["doi"].replace("https://doi.org/", "doi:")):
                return selected(work)
            for place in _places(work) if kind == "institutions" else ():
                if name == place["ror"]:
                    return place
        raise Refusal(404, "Not found")

    def _admit(self, request):
        given = request.headers.get("Authorization", "").removeprefix("Bearer ") or request.query.get("api_key")
        if given and given != self.key:
            raise Refusal(401, "Invalid or missing API key", f"The key {given} is not known.")
        if len(self.url + request.target) > 4094:
            raise Refusal(400, "Request line is too large")
        self._times = [time for time in self._times if time > self.time - 1] + [self.time]
        if self.per_second and len(self._times) > (limit := self.per_second[bool(given)]):
            self.too_fast += 1
            message = f"Rate limit exceeded: {limit} requests per second."
            raise Refusal(429, "Rate limit exceeded", message, {"Retry-After": "1"})

    def _list(self, query):
        conditions = [part.partition(":")[::2] for part in query.get("filter", "").split(",") if part]
        if any(name in ("from_updated_date", "from_created_date") for name, _ in conditions):
            raise Refusal(429, "Plan upgrade required", "This filter needs a paid plan.")
        if self.credits < 1:
            message, headers = "Insufficient budget. It resets at midnight UTC.", {"Retry-After": "7200"}
            raise Refusal(429, "Rate limit exceeded", message, headers, retryAfter=7200, creditsRemaining=0)
        self.credits -= 1
        size, tests = int(query.get("per_page", 25)), [_test(*condition) for condition in conditions]
        found = sorted((work for work in self.works if all(test(work) for test in tests)), key=_order)
        try:
            after = json.loads(base64.b64decode(query["cursor"])[3:]) if query.get("cursor", "*") != "*" else []
        except ValueError:
            after = None
        if size > 200 or after is None:
            raise Refusal(400, "Pagination error.", "Invalid cursor value, or per_page is above 200.")
        page = [work for work in found if _order(work) > after][:size]
        # The first bytes put a plus in every cursor, which is lost unless it is encoded.
        cursor = base64.b64encode(b"\xfb\xef\xbe" + json.dumps(_order(page[-1])).encode()).decode() if page else None
        return {"count": len(found), "per_page": size, "next_cursor": cursor if len(page) == size else None}, page


def _order(work):
    return [-work["cited_by_count"], work["id"]]


def _cut(work):
    authors = work["authorships"]
    return work | {"authorships": authors[:100], "is_authors_truncated": True} if len(authors) > 100 else work


def _test(name, value):
    if name == "from_publication_date":
        return lambda work: f"{work['publication_year']}-06-15" >= value
    if name == "to_publication_date":
        return lambda work: f"{work['publication_year']}-06-15" <= value
    if name not in FILTERS or value.count("|") >= 100:
        raise Refusal(400, "Invalid query parameters error.", f"{name} is not a valid field, or has too many values.")
    if "+" in value:
        return lambda work: FILTERS[name](work).issuperset(value.split("+"))
    values = set(value.removeprefix("!").split("|"))
    return lambda work: values.isdisjoint(FILTERS[name](work)) == value.startswith("!")


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        request = Request(self.path, unquote(address.path), dict(parse_qsl(address.query)), dict(self.headers))
        status, body, headers = self.server.services.answer(request)
        if status:
            content = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in ({"Content-Length": len(content)} | headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def services(monkeypatch):
    """Both services' addresses lead here, with no key and no proxy."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy") or name == "OPENALEX_API_KEY"]:
        monkeypatch.delenv(name)
    with Services() as running:
        monkeypatch.setenv("BYLINE_OPENALEX_URL", running.url)
        monkeypatch.setenv("BYLINE_ZENODO_URL", running.url)
        yield running
