import csv
import json
import shlex
from pathlib import Path

import pytest

from kg.sources import demo

GOOD = '{"id": "p1", "title": "Glacier melt in summer", "authors": ["Ann Roe", "Carl Poe"]}\n'


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.jsonl").write_text(GOOD)


def test_a_bad_line_is_reported_and_the_rest_is_resolved_and_exported(byline):
    Path("mixed.jsonl").write_text(GOOD + '{"id": "p2", \n')
    code, stdout, stderr = byline("run", "mixed.jsonl", "--out", "out.csv", "--json")
    assert code == 3 and "mixed.jsonl, line 2: is not valid JSON" in stderr
    report = json.loads(stdout)
    assert (report["import"]["added"], report["resolve"]["authors"], report["export"]["rows"]) == (1, 2, 2)
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        assert len({row["author_id"] for row in csv.DictReader(file)} - {""}) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("import absent.csv", "does not exist"),
        ("import bad.jsonl", "No papers could be read"),
        ("run good.jsonl absent.csv", "does not exist"),
        ("run good.jsonl --out absent/out.csv", "folder absent does not exist"),
        ("run good.jsonl --out good.jsonl", "input"),
        ("run good.jsonl --out .", "not a plain file"),
        ("run good.jsonl --out out.docx", "Use .csv"),
        ("run good.jsonl --device abacus", "not a device"),
        ("run . --out out.csv", "read as input"),
        ("export out.csv", "no workspace"),
        ("export out.csv --what network", ".gexf"),
        ("export out.csv --relabel good.jsonl", "Scopus"),
        ("remove p1", "no workspace"),
    ],
)
def test_a_mistake_is_refused_before_a_workspace_is_made(command, arguments, message):
    Path("bad.jsonl").write_text('{"title": "No one wrote this"}\n')
    code, _, stderr = command(*arguments.split())
    assert code == 1 and message in stderr
    assert sorted(path.name for path in Path().iterdir()) == ["bad.jsonl", "good.jsonl"]
    assert Path("good.jsonl").read_text() == GOOD


def test_import_and_remove_say_what_they_did(byline):
    assert byline("import", "good.jsonl").stdout == "Records: 1 new.\nThe graph has 1 paper with 2 mentions.\n"
    assert "byline resolve" in byline("export", "out.csv").stderr
    assert byline("remove", "good.jsonl").stdout == "Removed 1 record and 1 paper.\n"


@pytest.fixture
def home(graph):
    if not graph.workspace:
        pytest.skip("the demo needs a local workspace")
    return graph.workspace.home


def test_the_demo_tells_namesakes_apart_and_its_suggestions_work(byline, home):
    code, stdout, _ = byline("demo", "--home", home, "--json")
    report = json.loads(stdout)
    assert code == 0 and len({row["institution"] for row in report["namesakes"]}) == 3
    # The last two open a browser and stop the server.
    for suggestion in report["next"][1:-2]:
        assert byline(*shlex.split(suggestion)[1:]).code == 0, suggestion
    assert byline("evaluate", demo.LABELS).code == 0
    assert report["namesakes"][0]["id"] in byline("demo", "--home", home).stdout


def test_the_demo_keeps_out_of_a_workspace_with_other_papers(byline, home):
    byline("import", "good.jsonl")
    code, _, stderr = byline("demo", "--home", home)
    assert code == 1 and "holds other papers" in stderr


def test_records_without_authors_are_counted_in_one_line_and_are_no_error(byline):
    Path("papers.jsonl").write_text(GOOD + '{"title": "Front matter", "authors": []}\n' * 12)
    for command in ("import", "run"):
        code, stdout, stderr = byline(command, "papers.jsonl")
        [line] = (line for line in stderr.splitlines() if "no authors" in line)
        assert code == 0 and "12 records" in line and "skipped" not in stdout


def test_many_problems_of_one_kind_take_one_line(byline):
    Path("papers.jsonl").write_text(GOOD + '{"authors": ["Ann Roe"]}\n' * 12 + "{")
    code, _, stderr = byline("import", "papers.jsonl")
    many, one = (line for line in stderr.splitlines() if line.startswith("Skipped"))
    assert code == 3 and "12 records" in many and "line 2, line 3" in many and many.endswith("line 13")
    assert "line 14: is not valid JSON" in one
