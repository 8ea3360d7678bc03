"""The curator's commands on the demo corpus, with the real resolver."""

import io
import json
import subprocess
import sys

import pytest

from kg.sources import demo


@pytest.fixture
def resolved(byline):
    assert byline("import", demo.PAPERS).code == 0
    assert "Author ids:" in byline("resolve").stdout
    return byline


def test_resolve_reports_what_changed(resolved):
    assert resolved("resolve").stdout.startswith("Nothing is new or changed")
    report = json.loads(resolved("resolve", "--full", "--dry-run", "--json").stdout)
    assert report["full"] and report["mentions"] > 200 and report["changes"]["moved"] == 0


def test_a_curators_day(resolved, tmp_path, monkeypatch):
    def together():
        return json.loads(resolved("explain", "ice-1#2", "ice-2#1", "--json").stdout)["together"]

    assert together() and "Shared co-authors" in resolved("explain", "ice-1#2", "ice-2#1").stdout
    assert "Correction 1: split ice-1#2" in resolved("split", "ice-1#2", "--who", "Kim", "--note", "[b]CV\x1b").stdout
    assert resolved("resolve", "--full").code == 0 and not together()
    code, _, stderr = resolved("merge", "ice-1#2", "ice-2#1")
    assert code == 1 and "contradicts correction 1" in stderr and stderr.count("\n") == 1
    listed = resolved("history").stdout
    assert "Kim" in listed and "[b]CV" in listed and "\x1b" not in listed
    assert resolved("history", "--out", tmp_path / "c.jsonl").code == 0
    assert "1 already made" in resolved("apply", tmp_path / "c.jsonl").stdout
    assert "Undid correction 1" in resolved("undo").stdout and together()

    first = json.loads(resolved("review", "--json").stdout)[0]
    monkeypatch.setattr(sys, "stdin", io.StringIO("what\nn\n"))
    assert "Correction 2: different" in resolved("review", "--ask").stdout
    assert first not in json.loads(resolved("review", "--json").stdout)

    (tmp_path / "answers.csv").write_text("first,second,answer\nice-1#2,ice-2#1,same\nnone#1,ice-2#1,same\n")
    code, stdout, stderr = resolved("review", "--apply", tmp_path / "answers.csv")
    assert (code, stdout) == (3, "Applied 1 answer, 1 skipped.\n") and "line 3: There is no paper none" in stderr

    (tmp_path / "staff.csv").write_text("id,name\nS1,Ingrid Halvorsen\n")
    assert "Tied 1 of 1" in resolved("staff", tmp_path / "staff.csv", "--affiliation", "University of Nordvik").stdout
    assert resolved("rename", "ice-1#1", "Inge Halvorsen", "--hide-former").code == 0
    assert resolved("export", tmp_path / "authors.csv").code == 0
    exported = (tmp_path / "authors.csv").read_text("utf-8-sig")
    assert ",S1" in exported and "Inge Halvorsen" in exported and "Ingrid Halvorsen" not in exported


def test_proposals_are_answered_in_the_terminal_and_by_file(resolved, tmp_path, monkeypatch):
    def authors(*options):
        return [each["author"] for each in json.loads(resolved("staff", "--json", *options).stdout)["members"]]

    assert "byline staff FILE" in resolved("staff").stderr
    (tmp_path / "hr.csv").write_text("Emp No,Employee Name,Dept\nE1,Dr. HALVORSEN INGRID,Ice\nE2,WEI WANG,Sea\n")
    _, stdout, stderr = resolved("staff", tmp_path / "hr.csv")
    assert "Tied 0 of 2" in stdout and "Ingrid Halvorsen" in stdout and "gives no affiliation" in stderr
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\n"))
    assert "Correction 1: tie E1" in resolved("staff", "--ask", "--department", "ice").stdout

    sheet = tmp_path / "proposals.csv"
    resolved("staff", "--out", sheet, "--department", "Sea")
    header, first, second, *_ = sheet.read_text("utf-8-sig").splitlines()
    sheet.write_text("\n".join([header, "no" + first, "Yes" + second]), "utf-8")
    assert resolved("staff", "--out", sheet).code == 1
    assert resolved("staff", "--apply", sheet).stdout == "Applied 2 answers.\n"
    assert resolved("staff", "--apply", sheet).stdout == "Applied 0 answers, 2 already made.\n"
    ingrid, wei = authors()
    assert ingrid and wei in second and "tied" in resolved("staff").stdout
    assert "--overrule" in resolved("untie", "E2", wei).stderr
    assert resolved("untie", "E2", wei, "--overrule").code == 0 and authors("--department", "SEA") == [None]
    assert resolved("undo").code == 0 and authors() == [ingrid, wei]


def test_corrections_and_reasons_load_no_heavy_library():
    script = (
        "import sys, cli.main, kg.jobs.corrections, kg.curation.explanation, kg.jobs.resolving, kg.curation.review\n"
        "import kg.jobs.staff, kg.lookup.staff, kg.curation.staff_table\n"
        "print(*{'numba', 'scipy', 'sklearn', 'torch'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "\n"
