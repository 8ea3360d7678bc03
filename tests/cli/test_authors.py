import json
import subprocess
import sys
from pathlib import Path

import pytest

from kg.jobs import importing
from kg.sources.records import Record, RecordAuthor

ORCID = "0000-0002-1825-0097"


@pytest.fixture
def run(byline, graph):
    """Wei Wang of papers a, b and c, and a namesake on paper d."""
    wei = RecordAuthor(name="Wei Wang", orcid=ORCID, affiliations=("Dept. of Ice, Nordvik University",))
    teams = {
        "a": (wei, RecordAuthor(name="Ana Soto")),
        "b": (RecordAuthor(name="Ana Soto"), RecordAuthor(name="W. Wang", orcid=ORCID)),
        "c": (wei,),
        "d": (RecordAuthor(name="Wang, Wei", orcid="0000-0001-5109-3700"),),
    }
    records = [
        Record("test", id, team, title=f"On [red]{id}\x1b[2J", year=2020 + at)
        for at, (id, team) in enumerate(teams.items())
    ]
    importing.add(graph, [(Path("papers.jsonl"), record) for record in records])

    def run(*arguments):
        code, out, err = byline(*arguments, "--json")
        assert code == 0, err
        return json.loads(out)

    assert "byline resolve" in byline("authors", "Wang").stderr
    run("resolve")
    if run("show", "c#1")["id"] == run("show", "d#1")["id"]:
        run("split", "d#1")
    return run


def test_authors_tells_namesakes_apart(run, byline):
    first, second = run("authors", "wei", "wang")
    assert (first["paper_count"], first["first_year"], first["last_year"], second["paper_count"]) == (3, 2020, 2022, 1)
    assert run("authors", ORCID) == [first]
    _, out, err = byline("authors", "Wei Wang", "--limit", 1)
    assert all(text in out for text in (first["id"], "2020-2022", "Nordvik University", "Ana Soto"))
    assert second["id"] not in out and "--limit 2" in err
    assert run("authors", "Nobody") == []


def test_show_gives_references_that_split_reads_back(run, byline):
    wei, other = run("authors", "Wei Wang")
    shown = run("show", wei["id"].lower())
    assert (shown["variants"], shown["orcids"], shown["retired_id"]) == (["Wei Wang", "W. Wang"], [ORCID], None)
    assert [each["id"] for each in shown["namesakes"]] == [other["id"]]
    assert [paper["mention"] for paper in shown["papers"]] == ["c#1", "b#2", "a#1"]
    out = byline("show", wei["id"]).stdout
    assert "On [red]b" in out and "\x1b" not in out
    run("split", shown["papers"][1]["mention"])
    assert [paper["id"] for paper in run("show", wei["id"])["papers"]] == ["c", "a"]


def test_old_ids_lead_on_or_say_why_not(run, byline):
    wei, other = (each["id"] for each in run("authors", "Wei Wang"))
    run("merge", wei, other, "--overrule")
    assert [run("show", other)[key] for key in ("id", "retired_id")] == [wei, other]
    assert "retired" in byline("show", other).stderr
    run("remove", "a", "b", "c", "d")
    for id, cause in ((wei, "was removed"), (other, "was removed"), ("A000", "no author"), ("a#1", "no paper")):
        code, out, err = byline("show", id)
        assert (code, out) == (1, "") and cause in err
    assert run("authors", "Wang") == []


def test_hidden_names_are_neither_shown_nor_found(run):
    wei, other = (each["id"] for each in run("authors", "Wei Wang"))
    run("rename", wei, "Vera Lindé", "--hide-former")
    assert [each["id"] for each in run("authors", "Wang")] == [other]
    assert [each["id"] for each in run("authors", "linde v")] == [wei]
    assert run("show", other)["namesakes"] == []
    assert "Wang" not in str([run("show", wei), run("show", "a#2"), run("authors", ORCID)])


def test_looking_creates_no_workspace(command, monkeypatch, tmp_path):
    monkeypatch.setenv("BYLINE_HOME", str(tmp_path / "none"))
    for name in ("authors", "show"):
        code, _, err = command(name, "x")
        assert code == 1 and "no workspace" in err
    assert not (tmp_path / "none").exists()


def test_looking_and_correcting_import_nothing_heavy(run):
    check = (
        "import sys; from cli.main import app\n"
        "for words in (['authors', 'Wang'], ['history'], ['duplicates']): app(words, standalone_mode=False)\n"
        "import kg.jobs.corrections; print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", check], capture_output=True, text=True, check=True).stdout.split()
    assert "kg.lookup.search" in loaded
    assert {"numba", "pandas", "scipy", "torch", "sklearn", "strawberry"}.isdisjoint(loaded)
