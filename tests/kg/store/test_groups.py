import json
import subprocess
import sys

import numpy as np
import pytest

from kg.corpus.records import corpus_of
from kg.corpus.resolution import Groups
from kg.lookup.groups import largest
from kg.sources.records import Record, RecordAuthor
from kg.store import groups as store
from kg.topics.summary import summarise

PAPERS = [
    ("Kelp canopy loss", "Ada Bo"),
    ("Kelp canopy growth", "Ada Bo Cy"),
    ("Kelp and urchins", "Ada Bo"),
    ("Fibre lasers", "Di Ed Ada"),
    ("Pulsed lasers", "Di Ed"),
    ("Solitude", "Cy Ed"),
]
CORPUS = corpus_of(
    Record("test", f"p{number}", tuple(map(RecordAuthor, team.split())), title)
    for number, (title, team) in enumerate(PAPERS)
)
AUTHORS = [CORPUS.written_names[written] for written in CORPUS.written]


def fitted(group):
    topics, shares = np.array([[0, 1], [1, -1], [2, -1]]), np.array([[0.9, 0.1], [1, 0], [1, 0]])
    words = np.array([["seaweed", "reef"], ["optics", "[red]\x1b"], ["quiet", ""]])
    return Groups(CORPUS.keys["works"][CORPUS.work], np.array([group]).T, np.array(group), topics, shares, words)


TWO_LABS, ONE_LAB = fitted([0, 0, 0, 1, 1, 2]), fitted([0, 0, 0, 1, 2, 2])


@pytest.fixture
def filled(graph, cypher):
    cypher("UNWIND $ids AS id CREATE (:Author {id: id, name: 'Dr ' + id, paperCount: 1})", ids=list(set(AUTHORS)))
    store.write(graph, *summarise(CORPUS, TWO_LABS, AUTHORS))
    return graph


def outline(groups):
    return [
        (
            g["papers"],
            [(m["id"], m["papers"]) for m in g["members"]],
            [(t["words"][0], t["share"]) for t in g["topics"]],
        )
        for g in groups
    ]


KELP = (3, [("Ada", 3), ("Bo", 3)], [("seaweed", 0.9)])
LASERS = (2, [("Di", 2), ("Ed", 2)], [("optics", 1.0)])


def test_only_groups_that_say_something_are_stored(filled, cypher):
    found = largest(filled)
    assert outline(found) == [KELP, LASERS]
    assert found[0]["name"].startswith("kelp, canopy")
    assert cypher("MATCH (t:Topic) RETURN count(t) AS n") == [{"n": 2}]


def test_a_new_fit_replaces_only_what_differs(filled, cypher):
    cypher("MATCH (g:Group) SET g.untouched = true")
    store.write(filled, *summarise(CORPUS, ONE_LAB, AUTHORS))
    assert outline(largest(filled)) == [KELP]
    assert cypher("MATCH (g:Group) RETURN g.untouched AS untouched") == [{"untouched": True}]
    assert cypher("MATCH (t:Topic) RETURN t.name AS name") == [{"name": "seaweed, reef"}]


def test_lost_members_come_back_even_in_small_batches(filled, cypher, monkeypatch):
    monkeypatch.setattr(store, "BATCH", 1)
    cypher("MATCH (a:Author WHERE a.id IN ['Bo', 'Di'])-[member:MEMBER_OF]->() DELETE member")
    store.write(filled, *summarise(CORPUS, TWO_LABS, AUTHORS))
    assert outline(largest(filled)) == [KELP, LASERS]


def test_a_failed_write_leaves_the_earlier_groups(filled, monkeypatch):
    run = store.Transaction.run

    def failing(tx, query, **params):
        if query == "groups/create":
            raise KeyboardInterrupt
        return run(tx, query, **params)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(store.Transaction, "run", failing)
        store.write(filled, *summarise(CORPUS, ONE_LAB, AUTHORS))
    assert outline(largest(filled)) == [KELP, LASERS]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], [KELP, LASERS]),
        (["--limit", 1], [KELP]),
        (["--about", "LASER"], [LASERS]),
        (["--about", "seaweed kelp"], [KELP]),
        (["--about", "') RETURN 1 //"], []),
        (["--author", "Ed"], [LASERS]),
        (["--author", "Former"], [KELP]),
        (["--author", "Cy"], []),
    ],
)
def test_the_command_finds_groups(filled, cypher, byline, options, expected):
    cypher("MATCH (a:Author {id: 'Bo'}) CREATE (:RetiredAuthor {id: 'Former', mentions: []})-[:BECAME]->(a)")
    code, stdout, _ = byline("groups", "--json", *options)
    assert (code, outline(json.loads(stdout))) == (0, expected)


def test_the_command_prints_text_as_text(filled, byline):
    stdout = byline("groups").stdout
    assert "Members: Dr Ada (3), Dr Bo (3)" in stdout
    assert "100%  optics, [red]\ufffd" in stdout


def test_the_command_says_what_to_do(graph, byline):
    assert "byline resolve" in byline("groups").stderr
    code, _, stderr = byline("groups", "--author", "nobody")
    assert code == 1
    assert "byline authors" in stderr


def test_reading_groups_imports_no_models():
    code = "import sys, cli.commands.groups, kg.store.groups; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
