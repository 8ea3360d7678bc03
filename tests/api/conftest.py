"""The demo's corpus, resolved, and a client of the service on it."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from starlette.testclient import TestClient

from api import access, app, limits
from kg.jobs import importing, resolving
from kg.sources import demo, reading

TOKEN = "let-me-in"
EVERYTHING = """query($n: Int) {
  authors(first: $n) { totalCount edges { cursor node {
    id name variants orcids localId paperCount firstYear lastYear
    papers(first: 3) { nodes { id title year doi abstract keywords venue { id name }
      mentions { id position name collective confidence reference orcid affiliations institutions { name }
                 author { name variants } } } }
    mentions(first: 2) { totalCount nodes { name paper { id } author { id } } }
    coauthors(first: 3) { sharedPapers author { id orcids } }
    institutions(first: 2) { paperCount institution { id authors(first: 2) { totalCount nodes { name } } } }
    groups(first: 2) { paperCount group { id name members(first: 2) { nodes { paperCount author { id } } }
      topics { share topic { id name words groups(first: 1) { nodes { id } } } } } }
    namesakes(first: 2) { totalCount nodes { id } }
  } } }
}"""


class Client(TestClient):
    def answer(self, query, token=None, **variables):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return self.post("/graphql", json={"query": query, "variables": variables}, headers=headers).json()

    def data(self, query, **variables):
        answer = self.answer(query, TOKEN, **variables)
        assert "errors" not in answer
        return answer["data"]

    def error(self, query, **variables):
        error = self.answer(query, TOKEN, **variables)["errors"][0]
        return error["extensions"]["code"], error["message"]

    def everything(self, authors):
        return self.data(EVERYTHING, n=authors)

    @staticmethod
    def empty_fields(data):
        """The fields of an answer that are null or empty wherever they stand."""

        def values(value, path):
            if isinstance(value, dict):
                for key, item in value.items():
                    yield from values(item, f"{path}.{key}")
            elif isinstance(value, list) and value:
                for item in value:
                    yield from values(item, path)
            else:
                yield path[1:], value not in (None, "", [])

        found = list(values(data, ""))
        filled = {path for path, is_filled in found if is_filled}
        return {path for path, _ in found if not any(f"{other}.".startswith(f"{path}.") for other in filled)}

    def author_of(self, mention):
        return self.data("query($id: ID!) { mention(id: $id) { author { id } } }", id=mention)["mention"]["author"][
            "id"
        ]


@pytest.fixture(scope="module")
def resolved(empty):
    """The demo's corpus. A test that corrects it takes `undoing` too."""
    graph = empty()
    importing.add(graph, reading.read([Path(demo.PAPERS)]))
    resolving.run(graph, workers=1)
    return graph


@pytest.fixture(scope="module")
def client(resolved):
    service = app.create(resolved, access.Token(TOKEN), ["127.0.0.1", "papers.example"])
    with Client(service, base_url="http://127.0.0.1") as client:
        yield client


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """A busy machine must not fail a test."""
    monkeypatch.setattr(limits, "SECONDS", 600)


@pytest.fixture
def undoing(client):
    yield
    while "errors" not in client.answer("mutation { undo { warnings } }", TOKEN):
        pass


@pytest.fixture
def asked(resolved, monkeypatch):
    """The names of the Cypher queries that have been read."""
    names, read = [], resolved.read

    def noting(query, /, **params):
        names.append(query)
        return read(query, **params)

    monkeypatch.setattr(resolved, "read", noting)
    return names


@pytest.fixture(scope="module")
def chromium():
    """A web browser in which papers.example and other.example are this machine."""
    if not (path := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    arguments = ["--host-resolver-rules=MAP *.example 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=arguments)
