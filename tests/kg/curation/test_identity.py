"""Mention ids stay with their people, corrections with their mentions, and hidden names stay hidden."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

TITLES = [
    "Brine channels in young ice",
    "Frost flowers on new ice",
    "Pancake ice in a wave tank",
    "Snow on pack ice floes",
]
FORMER, PRESENT = "Tobias Wrenfield", "Thea Marsh"


def paper(number, authors=(FORMER, "Ana Soto", "Carl Poe"), **fields):
    listed = [{"name": name, "affiliations": ["Skarvik University"]} for name in authors]
    return {"id": f"p{number}", "title": TITLES[number], "year": 2015 + number, "authors": listed} | fields


@pytest.fixture
def run(world, byline, tmp_path, monkeypatch):
    """Runs the four papers, with those that it is given in their places. The resolver goes by name."""
    monkeypatch.chdir(tmp_path)

    def run(*changed, file="ice.jsonl", only=False):
        papers = {each["id"]: each for each in [*map(paper, range(0 if only else 4)), *changed]}
        Path(file).write_text("".join(json.dumps(each) + "\n" for each in papers.values()), "utf-8")
        outcome = byline("run", file)
        assert outcome.code == 0, outcome.stderr
        return outcome

    run()
    return run


@pytest.fixture
def ask(byline):
    def ask(*arguments):
        outcome = byline(*arguments, "--json")
        assert outcome.code == 0, outcome.stderr
        return json.loads(outcome.stdout)

    return ask


@pytest.mark.parametrize("stranger", ["Kofi Mensah", "Cynthia Poe", "Carl Mensah"])
def test_a_stranger_in_a_confirmed_place_is_a_new_mention(run, ask, stranger):
    carl = ask("confirm", "p0#3")["authors"][0]["id"]
    for _ in range(2):
        run(paper(2, (FORMER, "Ana Soto", stranger)))
        shown = ask("show", "p2#3")
        assert (shown["name"], shown["paper_count"]) == (stranger, 1) and shown["id"] != carl
        ask("remove", "p2")
    run()
    assert [each["confidence"] for each in ask("show", carl)["papers"]] == [1] * 4


def test_two_records_of_one_paper_do_not_make_strangers_one_by_their_place(run, ask):
    run(paper(2, doi="10.1/x"), paper(2, (FORMER, "Ana Soto", "Kofi Mensah"), id="other", doi="10.1/x"))
    assert [ask("show", mention)["name"] for mention in ("p2#3", "other#3")] == ["Carl Poe", "Kofi Mensah"]


def test_a_list_that_is_cut_short_removes_nobody_and_says_so(run, ask):
    before = ask("show", "p2#3")
    assert "1 record lacks authors" in run(paper(2, (FORMER, "Ana Soto"))).stderr
    assert ask("show", "p2#3") == before


@pytest.mark.parametrize("fields", [{}, {"id": "elsewhere", "doi": "10.1/x"}])
def test_a_correction_waits_for_its_paper_and_holds_when_it_comes_retitled(run, ask, fields):
    run(paper(3, doi="10.1/x"))
    loner = ask("split", "p3#1")["authors"][0]["id"]
    retitled = paper(3, title="Deep snow on pack ice floes")
    run(retitled)
    ask("remove", "ice.jsonl")
    ask("resolve")
    assert ask("history")[0]["waiting"]
    for _ in range(2):
        run(*map(paper, range(3)), retitled | fields, only=True)
        assert [each["title"] for each in ask("show", loner)["papers"]] == [retitled["title"]]
        assert "waiting" not in ask("history")[0]
        ask("remove", "ice.jsonl")


def test_a_correction_is_not_placed_on_another_paper_under_the_same_id(run, ask):
    ask("split", "p3#1")
    ask("remove", "p3")
    run(paper(3, title="Meltwater ponds and their albedo"))
    assert ask("history")[0]["waiting"] and ask("show", "p3#1")["paper_count"] == 4


@pytest.mark.parametrize("papers_first", [True, False])
def test_corrections_find_their_mentions_under_other_ids_in_another_workspace(run, ask, empty, papers_first):
    ask("split", "p3#1")
    ask("rename", "p0#1", PRESENT, "--hide-former")
    ask("history", "--out", "corrections.jsonl")
    assert "Wrenfield" not in Path("corrections.jsonl").read_text()
    empty()
    retitled = [paper(number, title=f"{TITLES[number]} again") for number in range(4)]
    if papers_first:
        run(*retitled)
    assert ask("apply", "corrections.jsonl") == {
        "applied": 2,
        "already": 0,
        "waiting": 2 * (not papers_first),
        "refused": [],
    }
    run(*retitled)
    assert ask("show", "p3#1")["paper_count"] == 1 and ask("show", "p0#1")["variants"] == [PRESENT]
    assert ask("apply", "corrections.jsonl")["already"] == 2


def test_a_reference_means_one_mention_where_two_records_list_different_authors(run, ask, byline, cypher):
    run(paper(2, doi="10.1/x"), paper(2, (FORMER, "Nils Ek", "Ana Soto", "Carl Poe"), id="pub", doi="10.1/x"))
    stored = cypher("MATCH (m)-[:ON]->(:Paper {id: 'p2'}) RETURN m.reference AS reference, m.name AS name")
    assert sorted(row["reference"] for row in stored) == ["jsonl:pub#2", "p2#1", "p2#2", "p2#3"]
    assert all(ask("show", row["reference"])["name"] == row["name"] for row in stored)
    assert ask("show", "https://doi.org/10.1/X#1")["name"] == FORMER
    assert "Write jsonl:p2#2 or jsonl:pub#2" in byline("split", "10.1/x#2").stderr


def test_a_name_stays_hidden_until_someone_asks_for_it(run, ask):
    ask("split", "p3#1")
    ask("rename", "p0#1", "Thea Marhs", "--hide-former")
    ask("rename", "p0#1", PRESENT)
    ask("rename", "p3#1", "Toby Wrenfield")
    ask("merge", "p0#1", "p3#1", "--overrule")
    run(paper(1, ("Tobias A. Wrenfield", "Ana Soto", "Carl Poe")))
    assert ask("show", "p1#1")["variants"] == [PRESENT] and ask("authors", "Wrenfield") == []
    assert "Wrenfield" not in json.dumps(ask("history"))
    ask("rename", "p0#1", PRESENT, "--show-former")
    assert ask("show", "p1#1")["variants"] == [FORMER, "Tobias A. Wrenfield"]
    ask("undo")
    assert ask("show", "p1#1")["variants"] == [PRESENT]


def test_nothing_pairs_the_two_names(world, command, cypher, tmp_path):
    world.add("a b d", name=FORMER, coauthors=["Ana Soto"])
    world.add("c", name=FORMER)
    world.add("present", name=PRESENT)
    world.rivals = {"a c": 0.5, "a present": 0.5}
    world.weights = {"name": 2}
    world.resolve("a b d", "c", "present")
    assert "c#1" in command("review").stdout
    command("rename", "a#1", PRESENT, "--hide-former")
    assert "present#1" in command("review").stdout and PRESENT in command("explain", "a#1", "present#1").stdout
    asked = [
        ("review",),
        ("explain", "a#1", "c#1"),
        ("explain", "c#1", "a#1"),
        ("explain", "a#1", "b#1"),
        ("show", "a#1"),
        ("show", "c#1"),
        ("authors", FORMER),
        ("different", "a#1", "c#1"),
        ("split", "b#1"),
        ("explain", "a#1", "d#1"),
        ("explain", "b#1", "c#1"),
        ("history",),
    ]
    for arguments in asked:
        code, stdout, stderr = command(*arguments, "--json")
        assert code == 0 and not ("Wrenfield" in stdout + stderr and "Marsh" in stdout + stderr), arguments
    assert "c#1" not in command("review").stdout
    # A refusal must not tell a namesake from anyone else.
    assert command("explain", "a#1", "a#2").stdout == command("explain", "a#1", "c#1").stdout.replace("c#1", "a#2")
    names = cypher("MATCH (m:Mention {position: 1})-[:ON]->(p) RETURN m.name AS name ORDER BY p.id")
    assert [row["name"] for row in names] == [PRESENT, FORMER, FORMER, PRESENT, PRESENT]


def test_curators_text_is_cleaned_as_records_are(run, ask):
    dirty = "Thea\x1b[31m Ma\x00rsh\x0b\u202e"
    entry = ask("rename", "p0#1", dirty, "--note", dirty, "--who", dirty)["correction"]
    assert entry["name"] == entry["note"] == entry["who"] == PRESENT
    ask("history", "--out", "corrections.jsonl")
    line = json.loads(Path("corrections.jsonl").read_text()) | {"name": "Jo\x07 Marsh", "summary": "re\x1bname"}
    Path("corrections.jsonl").write_text(json.dumps(line))
    ask("apply", "corrections.jsonl")
    ask("export", "network.gexf")
    assert "Jo Marsh" in [node.get("label") for node in ElementTree.parse("network.gexf").iter()]
    assert ask("history")[1]["summary"] == "rename"
