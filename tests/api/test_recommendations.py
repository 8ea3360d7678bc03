"""Recommendations through every interface, on two laboratories that study sea ice and one that does not."""

import json

import pytest

import byline as api
from kg.jobs import importing, resolving
from kg.lookup.recommendations import indexing
from kg.sources import reading

HEAD, STUDENT, POSTDOC = "Ysolde Marrowgate", "Tobiah Quennell", "Perpetua Oyelaran"
NEIGHBOUR, PUPIL, CHEMIST, AIDE = "Anselm {0} Drakenberg", "Ilse Vantongeren", "Kasimir Wrobleski", "Nuala Fenwick"
ICE, SALT = "Melt ponds and brine channels in sea ice", "Sodium cathodes for lasting batteries"
PAPERS = [
    *((f"h{year}", ICE, year, [HEAD], []) for year in range(2005, 2009)),
    *((f"n{year}", ICE, year, [NEIGHBOUR], []) for year in range(2006, 2010)),
    *((f"c{year}", SALT, year, [AIDE, CHEMIST], []) for year in range(2005, 2022, 2)),
    ("classic", "Albedo tables", 2010, [NEIGHBOUR], []),
    ("known", ICE, 2011, [NEIGHBOUR], []),
    *((f"p{year}", ICE, year, [PUPIL, NEIGHBOUR], []) for year in (2018, 2019)),
    ("bridge", ICE, 2020, [POSTDOC, NEIGHBOUR], ["10.5555/classic"]),
    ("s2020", ICE, 2020, [STUDENT, POSTDOC, HEAD], ["10.5555/known"]),
    ("s2021", ICE, 2021, [STUDENT, HEAD], []),
]


def add(graph, file, papers):
    def line(id, title, year, names, references):
        authors = [{"name": name, "email": f"{name.split()[-1]}@uni.example"} for name in names]
        fields = {"id": id, "doi": f"10.5555/{id}", "title": f"{title}: {id}", "year": year, "references": references}
        return json.dumps(fields | {"authors": authors}) + "\n"

    file.write_text("".join(line(*paper) for paper in papers))
    importing.add(graph, reading.read([file]))
    resolving.run(graph, workers=1)
    return graph


@pytest.fixture(scope="module")
def resolved(empty, tmp_path_factory):
    return add(empty(), tmp_path_factory.mktemp("labs") / "labs.jsonl", PAPERS)


@pytest.fixture
def byline(resolved, server, command, monkeypatch):
    for variable, value in server.items():
        monkeypatch.setenv(variable, value)
    return command


@pytest.fixture
def ask(byline):
    """The command's answers by their names, in order."""

    def run(mention, what="collaborators"):
        code, stdout, stderr = byline("recommend", mention, "--what", what, "--json")
        assert code == 0, stderr
        return {one["name"]: one for one in json.loads(stdout)[mention]}

    return run


def test_collaborators_are_new_and_close_and_have_reasons(ask):
    found = ask("s2021#1")
    neighbour, pupil = found
    assert "Drakenberg" in neighbour and pupil == PUPIL
    assert found[neighbour]["reasons"][0] == f"Shares 1 co-author: {POSTDOC}"
    assert found[PUPIL]["reasons"][0] == f"Has written with {neighbour}, who has written with the co-author {POSTDOC}"
    assert 1 > found[neighbour]["score"] > found[PUPIL]["score"] > 0


def test_papers_are_neither_written_nor_cited_by_the_author(byline):
    found = json.loads(byline("recommend", "s2021#1", "--what", "papers", "--limit", 99, "--json").stdout)["s2021#1"]
    reasons = {one["id"]: one["reasons"] for one in found}
    assert set(reasons) == {id for id, title, *_ in PAPERS if title != SALT} - {"s2020", "s2021", "known"}
    assert reasons["classic"] == [f"Is cited by 1 co-author: {POSTDOC}", *reasons["classic"][1:]]


def test_mentors_past_mentors_and_students(ask):
    [mentor] = ask("s2021#1", "mentors").values()
    assert mentor["reasons"][-1] == "Has 9 papers since 2006, and has brought on 2 newcomers"
    assert ask("s2021#1", "past-mentors")[HEAD]["reasons"] == [
        f"{HEAD} is on 2 of the first 2 papers of {STUDENT} (2020 to 2021)",
        f"{STUDENT} is first author and {HEAD} last on 2 papers",
        f"{HEAD} began to publish 15 years earlier",
    ]
    assert list(ask("s2021#2", "students")) == [STUDENT]
    assert ask("s2021#2", "mentors") == ask("s2021#2", "past-mentors") == ask("s2021#1", "students") == {}


@pytest.mark.parametrize("what", ["collaborators", "papers", "past-mentors"])
def test_every_interface_gives_the_same(byline, client, what):
    id = client.author_of("s2021#1")
    printed = json.loads(byline("recommend", id, "p2018#1", "--what", what, "--limit", 2, "--json").stdout)
    expected = [(one["id"], one["score"], one["reasons"]) for one in printed[id]]
    query = """query($id: ID!, $what: String!) { recommendations(author: $id, what: $what, first: 2) {
        score reasons author { id variants } paper { id keywords } } }"""
    served = client.data(query, id=id, what=what)["recommendations"]
    assert [((one["author"] or one["paper"])["id"], one["score"], one["reasons"]) for one in served] == expected
    with api.open(progress=False) as graph:
        frame = graph.recommend(id, what=what, limit=2)
    assert list(frame[["id", "score", "reasons"]].itertuples(index=False, name=None)) == expected
    assert list(printed) == [id, "p2018#1"] and expected[0][2][0] in byline("recommend", id, "--what", what).stdout


def test_mistakes_are_named(byline, client):
    assert client.error('{ recommendations(author: "s2021#1", what: "friends") { score } }')[0] == "BAD_INPUT"
    assert client.data('{ recommendations(author: "s2021#1", first: 0) { score } }') == {"recommendations": []}
    assert len(client.data('{ recommendations(author: "s2021#1", first: null) { score } }')["recommendations"]) == 2
    code, _, stderr = byline("recommend", "A000000000000")
    assert code == 1 and "A000000000000" in stderr
    assert "None. Nobody new" in byline("recommend", "c2005#1").stderr
    with api.open(progress=False) as graph:
        with pytest.raises(api.BylineError, match="Ask for one of: collaborators"):
            graph.recommend("s2021#1", what="friends")
        with pytest.raises(api.BylineError, match="negative"):
            graph.recommend("s2021#1", limit=-1)


def test_the_index_is_kept_and_a_damaged_one_is_made_again(ask, byline, resolved):
    before = ask("s2021#1")
    indexing._in_memory.clear()
    code, stdout, stderr = byline("recommend", "s2021#1", "--json")
    assert (code, stderr) == (0, "") and json.loads(stdout)["s2021#1"] == list(before.values())
    indexing._in_memory.clear()
    [file] = resolved.cache.glob("recommending-*")
    file.write_bytes(file.read_bytes()[:-99])
    assert ask("s2021#1") == before


def test_a_job_that_only_reads_leaves_the_index(ask, byline, tmp_path, monkeypatch):
    before = ask("s2021#1")
    assert byline("export", tmp_path / "authors.csv").code == 0
    monkeypatch.setattr(indexing, "read", lambda *_: pytest.fail("The index was made again."))
    assert ask("s2021#1") == before


def test_answers_follow_corrections_and_hide_former_names(ask, byline, client, undoing):
    assert byline("rename", client.author_of("bridge#1"), "Petra Lind", "--hide-former").code == 0
    shown = json.dumps([ask("s2021#1", what) for what in ("collaborators", "papers", "mentors")] + [ask("p2018#1")])
    assert "Petra Lind" in shown and "Oyelaran" not in shown
    # A part that is split off has the former name, and would otherwise be an obvious collaborator.
    assert byline("split", "p2018#1").code == 0
    assert byline("rename", client.author_of("p2019#1"), "Ilsa North", "--hide-former").code == 0
    assert PUPIL not in ask("p2019#1") and "Ilsa North" not in ask("p2018#1")
    assert {PUPIL, "Ilsa North"} <= set(ask("s2021#1"))
    assert byline("merge", client.author_of("p2019#1"), client.author_of("s2021#1")).code == 0
    assert not any("Drakenberg" in name for name in ask("s2021#1"))


def test_answers_follow_new_papers_and_read_no_text_twice(ask, byline, client, resolved, tmp_path, asked):
    before = ask("s2021#1")
    add(resolved, file := tmp_path / "new.jsonl", [("new", SALT, 2021, [STUDENT, AIDE], [])])
    assert "sodium" in " ".join(ask("s2021#1")[CHEMIST]["reasons"]) and CHEMIST not in before
    assert byline("remove", file).code == 0
    asked.clear()
    client.data('{ recommendations(author: "s2021#1") { score } }')
    assert list(ask("s2021#1")) == list(before)
    assert "lookup/publications" in asked and "lookup/paper_texts" not in asked
