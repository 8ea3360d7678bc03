"""The default method through the graph: shards, new papers, the cached fit, and jobs that come in between."""

import shutil
from pathlib import Path

import pytest

from kg.jobs import applying, corrections, deciding, importing, resolving
from kg.models.scorer import auto, fitting
from kg.sources import demo, reading
from kg.sources.records import Record, RecordAuthor
from kg.store import neighbourhoods
from kg.store.connection import connect

ASSIGNMENT = "MATCH (m:Mention)-[i:IS]->(a) RETURN m.reference AS mention, a.id AS author, i.confidence AS confidence"
TEAM = tuple(map(RecordAuthor, ("Jörg Müller", "I. Halvorsen", "Philippa Thistlewood")))
LATE = Record("late", "late", TEAM, "Lidar surveys of debris on coastal glaciers", year=2016)


@pytest.fixture
def authors(graph, cypher):
    importing.add(graph, reading.read([demo.PAPERS]))
    return lambda: {row["mention"]: row["author"] for row in cypher(ASSIGNMENT)}


def add_late(graph):
    importing.add(graph, [(Path("late.jsonl"), LATE)])


def counted(monkeypatch, module, name):
    results, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *a, **k: results.append(function(*a, **k)) or results[-1])
    return results


def once_before_writing(monkeypatch, work):
    """Does `work` as another process would, after the first part is written and before the second."""
    apply, parts = applying.Applier._apply, []

    def interrupted(*given, **named):
        parts.append(None)
        if len(parts) == 2:
            with connect() as other:
                work(other)
        apply(*given, **named)

    monkeypatch.setattr(applying.Applier, "_apply", interrupted)
    monkeypatch.setattr(applying, "PART", 80)
    monkeypatch.setattr(auto, "BATCH", 40)
    return parts


def test_shards_give_the_whole_corpus_s_answer(graph, cypher, authors, monkeypatch):
    resolving.run(graph)
    expected = cypher(ASSIGNMENT + " ORDER BY mention")
    cypher("MATCH (a:Author) DETACH DELETE a")
    monkeypatch.setattr(deciding, "ONE_SHARD", 0)
    monkeypatch.setattr(deciding, "SHARD", 40)
    shards = counted(monkeypatch, deciding, "_read_shard")
    resolving.run(graph, full=True)
    assert cypher(ASSIGNMENT + " ORDER BY mention") == expected
    assert len(shards) > 3 and max(shard.corpus.mentions for shard in shards) < len(expected)


def test_a_new_paper_reads_its_neighbourhood_and_moves_nobody(graph, authors, monkeypatch):
    resolving.run(graph)
    before = authors()
    add_late(graph)
    wholes, corpora = counted(monkeypatch, neighbourhoods, "whole"), counted(monkeypatch, deciding, "build")
    assert resolving.run(graph).mentions == 3
    after = authors()
    assert before.items() <= after.items()
    assert (after["late#1"], after["late#2"]) == (before["ice-1#2"], before["ice-1#1"])
    assert after["late#3"] not in before.values()
    assert not wholes and corpora[0].mentions < len(before) / 3


@pytest.mark.parametrize("damage", [shutil.rmtree, lambda cache: next(cache.rglob("*.npy")).write_text("no")])
def test_a_lost_fit_is_made_again(graph, authors, monkeypatch, damage):
    resolving.run(graph)
    before = authors()
    add_late(graph)
    damage(graph.cache)
    fits = counted(monkeypatch, fitting, "fit")
    resolving.run(graph)
    assert len(fits) == 1 and authors().items() > before.items() and authors()["late#1"] == before["ice-1#2"]


def test_a_correction_during_a_run_does_not_wait_for_it_and_stands(graph, authors, monkeypatch):
    resolving.run(graph)
    parts = once_before_writing(monkeypatch, lambda other: corrections.merge(other, ["ice-1#1", "ice-2#1"]))
    assert authors()["ice-1#1"] != authors()["ice-2#1"]
    resolving.run(graph, full=True)
    assert len(parts) > 2 and authors()["ice-1#1"] == authors()["ice-2#1"]


def test_papers_that_come_during_a_run_are_resolved_with_it(graph, authors, monkeypatch):
    once_before_writing(monkeypatch, add_late)
    resolving.run(graph)
    assert authors()["late#1"] == authors()["ice-1#2"]
    assert resolving.run(graph).mentions == 0
