import pytest

from kg.core.errors import BylineError
from kg.curation.explanation import explain
from kg.curation.review import about, open_question, questions
from kg.curation.roster import Roster
from kg.curation.staff_list import ListedPerson
from kg.curation.staff_table import parse
from kg.curation.transfer import parse as carried
from kg.jobs import corrections as c
from kg.jobs import transfer
from kg.jobs.staff import set_staff, tie, untie
from kg.lookup.staff import Member, departments, members, proposals

ORCID, OTHER = "0000-0002-1825-0097", "0000-0001-5109-3700"
HERE = ("Dept. of Physics, Eastmere University",)


def load(world, tmp_path, text, affiliation=""):
    (tmp_path / "staff.csv").write_text(text)
    return set_staff(world.graph, parse(tmp_path / "staff.csv", affiliation))


def local_ids(world):
    rows = world.cypher("MATCH (a:Author) WHERE a.localId IS NOT NULL RETURN a.id AS id, a.localId AS local")
    return {row["local"]: " ".join(sorted(p for p, author in world.ids.items() if author == row["id"])) for row in rows}


def test_identifiers_join_and_part_clusters_now_and_on_reruns(world, tmp_path):
    world.add("a", orcid=ORCID)
    world.add("b d")
    world.add("c", email="wei@eastmere.example")
    world.add("e", orcid=OTHER)
    world.add("x", name="Ana Soto", orcid=ORCID)
    world.chances = {"d e": 0.6}
    world.resolve("a b", "c d e", "x")
    before = [row["link"] for row in world.snapshot()]
    listed = f"Staff\n\nLocal ID;Name;ORCID;E-Mail\n007;Wang, Wei;https://orcid.org/{ORCID};WEI@eastmere.example\n"
    outcome = load(world, tmp_path, listed + f"8;Wei Wang;{OTHER};\n9;Bo Ek;;\n")
    assert local_ids(world) == {"007": "a b c d", "8": "e"} and outcome.unmatched == ["9"]
    assert "ties them to one person, 007" in explain(world.graph, "a#1", "c#1").reasons[0].text
    world.resolve("a b", "c d e", "x")
    assert local_ids(world) == {"007": "a b c d", "8": "e"}
    set_staff(world.graph, [])
    assert [row["link"] for row in world.snapshot()] == before and world.people == ["a b", "c d e", "x"]
    load(world, tmp_path, listed)
    world.add("f", email="wei@eastmere.example")
    world.resolve("a b", "c d e", "f", "x", full=False)
    assert local_ids(world) == {"007": "a b c d e f"}
    c.split(world.graph, ["a#1"])
    assert local_ids(world) == {"007": "b c d e f"}


def test_a_name_ties_only_at_the_institution_and_when_it_fits_one_person(world, tmp_path):
    world.add("a b", affiliations=HERE)
    world.add("c", affiliations=("Westholm University",))
    world.add("d", name="A. Soto", affiliations=HERE)
    world.add("e", name="B. Ek", affiliations=HERE)
    world.add("f", affiliations=HERE, orcid=OTHER)
    world.resolve("a", "b", "c", "d", "e", "f")
    listed = f"id,name,orcid\n1,Wei Wang,{ORCID}\n2,Ana Soto,\n3,Bo Ek,\n4,Britt Ek,\n"
    assert load(world, tmp_path, listed).authors == {}
    load(world, tmp_path, listed, "Eastmere University")
    assert local_ids(world) == {"1": "a b", "2": "d"}


def test_members_come_with_their_authors_and_columns(world, tmp_path):
    world.add("a", orcid=ORCID)
    world.resolve("a")
    with pytest.raises(BylineError, match="no staff list"):
        members(world.graph)
    load(world, tmp_path, f"id,name,Room,ORCID,Department\n1,Dr. WEI WANG,12,{ORCID},Ice; Sea\n2,Bo Ek,,,SEA\n")
    wei = Member(world.ids["a"], "1", "Dr. WEI WANG", "Ice; Sea", {"Room": "12", "Department": "Ice; Sea"})
    bo = Member(None, "2", "Bo Ek", "SEA", {"Room": "", "Department": "SEA"})
    assert members(world.graph) == members(world.graph, "sea") == [wei, bo] and members(world.graph, " ICE") == [wei]
    assert departments(world.graph) == ["Ice", "Sea"]
    with pytest.raises(BylineError, match=r"no department 'Air'. It has 'Ice', 'Sea'"):
        members(world.graph, "Air")
    c.rename(world.graph, "a#1", "Robin Wang", hide=True)
    assert members(world.graph)[0].name == "Robin Wang"


def proposed(world):
    paper = {author: paper for paper, author in sorted(world.ids.items(), reverse=True)}
    return [(each.staff_id, paper[each.author]) for each in proposals(world.graph)]


def test_a_sources_id_ties_unless_the_name_is_a_strangers(world, tmp_path):
    world.add("a b", name="Rajan, K.", ids={"scopus": "57200000001"})
    world.add("c d", name="Kavya Rajan", ids={"scopus": "57200000002"})
    world.add("x", name="Ana Soto", ids={"scopus": "57200000001"})
    world.resolve("a b", "c d", "x")
    load(world, tmp_path, "id,name,Scopus ID\n1,Dr. RAJAN KAVYA,57200000001;57200000002\n")
    world.add("e", name="Rajan, K.", ids={"scopus": "57200000002"})
    world.resolve("a b", "c d", "e", "x", full=False)
    assert local_ids(world) == {"1": "a b c d e"}


def test_substantial_namesakes_at_the_institution_are_a_question(world, tmp_path):
    world.add("a b c d e f", affiliations=HERE)
    world.resolve("a b c", "d e", "f")
    outcome = load(world, tmp_path, "id,name\n1,Wei Wang\n", "Eastmere University")
    assert (outcome.authors, world.people) == ({}, ["a b c", "d e", "f"])
    assert proposed(world) == [("1", "a"), ("1", "d"), ("1", "f")]
    question = next(each for each in questions(world.graph) if set(each.sizes) == {2, 3})
    assert question in about(world.graph, question.first.author, [question.second.author])
    assert open_question(world.graph, question.first.id, question.second.id)
    c.same(world.graph, question.first.id, question.second.id)
    assert local_ids(world) == {"1": "a b c d e f"}
    c.undo(world.graph)
    assert (local_ids(world), world.people) == ({}, ["a b c", "d e", "f"])
    tie(world.graph, "1", "d#1")
    assert (local_ids(world), world.people) == ({"1": "d e"}, ["a b c", "d e", "f"])


def test_answers_to_proposals_last_and_can_be_undone_and_carried(world, new_world, tmp_path):
    def start(world):
        world.add("a b", name="Petra Orlavik")
        world.add("c d e", name="Orlavik, P.")
        world.add("f", name="Pavel Orlavik")
        world.resolve("a b", "c d e", "f")

    start(world)
    listed, ids = "Employee ID,Employee Name\nE1,Dr. PETRA ORLAVIK\n", world.ids
    assert "no affiliations" in load(world, tmp_path, listed).notices[0]
    assert (local_ids(world), proposed(world)) == ({}, [("E1", "a"), ("E1", "c")])
    tie(world.graph, "E1", "a#1")
    tie(world.graph, "E1", "c#1")
    assert (local_ids(world), proposed(world)) == ({"E1": "a b c d e"}, [])
    with pytest.raises(BylineError, match="contradicts correction"):
        untie(world.graph, "E1", "c#1")
    c.undo(world.graph)
    assert (local_ids(world), world.ids) == ({"E1": "a b"}, ids)
    untie(world.graph, "E1", "c#1")
    world.resolve("a b c d e", "f")
    assert (local_ids(world), proposed(world)) == ({"E1": "a b"}, [])

    transfer.export(world.graph, tmp_path / "log.jsonl")
    start(other := new_world())
    assert transfer.apply(other.graph, carried(tmp_path / "log.jsonl")).waiting == 2
    load(other, tmp_path, "id,name\nE1,Bo Ek\n")
    assert local_ids(other) == {}
    load(other, tmp_path, "id,name\nE1,Petra Lind\n")
    assert local_ids(other) == {"E1": "a b"}


def test_a_curator_can_untie_what_an_identifier_tied(world, tmp_path):
    world.add("a b c", orcid=ORCID)
    world.resolve("a b c")
    load(world, tmp_path, f"id,name,orcid\n1,Wei Wang,{ORCID}\n")
    untie(world.graph, "1", "a#1")
    world.add("d", orcid=ORCID)
    world.resolve("a b c d", full=False)
    assert local_ids(world) == {}
    c.undo(world.graph)
    assert local_ids(world) == {"1": "a b c d"}


def test_two_authors_of_one_paper_are_never_one_listed_person(world, tmp_path):
    world.add("a", coauthors=["W. Wang"])
    world.resolve("a")
    load(world, tmp_path, "id,name\n007,Wei Wang\n")
    tie(world.graph, "7", "a#1")
    assert proposals(world.graph) == []
    with pytest.raises(BylineError, match="shares a paper"):
        tie(world.graph, "007", "a#2")


def test_a_hidden_name_leads_to_no_proposal_and_leaves_the_history(world, tmp_path):
    world.add("a")
    world.resolve("a")
    load(world, tmp_path, "id,name\n1,Wei Wang\n")
    tie(world.graph, "1", "a#1")
    c.rename(world.graph, "a#1", "Robin Soto", hide=True)
    c.undo(world.graph, 1)
    assert proposed(world) == [] and [each.name for each in c.history(world.graph)] == ["", "Robin Soto"]


@pytest.mark.parametrize(
    ("listed", "written"),
    [
        ("Prof. Dr.-Ing. PETRA ORLAVIK", "Orlavik, Petra"),
        ("ORLAVIK PETRA", "Orlavik, P."),
        ("DR KAVYA RAJAN", "Rajan, Kavya"),
        ("Dr.K.RAJAN", "Rajan, K."),
        ("Smt. KAVYA R", "Rajan, Kavya"),
        ("ANIL KUMAR R", "Rajan, Anil Kumar"),
        ("Mr. Haddad Samir M.", "Haddad, Samir M."),
        ("GARCIA SOTO MARIA", "García-Soto, M."),
        ("MS RAO", "Rao, M.S."),
    ],
)
def test_an_offices_spelling_fits_the_name_on_papers(listed, written):
    roster = Roster([ListedPerson("1", (listed,)), ListedPerson("2", ("Dr. Bo Ek",))])
    assert {fit.person.id for fit in roster.fits(written)} == {"1"}
