"""The demo's corpus, resolved, and a client of the service on it."""

from pathlib import Path

import pytest
from starlette.testclient import TestClient

from api import access, app, limits
from kg.jobs import importing, resolving
from kg.sources import demo, reading

TOKEN = "let-me-in"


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
    with Client(app.create(resolved, access.Token(TOKEN), ["papers.example"]), base_url="http://127.0.0.1") as client:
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
