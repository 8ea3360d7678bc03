"""What is served to whom: hidden names, e-mail addresses, and curators' names and notes."""

import pytest

from kg.curation.staff_list import ListedPerson
from kg.jobs.staff import set_staff

SIGNED = """mutation { different(a: "ice-1#2", b: "ice-2#1", who: "ana@nordvik.example",
    note: "She wrote from wei@nordvik.example") { correction { number } } }"""
WHY = '{ explain(a: "ice-1#2", b: "ice-2#1") { reasons { kind text } } }'


def test_a_hidden_name_is_nowhere(client, undoing):
    def served():
        rest = """{ history { nodes { summary } } explain(a: "ice-1#2", b: "ice-2#1") { reasons { text } }
            reviewQueue { a { name } b { name } } }"""
        return [str(part) for part in (client.everything(100), client.data(rest))]

    search = '{ authors(name: "Halvorsen") { totalCount } }'
    assert client.data(search) == {"authors": {"totalCount": 1}} and all("Halvorsen" in part for part in served())
    client.data('mutation { rename(author: "ice-1#1", name: "Inga Strand", hide: true) { warnings } }')
    assert client.data(search) == {"authors": {"totalCount": 0}}
    assert all("Inga Strand" in part and "halvorsen" not in part.lower() for part in served())

    rename = 'mutation($show: Boolean!) { rename(author: "ice-1#1", name: "Inga S.", show: $show) { warnings } }'
    for show in (False, True):
        client.data(rename, show=show)
        assert client.data(search) == {"authors": {"totalCount": int(show)}}


def test_addresses_in_papers_are_masked_even_with_the_token(client, cypher):
    cypher(
        "MATCH (m)-[:ON]->(p:Paper {id: 'ice-1'}) "
        "SET m.affiliations = m.affiliations + 'Write to a@nordvik.example', p.abstract = 'By b@nordvik.example.'"
    )
    paper = client.data('{ paper(id: "ice-1") { abstract mentions { affiliations } } }')["paper"]
    assert paper["abstract"] == "By [e-mail]."
    assert {mention["affiliations"][-1] for mention in paper["mentions"]} == {"Write to [e-mail]"}


@pytest.mark.parametrize("token", [None, "wrong"])
@pytest.mark.parametrize("field", ["who", "note", "undoneBy"])
def test_curators_names_and_notes_need_the_token(client, undoing, field, token):
    client.data(SIGNED)
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    response = client.post("/graphql", json={"query": f"{{ history {{ nodes {{ {field} }} }} }}"}, headers=headers)
    assert response.status_code == 401 and list(response.json()) == ["errors"]
    assert response.json()["errors"][0]["extensions"] == {"code": "UNAUTHENTICATED"}


def test_without_the_token_corrections_are_unsigned(client, undoing):
    number = client.data(SIGNED)["different"]["correction"]["number"]
    history = client.answer("{ history(first: 1) { nodes { number kind undoneWhen } } }")
    assert history == {"data": {"history": {"nodes": [{"number": number, "kind": "different", "undoneWhen": None}]}}}
    ruling = client.answer(WHY)["data"]["explain"]["reasons"][0]
    assert ruling == {"kind": "correction", "text": f"A curator decided it, in correction {number}."}
    assert "She wrote from" in client.data(WHY)["explain"]["reasons"][0]["text"]


def test_a_curator_who_is_an_address_is_shown_with_the_token(client):
    client.data(SIGNED)
    client.data('mutation { undo(who: "ben@nordvik.example") { warnings } }')
    assert client.data("{ history(first: 1) { nodes { who undoneBy note } } }")["history"]["nodes"] == [
        {"who": "ana@nordvik.example", "undoneBy": "ben@nordvik.example", "note": "She wrote from [e-mail]"}
    ]


@pytest.mark.parametrize(("local_id", "public"), [("ih@nordvik.example", "[e-mail]"), ("S-17", "S-17")])
def test_a_local_id_that_is_an_address_is_shown_only_with_the_token(client, resolved, local_id, public):
    query = '{ authors(name: "Ingrid Halvorsen") { nodes { localId } } }'
    set_staff(resolved, [ListedPerson(local_id, ("Ingrid Halvorsen",), affiliations=("Nordvik University",))])
    try:
        assert client.data(query)["authors"]["nodes"] == [{"localId": local_id}]
        assert client.answer(query)["data"]["authors"]["nodes"] == [{"localId": public}]
    finally:
        set_staff(resolved, [])
