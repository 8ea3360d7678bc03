import json
import random
import runpy

import pytest

from kg.models.scorer import model
from kg.sources import demo


def test_evaluate_scores_the_stored_authors(byline, tmp_path):
    byline("import", demo.PAPERS)
    assert "Run `byline resolve` first" in byline("evaluate", demo.LABELS).stderr
    byline("resolve")
    assert json.loads(byline("evaluate", demo.LABELS, "--json").stdout)["b3_f1"] > 95

    labels = tmp_path / "labels.csv"
    labels.write_text("Paper;Position;Person\nice-1;1;a\nice-1;2;a\nabsent;1;a\n")
    code, stdout, stderr = byline("evaluate", labels, "--json")
    found = json.loads(stdout)
    assert (code, found["b3_p"], found["b3_r"], found["missing"]) == (0, 100, 50, 1)
    assert "Left out 1 " in stderr


def test_evaluate_agrees_with_the_independent_scorer_on_the_export(byline, shared, tmp_path):
    folder, export = shared / "data" / "citeseer", tmp_path / "authors.csv"
    assert byline("run", folder / "papers.jsonl.gz", "--out", export).code == 0
    expected = runpy.run_path(str(shared / "score.py"))["score_files"](folder / "labels.csv", export)
    found = json.loads(byline("evaluate", folder / "labels.csv", "--json").stdout)
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=0.011)


def test_orcids_are_hidden_while_they_are_scored_against_and_nothing_changes(byline, cypher, tmp_path):
    papers = [
        {"title": title, "authors": [{"name": name, "orcid": "0000-0000-1111-2222"}, "Tobiah Quennell"]}
        for title, name in [("Kelp after storms", "Ida Moss"), ("Urchin barrens", "Ida Fenwick")]
    ]
    (tmp_path / "papers.jsonl").write_text("\n".join(map(json.dumps, papers)))
    byline("run", tmp_path / "papers.jsonl")
    assert json.loads(byline("evaluate", "--orcid", "--json").stdout)["b3_r"] == 50
    assert cypher("MATCH (a:Author) RETURN a.paperCount AS papers") == [{"papers": 2}] * 2


def test_evaluate_needs_one_thing_to_score_against(command):
    assert "either a labels file, --orcid or --source-ids" in command("evaluate").stderr


def labelled_set(folder, papers):
    chance = random.Random(0)
    records, labels = [], ["paper,position,person,group"]
    for number in range(papers):
        name, person = chance.choice(["Li Chen", "Wei Wang", "Jun Liu"]), chance.randrange(5)
        team = [
            f"Ann {name[-3:].title()}{'bdgkt'[person]}{ending}" for ending in chance.sample(["ova", "sen", "ini"], 2)
        ]
        records.append(json.dumps({"id": f"p{number}", "title": f"Study {number}", "authors": [name, *team]}))
        labels.append(f"p{number},1,{name} {person},{name}")
    folder.mkdir()
    (folder / "papers.jsonl").write_text("\n".join(records))
    (folder / "labels.csv").write_text("\n".join(labels))
    return folder


def test_training_repeats_and_its_model_is_used(command, tmp_path, monkeypatch):
    folder = labelled_set(tmp_path / "set", 300)
    for name in ("one.npz", "two.npz"):
        assert command("train", folder, "--out", tmp_path / name).code == 0
    shipped = model.load()
    trained = []
    for name in ("one.npz", "two.npz"):
        monkeypatch.setenv("BYLINE_MODEL", str(tmp_path / name))
        trained.append(model.load().clusters.value.tolist())
    assert trained[0] == trained[1] != shipped.clusters.value.tolist()


def test_too_few_labels_are_refused(command, tmp_path):
    code, _, stderr = command("train", labelled_set(tmp_path / "set", 6), "--out", tmp_path / "model.npz")
    assert (code, "too little to learn from" in stderr, (tmp_path / "model.npz").exists()) == (1, True, False)
