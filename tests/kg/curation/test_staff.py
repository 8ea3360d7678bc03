import pytest

from kg.core.errors import BylineError
from kg.curation.explanation import explain
from kg.curation.staff_table import parse
from kg.jobs import corrections as c
from kg.jobs.staff import set_staff
from kg.lookup.staff import Member, departments, members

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
