"""Figures, publication lists and reports, through the command and the Python API."""

import csv
import json
import re
from pathlib import Path

import lxml.html
import networkx
import openpyxl
import pytest

import byline as api
from kg.exports import workbooks
from kg.sources import reading
from tests import office
from tests.office import DOE, EK, HOSTILE, POE, ROE


@pytest.fixture(scope="module")
def filled(empty, tmp_path_factory):
    return office.fill(empty(), tmp_path_factory.mktemp("office"))


@pytest.fixture
def run(filled, server, command, monkeypatch, tmp_path):
    """The command's output, after it has succeeded."""
    monkeypatch.chdir(tmp_path)
    for variable, value in server.items():
        monkeypatch.setenv(variable, value)

    def succeed(*arguments):
        outcome = command(*arguments)
        assert outcome.code == 0, outcome.stderr
        return outcome

    return succeed


@pytest.fixture
def figures(run):
    return lambda *arguments: json.loads(run("figures", *arguments, "--json").stdout)


@pytest.fixture
def table(run):
    def read(*arguments):
        Path("table.csv").unlink(missing_ok=True)
        run("export", "table.csv", *arguments)
        with Path("table.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return read


def cells(rows, *columns):
    return [tuple(row[column] for column in columns) for row in rows]


def page(run, *arguments):
    run("report", "report.html", *arguments)
    root = lxml.html.parse("report.html").getroot()
    return root, " ".join(root.body.text_content().split())


def test_authors_have_the_larger_count_of_each_paper_and_no_errata(figures):
    assert [tuple(row.values())[1:] for row in figures()] == [
        (ROE, 3, 1.75, 2, 1, 15, 2, {"north": 2, "south": 1}),
        (EK, 3, 1.75, 1, 1, 3, 1, {"north": 1}),
        (POE, 2, 0.75, 1, 1, 15, 2, {"north": 1, "south": 1}),
        (DOE, 2, 0.75, 1, 0, 3, 1, {"north": 1}),
    ]
    assert cells(figures("--type", "all", "--limit", 1), "papers", "citations") == [(4, 22)]


def test_a_year_with_no_known_count_has_none_and_not_zero(figures):
    assert cells(figures("total", "--by", "year"), "year", "papers", "citations", "h_index") == [
        (2019, 1, 12, 1),
        (2020, 2, 3, 1),
        (2021, 1, None, None),
        (None, 1, None, None),
    ]


def test_departments_and_institutions_count_a_shared_paper_once(figures):
    counts = ("papers", "fractional_papers", "citations")
    assert cells(figures("departments"), "department", "staff", *counts) == [
        ("Ice", 2, 3, 2.5, 15),
        ("Chemistry", 2, 2, 0.75, 3),
    ]
    assert cells(figures("institutions"), "country", *counts) == [("NO", 4, 3.25, 15), ("IT", 3, 1.75, 3)]
    assert cells(figures("total", "--staff", "--years", "2020-"), *counts) == [(3, 2.25, 3)]


def test_every_export_keeps_to_a_department(run, table):
    limit = ("--department", "chemistry")
    assert cells(table(*limit), "name", "paper") == [(DOE, "p2"), (DOE, "p5"), (DOE, "p2")]
    [author] = table("--what", "authors", *limit)
    assert cells([author], "local_id", "papers", "staff_Papers", "Department", "source_ids") == [
        ("E3", "2", "few", "Chemistry", "scopus:30")
    ]
    assert cells(table("--what", "papers", *limit), "paper_id", "citations") == [("p5", ""), ("p2", "3")]
    assert cells(table("--what", "departments", *limit), "department") == [("Chemistry",)]
    assert table("--what", "profiles", *limit) == []
    assert "1 member of staff is tied to no author" in run("export", "net.gexf", *limit).stderr
    assert [label for _, label in networkx.read_gexf("net.gexf").nodes(data="label")] == [DOE]


def test_a_network_leaves_out_authors_with_few_papers(run):
    run("export", "net.gexf", "--min-papers", 3)
    network = networkx.read_gexf("net.gexf")
    assert {label for _, label in network.nodes(data="label")} == {ROE, EK} and network.size("weight") == 1


def test_two_profiles_of_one_person_are_a_request_to_merge(table):
    found = table("--what", "profiles")
    assert cells(found, "source_id", "papers", "paper_ids")[1:] == [("19", "1", "10.5555/p3")]
    assert {row["request"] for row in found} == {f"Merge 19 into 10: they are one person, {ROE}."}


@pytest.mark.parametrize("name", ["roe.bib", "roe.ris", "roe.jsonl", "roe.xlsx"])
def test_a_publication_list_reads_back_and_is_not_imported_with_its_originals(run, name):
    run("export", name, "--what", "papers", "--author", "10.5555/p3#1")
    found = [(r.title, r.year, r.type, [a.shown for a in r.authors]) for _, r in reading.read([Path(name)])]
    expected = [(title, year, type, names) for _, title, year, type, _, names in office.PAPERS if ROE in names]
    assert sorted(found) == sorted(expected)
    assert json.loads(run("import", name, "--json").stdout)["added"] == 0


def test_a_workbook_has_numbers_and_texts_and_goes_on_to_another_sheet(run, monkeypatch):
    monkeypatch.setattr(workbooks, "SHEET_ROWS", 4)
    run("export", "papers.xlsx", "--what", "papers")
    sheets = [list(sheet.rows) for sheet in openpyxl.load_workbook("papers.xlsx")]
    assert [(len(rows), rows[0][0].value) for rows in sheets] == [(5, "paper_id"), (3, "paper_id")]
    row = next(row for row in sheets[0] if row[0].value == "p3")
    assert [(row[at].value, row[at].data_type) for at in (1, 4, 11)] == [(HOSTILE, "s"), (2020, "n"), (0, "n")]


def test_each_kind_of_report_stands_alone_and_has_its_figures(run):
    for arguments, heading, tiles in [
        ((), "Publications and their authors", ["5", "4", "15", "2"]),
        (("--department", "ice"), "Ice", ["3", "2.5", "2", "15", "2"]),
        (("--staff", "--title", HOSTILE), HOSTILE, ["4", "3.2", "3", "15", "2"]),
        (("--author", "10.5555/p3#1"), ROE, ["3", "1.8", "2 / 1", "15", "2"]),
    ]:
        root, text = page(run, *arguments)
        assert (root.xpath("string(//h1)"), root.xpath("//dl[@class='tiles']//dd/text()")) == (heading, tiles)
        assert not root.xpath("//script | //link | //*[@src]") and EK in root.xpath("//svg[@class='map']/text/text()")
        assert "8 records in north.jsonl" in text and "Removing 2 duplicates left 6 papers" in text
        assert "Norway" in text and api.__version__ in text and str(Path.cwd().parent) not in text
    assert HOSTILE in text
    assert "No paper that counts fits" in page(run, "--years", 1900, "--author", "10.5555/p3#1")[1]
    assert "No paper that counts fits" in page(run, "--staff", "--author", "10.5555/p6#1")[1]


def test_a_hidden_name_is_in_no_list_and_no_report(run):
    run("rename", "10.5555/p3#1", "Sam de Lee", "--hide-former")
    try:
        kinds = {"a.csv": "authors", "p.csv": "papers", "p.bib": "papers", "p.ris": "papers", "p.jsonl": "papers"}
        for name, what in (kinds | {"f.csv": "profiles"}).items():
            run("export", name, "--what", what)
        run("report", "person.html", "--author", "10.5555/p3#1")
        run("report", "staff.html", "--staff")
        for path in Path().iterdir():
            text = path.read_text("utf-8")
            assert not re.search(r"\b(Ann|Roe|roe\d)", text) and ("de Lee" in text or path.name == "f.csv"), path
        assert "Curators made 1 correction (rename: 1)" in page(run)[1]
    finally:
        run("undo")


def test_python_gives_what_the_command_does(run, figures, table):
    with api.open(progress=False) as graph:
        found = graph.figures("total", by="year", years=(2020, None))
        assert found.citations.dtype == "Int64" and found.citations.isna().tolist() == [False, True]
        assert found.papers.tolist() == [row["papers"] for row in figures("total", "--by", "year", "--years", "2020-")]
        papers = table("--what", "papers", "--department", "Ice")
        assert graph.papers(department="Ice").author_ids.tolist() == [row["author_ids"] for row in papers]
        assert graph.authors("Poe", department="Ice", years=2019).citations.tolist() == [12]
        assert graph.authors("Ek", department="Ice").empty and graph.profiles().source_id.tolist() == ["10", "19"]
        for call in (graph.mentions, graph.figures, lambda staff: graph.report("staff.html", staff=staff)):
            with pytest.warns(api.BylineWarning, match="tied to no author") as told:
                call(staff=True)
            assert told[0].filename == __file__


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("figures --department Law", "It has 'Chemistry', 'Ice'"),
        ("export a.bib --what authors", "A table cannot be written"),
        ("export a.csv --by year", "Only figures are broken down"),
        ("export a.csv --min-papers 2", "only for a network"),
        ("report a.pdf", "Use .html"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(run, command, arguments, cause):
    code, _, stderr = command(*arguments.split())
    assert code == 1 and cause in " ".join(stderr.split()) and not list(Path().iterdir())
