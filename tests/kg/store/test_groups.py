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
    ("Kelp canopy loss", "Ada Bo", "seaweed"),
    ("Kelp canopy growth", "Ada Bo Cy", "seaweed"),
    ("Urchins in the kelp canopy", "Ada Bo", "seaweed"),
    ("Fibre lasers", "Di Ed Cy", "optics"),
    ("Pulsed lasers", "Di Ed", "optics"),
    ("Cheap lasers", "Di Ed", "optics"),
    ("Green lasers", "Di Ed", "optics"),
    ("Solitude", "Cy", "seaweed"),
]
CORPUS = corpus_of(
    Record("test", f"p{number}", tuple(map(RecordAuthor, team.split())), title, keywords=(keyword,))
    for number, (title, team, keyword) in enumerate(PAPERS)
)
AUTHORS = [CORPUS.written_names[written] for written in CORPUS.written]
WITHOUT_ED = [author.replace("Ed", "") for author in AUTHORS]
TOPICS = np.array([PAPERS[int(id[1:])][2] == "optics" for id in CORPUS.paper_ids], np.int32)
FITTED = Groups(CORPUS.keys["works"][CORPUS.work], TOPICS[:, None], TOPICS)


@pytest.fixture
def filled(graph, cypher):
    cypher("UNWIND $ids AS id CREATE (:Author {id: id, name: 'Dr ' + id, paperCount: 1})", ids=list(set(AUTHORS)))
    store.write(graph, *summarise(CORPUS, FITTED, AUTHORS))
    return graph


def outline(groups):
    return [
        (
            g["papers"],
            [(m["id"], m["papers"]) for m in g["members"]],
            [(sorted(t["words"][:2]), t["share"]) for t in g["topics"]],
        )
        for g in groups
    ]


KELP = (3, [("Ada", 3), ("Bo", 3)], [(["kelp canopy", "seaweed"], 1.0)])
LASERS = (4, [("Di", 4), ("Ed", 4)], [(["lasers", "optics"], 1.0)])


def test_only_groups_that_say_something_are_stored(filled, cypher):
    found = largest(filled)
    assert outline(found) == [LASERS, KELP]
    assert found[1]["name"].startswith("kelp canopy, seaweed")
    assert cypher("MATCH (t:Topic) RETURN count(t) AS n") == [{"n": 2}]


def test_a_new_fit_replaces_only_what_differs(filled, cypher):
    cypher("MATCH (g:Group) SET g.untouched = true")
    store.write(filled, *summarise(CORPUS, FITTED, WITHOUT_ED))
    assert outline(largest(filled)) == [KELP]
    assert cypher("MATCH (g:Group) RETURN g.untouched AS untouched") == [{"untouched": True}]
    assert cypher("MATCH (t:Topic) RETURN count(t) AS n") == [{"n": 1}]


def test_lost_members_come_back_even_in_small_batches(filled, cypher, monkeypatch):
    monkeypatch.setattr(store, "BATCH", 1)
    cypher("MATCH (a:Author WHERE a.id IN ['Bo', 'Di'])-[member:MEMBER_OF]->() DELETE member")
    store.write(filled, *summarise(CORPUS, FITTED, AUTHORS))
    assert outline(largest(filled)) == [LASERS, KELP]


def test_a_failed_write_leaves_the_earlier_groups(filled, monkeypatch):
    run = store.Transaction.run

    def failing(tx, query, **params):
        if query == "groups/create":
            raise KeyboardInterrupt
        return run(tx, query, **params)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(store.Transaction, "run", failing)
        store.write(filled, *summarise(CORPUS, FITTED, WITHOUT_ED))
    assert outline(largest(filled)) == [LASERS, KELP]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], [LASERS, KELP]),
        (["--limit", 1], [LASERS]),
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


def test_the_command_prints_text_as_text(filled, cypher, byline):
    cypher("MATCH (t:Topic) SET t.name = $name", name="optics, [red]\x1b")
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
