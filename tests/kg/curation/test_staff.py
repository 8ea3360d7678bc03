import pytest

from kg.core.errors import BylineError
from kg.curation import staff
from kg.curation.explanation import explain
from kg.jobs import corrections as c

ORCID, OTHER = "0000-0002-1825-0097", "0000-0001-5109-3700"
HERE = ("Dept. of Physics, Eastmere University",)


def load(world, tmp_path, text, affiliation=""):
    (tmp_path / "staff.csv").write_text(text)
    return c.set_staff(world.graph, staff.parse(tmp_path / "staff.csv", affiliation))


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
    c.set_staff(world.graph, [])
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


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,orcid\nAna Soto,\n", "no column named local_id"),
        ("id,name\n,Ana Soto\n", "line 2: has no local id"),
        ("id,name,orcid\n1,Ana Soto,0000-0002-1825\n", "line 2: has an ORCID that is not valid"),
        (f"id,name,orcid\n1,Ana Soto,{ORCID}\n2,Bo Ek,{ORCID}\n", "line 3: gives .* an earlier row to 1"),
        ("id,name\n", "lists nobody"),
    ],
)
def test_a_faulty_list_is_refused_with_its_line(tmp_path, text, message):
    (tmp_path / "staff.csv").write_text(text)
    with pytest.raises(BylineError, match=message):
        staff.parse(tmp_path / "staff.csv")


def test_a_personnel_offices_table_is_read_and_cleaned(tmp_path):
    (tmp_path / "hr.csv").write_text("Employee ID,Employee Name,Department\nE\x1b1,Ann\x00 Roe,Ice\n")
    assert staff.parse(tmp_path / "hr.csv") == [staff.Member("E1", ("Ann Roe",))]
