import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pandas as pd
import pytest

import byline as api
from kg.sources import demo

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "kg" / "sources" / "samples"


@pytest.fixture
def opened(graph, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with api.open(progress=False) as found:
        yield found


def exported(path):
    years = dict.fromkeys(("year", "first_year", "last_year"), "Int64")
    return pd.read_csv(path, encoding="utf-8-sig", dtype={"paper": str} | years)


def assert_same(frame, other):
    assert list(frame.columns) == list(other.columns)
    assert frame.astype(object).fillna("").values.tolist() == other.astype(object).fillna("").values.tolist()


def test_resolve_gives_the_commands_assignment_and_leaves_nothing(byline, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = [SAMPLES / name for name in ("wos.txt", "library.ris", "openalex.json")]
    frame = pd.read_json(demo.PAPERS, lines=True)
    with monkeypatch.context() as patch:
        patch.setenv("BYLINE_HOME", "never")
        found = api.resolve(frame, files, progress=False)
    assert list(tmp_path.iterdir()) == []
    byline("run", demo.PAPERS, *files, "--out", "command.csv")
    assert_same(found, exported("command.csv"))


def test_resolve_gives_the_commands_assignment_of_real_files_that_overlap(byline, shared, tmp_path):
    files = [shared / "data/exports/bibtex" / name for name in ("scopus.bib", "wos.bib")]
    byline("run", *files, "--out", tmp_path / "command.csv")
    with pytest.warns(api.BylineWarning, match="no authors"):
        found = api.resolve(*files[::-1], progress=False)
    columns = ["paper", "position", "author_id", "author_name", "confidence", "orcid", "doi", "year"]
    assert_same(found[columns], exported(tmp_path / "command.csv")[columns])


def test_a_whole_job(opened, byline):
    assert opened.run(pd.read_json(demo.PAPERS, lines=True)).imported.added == 78
    staff = pd.DataFrame({"id": [7, None], "name": ["Ingrid Halvorsen", None]})
    assert list(opened.staff(staff, affiliation="University of Nordvik").authors) == ["7"]
    assert opened.authors("Ingrid Halvorsen").local_id[0] == "7"
    opened.staff(None)
    for frame, what in ((opened.mentions(), "assignment"), (opened.authors(), "authors")):
        byline("export", "command.csv", "--what", what)
        assert_same(frame, exported("command.csv"))
    wangs = opened.authors("Wei Wang")
    assert list(wangs.author_id) == [
        author["id"] for author in json.loads(byline("authors", "Wei Wang", "--json").stdout)
    ]
    assert opened.authors("Nobody Atall").empty and len(opened.authors("Wei Wang", limit=1)) == 1

    first, second = opened.author(wangs.author_id[0]).papers.mention[:2]
    loner = opened.split(first, who="ann").authors[0].id
    assert not opened.explain(first, second).together
    with pytest.raises(api.BylineError) as caught:
        opened.move(first, second)
    assert caught.value.code == "contradiction" and "graph.undo(1)" in caught.value.__notes__[0]
    opened.undo(opened.history().number[0])
    assert opened.author(loner).id == wangs.author_id[0]
    opened.rename(first, "Vera Wang", hide_former=True)
    assert set(opened.mentions().query("author_name == 'Vera Wang'").name) == {"Vera Wang"}

    questions = opened.review(2)
    questions.loc[0, "answer"] = "same"
    assert opened.answer(questions).applied == 1
    assert opened.export_corrections("corrections.jsonl") == opened.apply("corrections.jsonl").already == 2
    assert opened.join("ice-1", "ice-2").papers[0].records == ["jsonl:ice-1", "jsonl:ice-2"]
    assert len(opened.part("ice-2", overrule=True).papers) == 2 and opened.duplicates().empty
    assert opened.remove("ice-3").papers == 1 and opened.resolve().mentions
    assert opened.evaluate(pd.read_csv(demo.LABELS)).missing > 0
    assert len(opened.groups(limit=2)) == 2 and opened.status().totals.papers == 76
    assert opened.export("network.gexf").links > 0

    assert opened.staff(staff.dropna().assign(Room="B12")).unmatched == ["7"]
    assert opened.answer_proposals(opened.staff_proposals().head(1).assign(answer="yes")).applied == 1
    [(_, name, _, author, room)] = opened.staff_members().itertuples(index=False)
    assert (name, author, room) == ("Ingrid Halvorsen", opened.authors("Ingrid Halvorsen").author_id[0], "B12")
    opened.untie(7, author, overrule=True)
    assert opened.staff_members().author.isna().all()


def test_every_command_has_its_counterpart():
    from cli.main import SECTIONS

    other_names = {"import": "add", "show": "author", "db": "status", "fetch": "fetch_openalex"}
    commands = [other_names.get(name, name) for names in SECTIONS.values() for name in names]
    assert [name for name in commands if not hasattr(api.Graph, name) and not hasattr(api, name)] == []


def test_mistakes_and_skipped_records_are_told_in_pythons_terms(opened):
    good = {"id": "1", "title": "Glacier melt in summer", "authors": ["Ann Roe"]}
    with pytest.warns(api.BylineWarning, match="source=") as told:
        report = opened.add(pd.DataFrame([good, good | {"title": "Cathodes that last", "authors": ["Di Doe"]}]))
    assert told[0].filename == __file__ and [problem.code for problem in report.problems] == ["id_clash"]
    calls = [opened.mentions, opened.add, lambda: opened.add(7), lambda: opened.resolve(seed=-1)]
    for call in [*calls, lambda: opened.export("x.csv", "people"), lambda: api.open("absent", create=False)]:
        with pytest.raises(api.BylineError) as caught:
            call()
        assert not re.search(r"`byline|--\w", " ".join([str(caught.value), *getattr(caught.value, "__notes__", ())]))
    opened.close()
    with pytest.raises(api.BylineError, match="closed"):
        opened.history()


def test_a_service_that_cannot_start_says_why_and_one_that_can_ends_with_its_graph(opened):
    opened.add(demo.PAPERS)
    service = opened.browse(open=False)
    assert httpx.get(service.url, trust_env=False, follow_redirects=True).is_success and service.username == "neo4j"
    with pytest.raises(api.BylineError, match="in use"):
        opened.serve(port=httpx.URL(service.url).port)
    with opened.serve(port=0) as pages:
        assert "Signed in as" in httpx.Client(trust_env=False, follow_redirects=True, timeout=300).get(pages.pages).text
    opened.close()
    with pytest.raises(httpx.ConnectError):
        httpx.get(service.url, trust_env=False)


def test_the_manuals_examples_run_beside_the_users_own_modules(byline, tmp_path):
    for name in ("api", "cli", "queries"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the library imported my module')")
    (tmp_path / "scopus.csv").write_text(
        "".join((SAMPLES / "scopus.csv").read_text("utf-8").splitlines(True)[:2]), "utf-8"
    )
    byline("import", demo.PAPERS)
    code = "".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text("utf-8"), re.S))
    quick = "import sys, byline\nassert {'pandas', 'numba', 'torch'}.isdisjoint(sys.modules)\n"
    environment = os.environ | {"PYTHONPATH": str(ROOT), "NO_PROXY": "127.0.0.1"}
    done = subprocess.run(
        [sys.executable, "-c", quick + code], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "are two people" in done.stdout and "Roe'}" in done.stdout
    assert "Comparing mentions" in done.stderr
