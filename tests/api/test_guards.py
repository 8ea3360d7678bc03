"""Limits, access and failures."""

import re

import pytest

from api import limits
from kg.server.address import Address
from kg.server.workspace import locate
from kg.store.graph import Graph

TOTALS = {"query": "{ totals { papers } }"}
CONFIRM = 'mutation { confirm(author: "ice-1#1") { warnings } }'


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ('{ paper(id: "x") { ' + "mentions { paper { " * 8 + "id" + " } }" * 8 + " } }", "too deep"),
        ("{" + " ".join(f"a{n}: totals {{ papers }}" for n in range(31)) + "}", "aliases"),
        ("{ totals { " + "papers " * 501 + "} }", "too many fields"),
        (
            "{ ...F0 } fragment F30 on Query { __typename }"
            + "".join(f"fragment F{n} on Query {{ ...F{n + 1} ...F{n + 1} }}" for n in range(30)),
            "too many fields",
        ),
        ("{ authors(first: 101) { totalCount } }", "0 to 100"),
        ("{ authors { nodes { coauthors(first: -1) { sharedPapers } } } }", "0 to 100"),
        ("{ authors(first: 100) { nodes { papers(first: 100) { nodes { mentions { id name } } } } } }", "costs"),
        ("{" + " ".join(f"a{n}: reviewQueue {{ gain }}" for n in range(6)) + "}", "costs"),
    ],
    ids=range(8),
)
def test_too_much_is_refused_before_any_reading(client, asked, query, cause):
    code, message = client.error(query)
    assert (code, asked) == ("LIMIT", []) and cause in message


def test_nesting_past_the_parsers_reach_is_explained(client):
    assert "deep" in client.error("{ a " * 900 + "}" * 900)[1]


def test_page_sizes_in_variables(client):
    query = "query($n: Int) { authors(first: $n) { nodes { id } } }"
    assert client.error(query, n=101)[0] == "LIMIT"
    assert client.error(query, n="ten")[0] == "INVALID"
    assert [len(client.data(query, n=n)["authors"]["nodes"]) for n in (None, 0, 3)] == [20, 0, 3]


def test_longer_author_lists_than_expected_are_counted(client, monkeypatch):
    monkeypatch.setattr(limits, "USUAL_LENGTH", 0)
    monkeypatch.setattr(limits, "COST", 50)
    assert client.error("{ papers { nodes { mentions { id } } } }") == (
        "LIMIT",
        "The query costs too much: over 50 values. Use a smaller `first`.",
    )


def test_time_is_limited(client, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", -1)
    assert client.error(TOTALS["query"])[0] == "TIMEOUT"


@pytest.mark.parametrize(
    "query",
    ["", "{", "{ nothing }", "{ ...A } fragment A on Query { ...A }", "subscription { a }", "type A { a: Int }"],
)
def test_invalid_queries_are_explained(client, query):
    assert client.error(query)[0] == "INVALID"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"[]", 400),
        (b'{"query": 1}', 400),
        (b'{"query": "\xff"}', 400),
        (b'{"query": "\\ud800"}', 400),
        (b'{"query": "{a}", "variables": {"a": ' + b"[" * 40_000 + b"]" * 40_000 + b"}}", 400),
        (b" " * (limits.BODY_BYTES + 1), 413),
    ],
    ids=range(7),
)
def test_bad_bodies(client, body, status):
    response = client.post("/graphql", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == status and response.json()["errors"][0]["message"].startswith("The request")


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer wrong", "let-me-in", "Basic let-me-in", b"Bearer \xe9"])
def test_mutations_need_the_token(client, header):
    response = client.post("/graphql", json={"query": CONFIRM}, headers={"Authorization": header} if header else {})
    assert response.status_code == 401
    assert client.data("{ totals { corrections } }") == {"totals": {"corrections": 0}}


def test_get_reads_and_never_writes(client):
    assert client.get("/graphql", params=TOTALS).json() == {"data": {"totals": {"papers": 77}}}
    response = client.get("/graphql", params={"query": CONFIRM}, headers={"Authorization": "Bearer let-me-in"})
    assert response.status_code == 405


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://127.0.0.1", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "Papers.example", "Origin": "https://papers.example"}, 200),
        ({"Host": "papers.example", "Origin": "https://papers.example:8443"}, 200),
        ({"Origin": "https://papers.example"}, 200),
        ({"Origin": "https://papers.example:8443", "Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "https://papers.example.other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403),
        ({"Host": "127.0.0.1.other.example"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
def test_other_sites_are_kept_out(client, headers, status):
    response = client.post("/graphql", json=TOTALS, headers=headers)
    assert (response.status_code, "data" in response.json()) == (status, status == 200)
    assert "access-control-allow-origin" not in response.headers


def test_a_bug_tells_the_client_nothing(client, resolved, monkeypatch, caplog):
    monkeypatch.setattr(resolved, "read", lambda query, **params: {}["the secret"])
    response = client.post("/graphql", json=TOTALS)
    assert response.status_code == 500 and "secret" not in response.text and "secret" in caplog.text


def test_the_databases_errors_tell_the_client_nothing(client, resolved, monkeypatch):
    address = resolved.address
    locked_out = Graph(Address(address.uri, "nobody", "wrong"))
    monkeypatch.setattr(resolved, "read", locked_out.read)
    assert client.error(TOTALS["query"]) == ("INTERNAL", "The server failed. Its log says why.")
    assert client.get("/health").status_code == 503
    locked_out.close()


def test_a_correction_waits_only_briefly_for_another_writer(client, resolved, monkeypatch):
    monkeypatch.setattr("api.mutations.WAIT_SECONDS", 0.01)
    with resolved.lease("resolve"):
        code, message = client.error(CONFIRM)
    assert code == "BUSY" and "resolve" in message


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        ('same(a: "ice-1#2", b: "ice-2#1")', r"`undo\(number: \d+\)`, or pass `overrule: true`"),
        ('merge(authors: ["ice-1#1", "ice-2#2"])', "`confirm`"),
        ('different(a: "ice-1#1", b: "ice-1#1")', "`split`"),
        ('confirm(author: "nobody")', "`authors`"),
        ("split(mentions: [AUTHOR])", "`mentions`"),
        ("undo(number: 999)", "`history`"),
    ],
)
def test_advice_is_in_graphqls_terms(client, undoing, call, advice):
    client.data('mutation { different(a: "ice-1#2", b: "ice-2#1") { warnings } }')
    call = call.replace("AUTHOR", f'"{client.author_of("ice-1#1")}"')
    code, message = client.error(f"mutation {{ {call} {{ warnings }} }}")
    assert code == "BAD_INPUT" and re.search(advice, message) and not re.search("byline |--", message)


def test_a_warning_names_no_command(client, undoing):
    [warning] = client.data('mutation { merge(authors: ["ice-1#1", "ice-1#2"]) { warnings } }')["merge"]["warnings"]
    assert "twice" in warning and "byline " not in warning


def test_why_the_server_cannot_start_is_for_the_operator(client, resolved, monkeypatch, caplog, tmp_path):
    monkeypatch.setattr(resolved, "read", lambda query, **params: locate(tmp_path / "gone").require())
    response = client.post("/graphql", json=TOTALS)
    assert response.status_code == 500 and "gone" not in response.text and "gone" in caplog.text
