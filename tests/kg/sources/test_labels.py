import shutil

import pytest

from kg.core.errors import BylineError
from kg.sources.labels import Label, read_labels


def test_table(saved):
    path = saved("Our labels\nPerson;Paper;Position\nann;p1;2.0\n;p2;1\nann;p1;2\n")
    assert read_labels(path) == [Label("p1", 2, "ann", "")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("paper,position,person\np1,0,ann\n", "line 2: needs a paper and a position from 1"),
        ("paper,position,person\np1,1,ann\np1,1,carl\n", "line 3: p1#1 is someone else"),
        ("paper,position\np1,1\n", "no column named person"),
        ("paper,position,person\n", "no labels"),
        ('{"li_guo": ["a1", "b2"]}', "holds no labels"),
        ('{"li_guo": {"x": ["a1"]}}', "one folder"),
        ('{"c": {"signature_ids": ["7"]}}', "needs signatures.json"),
    ],
)
def test_faults(content, message, saved):
    with pytest.raises(BylineError, match=message):
        read_labels(saved(content))


def test_s2and(samples):
    assert read_labels(samples / "s2and" / "sea_clusters.json") == [Label("1", 3, "c1", "a roe")]


def test_whoiswho_finds_the_named_author(samples):
    warnings = []
    assert read_labels(samples / "aminer" / "authors.json", warnings.append) == [
        Label("a1", 2, "xiaoli_guo/x", "xiaoli_guo"),
        Label("b2", 1, "xiaoli_guo/y", "xiaoli_guo"),
    ]
    assert "left out 1 labels" in warnings[0]


@pytest.mark.parametrize(
    "content",
    [
        '{"xiaoli_guo": [["a1"]]}',
        '{"xiaoli_guo": {"x": ["a1-1"]}}',
        '{"x": {"name": "xiaoli_guo", "pubs": ["a1"]}}',
    ],
)
def test_other_aminer_layouts(content, samples, saved, tmp_path):
    shutil.copy(samples / "aminer" / "pubs.json", tmp_path)
    (label,) = read_labels(saved(content, "labels.json"))
    assert (label.paper, label.position, label.group) == ("a1", 2, "xiaoli_guo")
