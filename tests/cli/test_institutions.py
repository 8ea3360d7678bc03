"""Institutions and fetching, through the command, the Python API and GraphQL."""

import io
import json
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from starlette.testclient import TestClient

import byline as api
from api import access, app
from tests.services import ror, work
from tests.services import services as services

AFFILIATIONS = [
    ["Univ Eastmere, Dept Phys, Toronto, ON, Canada", "Quenneby Hosp, Toronto, ON, Canada"],
    ["Quenneby Hospital, Toronto, Canada"],
    ["Department of Tides", "Korvan Institute of Technology (KIT), Oslo, Norway"],
]


def organisation(number, name, parent=None):
    return {
        "id": ror(number),
        "names": [{"value": name, "types": ["ror_display"]}],
        "locations": [{"geonames_details": {"name": "Toronto", "country_code": "CA", "lat": 43.7, "lng": -79.4}}],
        "relationships": [{"id": ror(parent), "type": "parent"}] if parent else [],
    }


DUMP = json.dumps([organisation(1, "University of Eastmere"), organisation(2, "Quenneby Hospital", parent=1)])


@pytest.fixture(autouse=True)
def _offline(services, graph, tmp_path, monkeypatch):
    services.per_second = None
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("kg.jobs.fetching.user_cache", lambda: tmp_path)
    papers = (
        {"id": f"p{at}", "title": f"Tides {at}", "authors": [{"name": "Ann Roe", "affiliations": each}]}
        for at, each in enumerate(AFFILIATIONS)
    )
    Path("papers.jsonl").write_text("\n".join(map(json.dumps, papers)))
    Path("ror.json").write_text(DUMP)


def listed(byline, *words):
    return json.loads(byline("institutions", *words, "--json").stdout)


def test_institutions_are_found_by_words_acronyms_and_ids(byline):
    byline("import", "papers.jsonl")
    found = [(row["name"], row["country"], row["papers"]) for row in listed(byline)]
    assert found[0] == ("Quenneby Hospital, Toronto", "CA", 2) and len(found) == 3
    for text in ("KIT", "korv inst", "Korvan Institute of Technology", "korvan-inst-technol.no"):
        assert [row["id"] for row in listed(byline, text)] == ["korvan-inst-technol.no"]
    assert "first 1 of 3" in byline("institutions", "--limit", 1).stderr
    assert "No institution matches" in byline("institutions", "')*").stderr


def test_a_hospital_counts_under_its_university_everywhere(byline, graph):
    byline("import", "papers.jsonl")
    assert "2 of the graph's 3 institutions" in byline("institutions", "--ror", "ror.json").stdout
    assert "has this register" in byline("institutions", "--ror", "ror.json").stdout
    code, _, stderr = byline("institutions", "--ror", "papers.jsonl")
    assert code == 1 and "not a ROR dump" in stderr

    [university] = listed(byline, ror(1))
    assert (university["name"], university["papers"], university["papers_with_parts"]) == (
        "University of Eastmere",
        1,
        2,
    )
    assert byline("institutions", "Quenneby").stdout.split("\n")[1].strip().endswith("University of Eastmere")
    with api.open(progress=False) as opened:
        assert opened.institutions().ror.dropna().tolist() == [ror(2), ror(1)]
        assert opened.institutions("eastmere").to_dict("records") == [university]
    query = """query($id: ID!) { institution(id: $id) {
      country ror paperCount all: paperCount(withParts: true) parts { nodes { name parents { id } } } } }"""
    with TestClient(app.create(graph, access.Token("token"), ["127.0.0.1"]), base_url="http://127.0.0.1") as client:
        answer = client.post("/graphql", json={"query": query, "variables": {"id": ror(1)}}).json()
    parts = {"nodes": [{"name": "Quenneby Hospital", "parents": [{"id": university["id"]}]}]}
    assert answer["data"]["institution"] == {"country": "CA", "ror": ror(1), "paperCount": 1, "all": 2, "parts": parts}


def test_affiliations_are_exported_before_any_resolve_and_once_for_each_paper(byline):
    authors = [{"name": "Carl Poe"}, {"name": "Ann Roe", "affiliations": AFFILIATIONS[0]}]
    twice = ({"id": id, "title": "Ice", "doi": "10.5555/ice", "year": 2020, "authors": authors} for id in ("a", "b"))
    Path("twice.jsonl").write_text("\n".join(map(json.dumps, twice)))
    byline("import", "twice.jsonl", "papers.jsonl")
    assert "Wrote 6 affiliations" in byline("export", "all.csv", "--what", "affiliations").stdout
    with api.open(progress=False) as opened:
        assert opened.affiliations(years=2020).drop(columns="ror").values.tolist() == [
            ["a", 2, AFFILIATIONS[0][0], "univ-eastmere.ca", "Univ Eastmere", "CA"],
            ["a", 2, AFFILIATIONS[0][1], "quenneby-hosp.ca.on.toronto", "Quenneby Hospital, Toronto", "CA"],
        ]


def test_an_affiliation_does_not_show_a_hidden_name(byline):
    authors = [{"name": name, "affiliations": ["Univ Eastmere, Quarry Lab"]} for name in ("Ann Quarry", "Carl Poe")]
    with api.open(progress=False) as opened:
        opened.run(pd.DataFrame({"id": ["p"], "title": ["Ice"], "authors": [authors]}))
        assert opened.affiliations().affiliation.str.contains("Quarry").tolist() == [True, True]
        byline("rename", "p#1", "Ann Vale", "--hide-former")
        assert opened.affiliations().affiliation.isna().tolist() == [True, True]
        assert opened.affiliations(author="p#2").position.tolist() == [2]


def test_the_register_is_fetched_before_any_paper(byline, services):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("ror-data.json", DUMP)
    services.dump = packed.getvalue()
    assert json.loads(byline("fetch", "ror", "--json").stdout)["organisations"] == 2
    with api.open(progress=False) as opened:
        assert not opened.fetch_ror().changed
        opened.add("papers.jsonl")
        assert opened.load_ror("ror.json").linked == 2


def test_works_are_counted_fetched_and_imported_over_two_days(byline, services, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", services.key)
    monkeypatch.setattr("kg.sources.fetching.openalex.PAGE", 2)
    services.works, services.credits = [work(number) for number in range(5)] + [work(9, institution=2)], 4
    search = ("fetch", "openalex", "--institution", ror(1), "--from-year", 2020)
    assert "has 5 works" in byline(*search, "--dry-run").stdout
    assert "add --max-works 5" in byline(*search, "--max-works", 4).stderr
    code, _, stderr = byline(*search)
    assert code == 1 and stderr.index("has 5 works") < stderr.index("goes on where it stopped")

    services.credits = 10
    code, stdout, more = byline(*search, "--json")
    report = json.loads(stdout)
    assert (code, report["fetched"]["resumed"], report["imported"]["papers"]) == (0, 2, 5)
    assert [(row["ror"], row["papers"]) for row in listed(byline)] == [(ror(1), 5)]
    assert services.key not in stderr + stdout + more + Path(report["fetched"]["path"]).read_text()
    assert "Removed 5 records" in byline("remove", report["fetched"]["path"]).stdout


def test_dois_that_are_not_found_are_told(byline, services):
    services.works = [work(1), work(2)]
    Path("dois.txt").write_text("10.5555/w1\n10.5555/absent\n")
    code, stdout, stderr = byline("fetch", "openalex", "--dois", "dois.txt", "--out", "works.jsonl")
    assert code == 3 and "1 work into works.jsonl" in stdout and "10.5555/absent" in stderr
    with api.open(progress=False) as opened, pytest.warns(api.BylineWarning, match="10.5555/absent"):
        assert opened.fetch_openalex(dois=Path("dois.txt"), dry_run=True).count == 1
        works = opened.fetch_openalex(dois=pd.Series(["10.5555/w2", None, "10.5555/absent"]), out="works.jsonl")
    assert (works.imported.added, works.imported.papers) == (1, 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "Give --institution"),
        (("--orcid", "0000-0001-0000-0007"), "has no works"),
        (("--institution", "Eastmere"), "not a ROR id"),
        (("--doi", "10.5555/w1", "--out", "papers.jsonl"), "holds something else"),
        (("--doi", "10.5555/w1", "--out", "works.csv"), "ends in .jsonl"),
    ],
)
def test_a_mistaken_search_says_why_and_writes_nothing(byline, services, arguments, cause):
    services.works = [work(1)]
    before = {path: path.read_bytes() for path in Path().iterdir()}
    code, _, stderr = byline("fetch", "openalex", *arguments)
    assert code == 1 and cause in stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
