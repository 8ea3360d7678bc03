import pytest

from tests import office
from tests.office import DOE, EK, POE, ROE

FIGURES = "{ papers fractionalPapers firstAuthorships lastAuthorships citations hIndex }"


@pytest.fixture(scope="module")
def resolved(empty, tmp_path_factory):
    return office.fill(empty(), tmp_path_factory.mktemp("office"))


def test_an_authors_figures_are_the_same_by_either_way_and_are_read_in_one_batch(client, asked):
    own = client.data(f"{{ authors {{ nodes {{ name figures {FIGURES} }} }} }}")["authors"]["nodes"]
    assert asked.count("figures/teams") == 1
    by_name = {author["name"]: author["figures"] for author in own}
    assert list(by_name[ROE].values()) == [3, 1.75, 2, 1, 15, 2]
    query = f"""query($after: String) {{ leadingAuthors(first: 3, after: $after) {{
        pageInfo {{ endCursor }} nodes {{ author {{ name }} figures {FIGURES} }} }} }}"""
    first = client.data(query)["leadingAuthors"]
    leading = first["nodes"] + client.data(query, after=first["pageInfo"]["endCursor"])["leadingAuthors"]["nodes"]
    assert [(each["author"]["name"], each["figures"]) for each in leading] == [
        (name, by_name[name]) for name in (ROE, EK, POE, DOE)
    ]


def test_figures_are_limited_and_broken_down(client):
    found = client.data("""{
        paper(doi: "10.5555/p1") { type citations citationSource }
        totalFigures(limits: {department: "ice", years: "2020-", types: ["all"]}) {
          citationSources { source papers } byYear { year figures { citations } } byType { type } }
        leadingDepartments(first: 1) { totalCount nodes { department staff figures { papers } } }
        leadingInstitutions(limits: {years: "2021"}, first: 1) {
          nodes { figures { citations } institution { country figures(types: ["review"]) { citations } } } }
    }""")
    assert found == {
        "paper": {"type": "article", "citations": 12, "citationSource": "south"},
        "totalFigures": {
            "citationSources": [{"source": "north", "papers": 3}],
            "byYear": [{"year": 2020, "figures": {"citations": 3}}, {"year": 2021, "figures": {"citations": 7}}],
            "byType": [{"type": "article"}, {"type": "erratum"}, {"type": "review"}],
        },
        "leadingDepartments": {"totalCount": 2, "nodes": [{"department": "Ice", "staff": 2, "figures": {"papers": 3}}]},
        "leadingInstitutions": {
            "nodes": [{"figures": {"citations": None}, "institution": {"country": "IT", "figures": {"citations": 3}}}]
        },
    }
    assert client.error('{ totalFigures(limits: {years: "soon"}) { papers } }')[0] == "BAD_INPUT"


def test_exports_and_reports_come_as_text(client):
    found = client.data("""{ export(what: "papers", format: "bib", limits: {department: "Chemistry"})
        report(title: "Our year") }""")
    assert found["export"].count("@article{") == 2 and "<title>Our year</title>" in found["report"]
    assert client.error('{ export(what: "papers", format: "../x") }')[0] == "BAD_INPUT"


@pytest.mark.parametrize(
    "field",
    [
        "totalFigures(limits: {staff: true}) { papers }",
        'leadingAuthors(limits: {department: "Law"}) { totalCount }',
        "leadingDepartments { totalCount }",
        'export(what: "authors")',
        "report",
    ],
)
def test_what_rests_on_the_staff_list_needs_the_token(client, field):
    assert client.answer(f"{{ {field} }}")["errors"][0]["extensions"] == {"code": "UNAUTHENTICATED"}
