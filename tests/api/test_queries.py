import re

import pytest

from kg.jobs import corrections


def test_a_paper_is_as_it_was_imported(client):
    fields = "{ id title year doi venue { name } mentions { position name reference author { name } } }"
    paper = client.data(f'{{ paper(id: "ice-2") {fields} }}')["paper"]
    assert paper == {
        "id": "ice-2",
        "title": "Debris cover slows the melt of valley glaciers",
        "year": 2013,
        "doi": "10.5555/ice.2013.2",
        "venue": {"name": "Cold Regions Remote Sensing"},
        "mentions": [
            {"position": at, "name": name, "reference": f"ice-2#{at}", "author": {"name": name}}
            for at, name in enumerate(("Jörg Müller", "Ingrid Halvorsen"), 1)
        ],
    }
    for arguments in ('doi: "https://doi.org/10.5555/ICE.2013.2"', 'id: "jsonl:ice-2"'):
        assert client.data(f"{{ paper({arguments}) {fields} }}")["paper"] == paper
    for arguments in ('id: "none"', 'doi: ""', 'id: "ice-1", doi: "10.5555/ice.2013.2"'):
        assert client.data(f"{{ paper({arguments}) {{ id }} }}") == {"paper": None}
    assert client.error("{ paper { id } }")[0] == "BAD_INPUT"


def test_authors_agree_with_plain_cypher(client, cypher):
    served = client.data("""{ authors(first: 100) { nodes { id paperCount papers(first: 100) { nodes { id } }
        coauthors(first: 100) { sharedPapers author { id } } } } }""")["authors"]["nodes"]
    wrote = cypher("MATCH (a:Author)<-[:IS]-()-[:ON]->(p) RETURN a.id AS id, collect(p.id) AS papers")
    papers = {row["id"]: set(row["papers"]) for row in wrote}
    assert any(author["coauthors"] for author in served)
    assert {author["id"]: {p["id"] for p in author["papers"]["nodes"]} for author in served} == papers
    for author in served:
        own = papers[author["id"]]
        shared = sorted((-len(own & other), id) for id, other in papers.items() if id != author["id"] and own & other)
        assert [(-each["sharedPapers"], each["author"]["id"]) for each in author["coauthors"]] == shared
        assert author["paperCount"] == len(own)


@pytest.mark.parametrize(
    "path",
    [
        "authors()",
        'authors(name: "Wang")',
        "papers()",
        "institutions()",
        "venues()",
        "groups()",
        "topics()",
        'authors(name: "Wei Wang", first: 1) nodes papers()',
        'authors(name: "Wei Wang", first: 1) nodes mentions()',
        'authors(name: "Wei Wang", first: 1) nodes namesakes()',
        'institutions(name: "Nordvik University", first: 1) nodes authors()',
        'venues(name: "cold reg", first: 1) nodes papers()',
    ],
)
def test_pages_miss_and_repeat_nothing(client, path):
    *above, last = re.findall(r"\w+(?:\(.*?\))?", path)

    def page(first, after=None):
        query = f"{last[:-1]} first: {first}, after: $after) {{ totalCount edges {{ cursor node {{ id }} }} "
        query += "pageInfo { hasNextPage endCursor } }"
        found = client.data(
            f"query($after: String) {{ {' { '.join([*above, query])} {'}' * len(above)} }}", after=after
        )
        for part in (*above, last):
            found = found[part.partition("(")[0]]
            found = found[0] if isinstance(found, list) else found
        return found

    whole = page(100)
    size = 1 + whole["totalCount"] // 5
    pages = [page(size)]
    while pages[-1]["pageInfo"]["hasNextPage"]:
        pages.append(page(size, pages[-1]["pageInfo"]["endCursor"]))
    assert len(pages) > 1
    assert [edge for each in pages for edge in each["edges"]] == whole["edges"]
    assert len({edge["node"]["id"] for edge in whole["edges"]}) == whole["totalCount"]


def test_a_cursor_holds_when_items_before_it_go(client, undoing):
    query = "query($after: String) { authors(first: 5, after: $after) { nodes { id } pageInfo { endCursor } } }"
    first = client.data(query)["authors"]
    second = client.data(query, after=first["pageInfo"]["endCursor"])
    client.data("mutation($ids: [ID!]!) { merge(authors: $ids) { warnings } }", ids=[a["id"] for a in first["nodes"]])
    assert len(second["authors"]["nodes"]) == 5
    assert client.data(query, after=first["pageInfo"]["endCursor"]) == second


def test_a_cursor_of_another_list_is_refused(client):
    cursor = client.data("{ papers { pageInfo { endCursor } } }")["papers"]["pageInfo"]["endCursor"]
    for after in (cursor, "junk", "é", "W10="):
        code, message = client.error("query($after: String) { authors(after: $after) { totalCount } }", after=after)
        assert code == "BAD_INPUT" and "cursor" in message


def test_the_number_of_queries_does_not_grow_with_the_page(client, asked):
    client.everything(8)
    few = list(asked)
    asked.clear()
    everything = client.everything(100)
    assert len(everything["authors"]["edges"]) > 8 and sorted(asked) == sorted(few)
    absent = {"localId", "orcid", "orcids", "abstract"}  # from the demo
    assert {path.rpartition(".")[2] for path in client.empty_fields(everything)} == absent


def test_an_author_is_found_by_orcid(client, cypher):
    orcid = "0000-0002-1825-0097"
    cypher("MATCH (m:Mention {position: 1})-[:ON]->(:Paper {id: 'ice-2'}) SET m.orcid = $orcid", orcid=orcid)
    served = client.data(f"""{{ authors(orcid: "https://orcid.org/{orcid}") {{ nodes {{ name orcids }} }}
        mention(id: "ice-2#1") {{ orcid }} }}""")
    cypher("MATCH (m:Mention) REMOVE m.orcid")
    assert served == {"authors": {"nodes": [{"name": "Jörg Müller", "orcids": [orcid]}]}, "mention": {"orcid": orcid}}


def test_things_are_found_again_by_their_ids(client):
    for kind in ("institution", "venue", "group", "topic"):
        [found] = client.data(f"{{ {kind}s(first: 1) {{ nodes {{ id name }} }} }}")[f"{kind}s"]["nodes"]
        query = f"query($id: ID!) {{ it: {kind}(id: $id) {{ id name }} }}"
        assert (client.data(query, id=found["id"]), client.data(query, id="x" * 9000)) == ({"it": found}, {"it": None})


@pytest.mark.parametrize(
    ("query", "data", "paths"),
    [
        (
            '{ paper { id } totals { papers } mention(id: "none#1") { id } }',
            {"paper": None, "totals": {"papers": 77}, "mention": None},
            [["paper"], ["mention"]],
        ),
        ('{ totals { papers } authors(orcid: "junk") { totalCount } }', None, [["authors"]]),
        (
            '{ paper(id: "ice-2") { mentions { position author { papers(after: "junk") { totalCount } } } } }',
            {"paper": {"mentions": [{"position": 1, "author": None}, {"position": 2, "author": None}]}},
            [["paper", "mentions", at, "author", "papers"] for at in (0, 1)],
        ),
    ],
    ids=range(3),
)
def test_bad_input_spoils_the_nearest_field_that_may_be_null(client, caplog, query, data, paths):
    answer = client.answer(query)
    assert answer["data"] == data and not caplog.records
    assert [(error["path"], error["extensions"]) for error in answer["errors"]] == [
        (path, {"code": "BAD_INPUT"}) for path in paths
    ]


def test_corrections_and_their_history(client, undoing):
    wang = client.author_of("ice-3#1")
    outcome = "{ correction { number kind who note } authors { id paperCount papers { totalCount } } }"
    split = client.data(f'mutation {{ split(mentions: ["ice-3#1"], note: "Not she") {outcome} }}')["split"]
    new = split["authors"][0]
    assert (new["paperCount"], new["papers"], client.author_of("ice-3#1")) == (1, {"totalCount": 1}, new["id"])
    assert [split["correction"][key] for key in ("kind", "who", "note")] == ["split", "api", "Not she"]

    explain = 'query($b: ID!) { explain(a: "ice-3#1", b: $b) { together authors { id } reasons { kind } } }'
    why = client.data(explain, b=wang)["explain"]
    assert (why["together"], why["reasons"][0], why["authors"][1]) == (False, {"kind": "correction"}, {"id": wang})

    merge = "mutation($ids: [ID!]!, $force: Boolean!) { merge(authors: $ids, overrule: $force) { warnings } }"
    assert "contradicts" in client.error(merge, ids=[wang, new["id"]], force=False)[1]
    client.data(merge, ids=[wang, new["id"]], force=True)
    assert client.data("query($id: ID!) { author(id: $id) { id } }", id=new["id"]) == {"author": {"id": wang}}

    history = "query($after: String) { history(first: 1, after: $after) { edges { cursor node { kind } } } }"
    [latest] = client.data(history)["history"]["edges"]
    [before] = client.data(history, after=latest["cursor"])["history"]["edges"]
    assert (latest["node"], before["node"]) == ({"kind": "merge"}, {"kind": "split"})


def test_mutations_run_in_order_and_one_failure_hides_no_other(client, undoing):
    answer = client.answer(
        """mutation { a: different(a: "ice-1#2", b: "ice-2#1") { correction { kind } }
           b: confirm(author: "nobody") { warnings }  c: undo { correction { kind undoneBy } }
           d: move(mentions: ["ice-3#1"], author: "ice-1#3") { authors { name } }
           e: same(a: "ice-1#1", b: "ice-2#2") { correction { kind } } }""",
        "let-me-in",
    )
    assert [error["path"] for error in answer["errors"]] == [["b"]]
    assert answer["data"]["c"] == {"correction": {"kind": "different", "undoneBy": "api"}}
    assert answer["data"]["d"]["authors"][0] == {"name": "Erik Lindqvist"}
    assert answer["data"]["e"] == {"correction": {"kind": "same"}}


def test_the_review_queue_is_the_librarys(client, resolved):
    from kg.curation.review import questions

    served = client.data("{ reviewQueue(first: 5) { gain a { reference } b { reference } } }")["reviewQueue"]
    expected = [(each.gain, each.first.label, each.second.label) for each in questions(resolved, 5)]
    assert expected and [(q["gain"], q["a"]["reference"], q["b"]["reference"]) for q in served] == expected

    author = client.author_of(expected[-1][1])
    query = "query($id: ID) { reviewQueue(author: $id) { a { author { id } } b { author { id } } } }"
    own = client.data(query, id=author)["reviewQueue"]
    assert own and all(author in (q["a"]["author"]["id"], q["b"]["author"]["id"]) for q in own)


def test_a_commit_between_two_queries_gives_one_picture(client, resolved, monkeypatch, undoing):
    wang, read, pending = client.author_of("ice-3#1"), resolved.read, [["ice-3#1"]]

    def splitting(query, /, **params):
        if query == "lookup/mentions" and pending:
            corrections.split(resolved, pending.pop())
        return read(query, **params)

    monkeypatch.setattr(resolved, "read", splitting)
    page = "query($id: ID!) { author(id: $id) { paperCount papers { nodes { id mentions { author { id } } } } } }"
    author = client.data(page, id=wang)["author"]
    assert not pending and len(author["papers"]["nodes"]) == author["paperCount"]
    assert all({"author": {"id": wang}} in paper["mentions"] for paper in author["papers"]["nodes"])


@pytest.mark.parametrize("links", [0, 2])
def test_half_a_commit_is_never_shown(client, resolved, monkeypatch, links):
    query = '{ paper(id: "ice-1") { mentions { id author { id } } } }'
    whole, read, torn = client.data(query), resolved.read, []

    def tearing(query, /, **params):
        found = read(query, **params)
        if query == "lookup/mentions" and not torn:
            first, *rest = found[0]["rows"]
            torn.extend([first, [*first[:-1], rest[0][-1]]] if links else [[*first[:-1], None]])
            return [{"rows": torn + rest}]
        return found

    monkeypatch.setattr(resolved, "read", tearing)
    assert client.data(query) == whole and torn
