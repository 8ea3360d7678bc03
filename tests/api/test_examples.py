"""GraphiQL's examples, on a graph that has neither the demo's commonest name nor its ids."""

import re
from pathlib import Path

import pytest

from kg.jobs import importing, resolving
from kg.sources import demo, reading


@pytest.fixture(scope="module")
def resolved(empty, tmp_path_factory):
    """The demo's corpus under other ids, with a name that needs escaping in place of its commonest."""
    papers = tmp_path_factory.mktemp("examples") / "papers.jsonl"
    text = Path(demo.PAPERS).read_text(encoding="utf-8")
    papers.write_text(text.replace("ice-", "snow-").replace("Wang", "O'Wing"), encoding="utf-8")
    graph = empty()
    importing.add(graph, reading.read([papers]))
    resolving.run(graph, workers=1)
    return graph


def examples(client):
    found = re.split(r"\n\n(?=#)", client.get("/graphiql/examples.graphql").text)
    return {re.search(r"^(?:query|mutation) (\w+)", text, re.M)[1]: text for text in found}


def test_every_field_of_every_example_has_a_value(client, undoing):
    client.data('mutation { different(a: "snow-1#2", b: "snow-2#1") { warnings } undo { warnings } }')
    empty = {}
    for name, text in examples(client).items():
        answer = client.answer(text, "let-me-in" if "\nmutation" in text else None)
        assert list(answer) == ["data"], name
        empty[name] = client.empty_fields(answer["data"])
    assert len(empty) == 7
    assert {name: fields for name, fields in empty.items() if fields} == {
        "AuthorPage": {"authors.nodes.orcids"},  # this person has none
        "Confirm": {"confirm.warnings"},
    }


def test_any_name_stays_text(client, undoing):
    name = 'Ana "Nita" \\ $name O\'Soto'
    rename = "mutation($id: ID!, $name: String!) { rename(author: $id, name: $name) { warnings } }"
    for author in client.data("{ authors(first: 6) { nodes { id } } }")["authors"]["nodes"]:
        client.data(rename, id=author["id"], name=name)
    assert [author["name"] for author in client.data(examples(client)["People"])["authors"]["nodes"]] == [name] * 6
