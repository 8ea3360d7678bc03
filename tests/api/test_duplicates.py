"""Listing, joining and parting duplicate papers."""

import json

import pytest

from kg.jobs import importing, resolving
from kg.sources import reading

PAPER = {"title": "Melt ponds on young sea ice", "venue": "Polar Letters", "authors": ["Ann Roe", "Carl Poe"]}
PAIRS = "{ duplicates { together differences a { id year doi authorCount } b { id year } } }"
OUTCOME = "{ correction { kind } papers { id mentions { name } } }"


@pytest.fixture(scope="module")
def resolved(empty, tmp_path_factory):
    file = tmp_path_factory.mktemp("duplicates") / "papers.jsonl"
    file.write_text("\n".join(json.dumps(PAPER | {"id": f"p{year}", "year": year}) for year in (2019, 2020)))
    graph = empty()
    importing.add(graph, reading.read([file]))
    resolving.run(graph, workers=1)
    return graph


def papers(client):
    return client.data("{ totals { papers } }")["totals"]["papers"]


def test_a_doubtful_pair_is_joined_and_parted(client, undoing):
    [pair] = client.answer(PAIRS)["data"]["duplicates"]
    assert pair == {
        "together": False,
        "differences": ["year"],
        "a": {"id": "jsonl:p2019", "year": 2019, "doi": None, "authorCount": 2},
        "b": {"id": "jsonl:p2020", "year": 2020},
    }
    joined = client.data(f'mutation {{ join(papers: ["jsonl:p2019", "jsonl:p2020"]) {OUTCOME} }}')["join"]
    assert joined["correction"] == {"kind": "join"}
    assert [paper["mentions"] for paper in joined["papers"]] == [[{"name": "Ann Roe"}, {"name": "Carl Poe"}]]
    assert (papers(client), client.data(PAIRS)) == (1, {"duplicates": []})

    part = f'mutation($force: Boolean!) {{ part(a: "jsonl:p2020", overrule: $force) {OUTCOME} }}'
    assert "`overrule: true`" in client.error(part, force=False)[1]
    assert {paper["id"] for paper in client.data(part, force=True)["part"]["papers"]} == {"p2019", "p2020"}
    assert (papers(client), client.data(PAIRS)) == (2, {"duplicates": []})


def test_an_unknown_paper_is_bad_input(client):
    assert client.error('mutation { part(a: "p2019", b: "none") { warnings } }')[0] == "BAD_INPUT"


def test_a_correction_whose_paper_is_gone_is_waiting(client, resolved, command, server, monkeypatch):
    latest = "{ history(first: 1) { nodes { kind waiting } } }"
    client.data('mutation { part(a: "p2019", b: "p2020") { warnings } }')
    assert client.data(latest)["history"]["nodes"] == [{"kind": "part", "waiting": False}]
    for variable, value in server.items():
        monkeypatch.setenv(variable, value)
    assert command("remove", "p2020").code == 0
    assert client.data(latest)["history"]["nodes"] == [{"kind": "part", "waiting": True}]
