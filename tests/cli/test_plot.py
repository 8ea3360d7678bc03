import json

import numpy as np
import pytest

from kg.adversarial import picture
from kg.sources import demo


def test_the_method_resolves_the_demo_and_its_namesakes_are_drawn(byline, cypher, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert byline("import", demo.PAPERS).code == 0
    assert "Run `byline resolve` first" in byline("plot", "Wei Wang").stderr
    assert byline("resolve", "--method", "adversarial").code == 0
    assert json.loads(byline("evaluate", demo.LABELS, "--json").stdout)["b3_f1"] > 90

    (tmp_path / "plot-wei-wang.png").write_text("an earlier picture")
    result = json.loads(byline("plot", "Wei Wang", "--json").stdout)
    assert (tmp_path / result["file"]).read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "plot-wei-wang.png").read_text() == "an earlier picture"
    assert result["drawn"] == result["papers"] > result["authors"] > 1

    assert byline("plot", "Wang, Wei", "--out", "wang.SVG").code == 0
    drawing = (tmp_path / "wang.SVG").read_text(encoding="utf-8")
    authors = cypher("MATCH (:Mention {name: 'Wei Wang'})-[:IS]->(a) RETURN DISTINCT a.id AS id")
    assert authors and all(author["id"] in drawing for author in authors)
    assert all(space in drawing for space in ("Content", "Relation", "Discriminator", "Generator"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["Nobody Here"], "No paper has an author named"),
        (["Ana Soto"], "only one paper"),
        (["Ana Soto", "--out", "papers.jsonl"], "ends in .png"),
        (["Ana Soto", "--out", "absent/soto.png"], "does not exist"),
        (["Ana Soto", "--device", "cuda:99"], "no device"),
    ],
)
def test_mistakes_get_one_line_and_no_file(byline, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "papers.jsonl").write_text('{"id": "p1", "title": "Ice", "authors": ["Ana Soto"]}\n')
    byline("import", "papers.jsonl")
    code, stdout, stderr = byline("plot", *arguments)
    assert (code, stdout) == (1, "") and cause in stderr.splitlines()[-1]
    assert [file.name for file in tmp_path.iterdir()] == ["papers.jsonl"]


def test_names_stay_text_and_two_identical_papers_can_be_drawn():
    points = picture.laid_out(np.ones((2, 2), np.float32), 0)
    assert np.isfinite(points).all()
    labels = ["$\\broken{$ 王伟", *map(str, range(11))]
    drawing = picture.drawn("$\\frac$", {"content": points, "relation": points}, np.array([0, 11]), labels, "svg")
    assert "$\\broken{$ 王伟" in drawing.decode() and "2 more" in drawing.decode()
