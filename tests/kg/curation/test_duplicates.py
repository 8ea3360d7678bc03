"""Joining and parting papers. The resolver is the scripted one, which clusters by name."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from kg.authors.log import Contradiction
from kg.core.errors import BylineError
from kg.curation.entries import Signature
from kg.curation.transfer import parse
from kg.jobs import corrections, importing, removal, transfer
from kg.lookup.duplicates import doubtful_pairs
from kg.lookup.history import history
from kg.sources.records import Record, RecordAuthor

TITLE = "Meltwater drainage beneath a temperate valley glacier"
TEAM = (RecordAuthor(name="Ann Roe"), RecordAuthor(name="Carl Poe"))
MEETING = Record("scopus", "s", TEAM, TITLE, venue="Lecture Notes in Ice", year=2021, doi="10.1/x")
DOUBTFUL = Record("wos", "w", TEAM, TITLE, venue="Glaciers 2020", year=2020)
TRANSLATED = Record("own", "o", TEAM[::-1], "Schmelzwasser unter einem Talgletscher", year=2021)
COPY = replace(MEETING, source="pubmed", id="7")
CITING = Record("own", "c", TEAM[:1], "A later study of something else", references=("w",))


def add(world, *records):
    importing.add(world.graph, [(Path("papers.jsonl"), record) for record in records])
    world.resolve()


def papers(world):
    rows = world.cypher(
        "MATCH (r:Record)-[:OF]->(p) WITH p, r ORDER BY r.id RETURN p.id AS id, collect(r.id) AS records"
    )
    return {row["id"]: " ".join(row["records"]) for row in rows}


def state(world):
    return world.cypher(
        "MATCH (p)<-[:ON]-(m)-[:IS]->(a) RETURN p.id, m.id, m.reference, m.formerIds, a.id, a.paperCount, "
        "[(p)-[:CITES]->(cited) | cited.id] ORDER BY m.id"
    )


def test_a_join_holds_through_imports_and_its_undoing_gives_every_id_back(world):
    add(world, MEETING, DOUBTFUL, TRANSLATED, CITING)
    corrections.rename(world.graph, "w#1", "Anna Roe")
    before = state(world)
    [pair] = doubtful_pairs(world.graph)
    assert (pair.first.record, pair.second.record, pair.differences) == ("scopus:s", "wos:w", ["year", "venue"])
    outcome = corrections.join(world.graph, ["10.1/X", "wos:w", "o"])
    assert [paper.records for paper in outcome.papers] == [["own:o", "scopus:s", "wos:w"]]
    assert len(state(world)) == 3 and doubtful_pairs(world.graph) == []
    add(world, replace(DOUBTFUL, abstract="Dye shows the channels."), replace(TRANSLATED, year=2022))
    assert sorted(papers(world).values()) == ["c", "o s w"]

    corrections.undo(world.graph)
    assert len(state(world)) == len(before)
    world.resolve()
    assert state(world) == before


def test_a_join_waits_for_a_removed_record(world):
    add(world, MEETING, TRANSLATED)
    corrections.join(world.graph, ["s", "o"])
    removal.remove(world.graph, ["papers.jsonl"])
    add(world, TRANSLATED)
    assert history(world.graph)[0].waiting
    add(world, MEETING)
    assert list(papers(world).values()) == ["o s"] and not history(world.graph)[0].waiting


def test_a_part_holds_through_imports_and_can_be_undone(world):
    add(world, MEETING)
    add(world, COPY)
    before = state(world)
    with pytest.raises(BylineError, match="Name the record to part"):
        corrections.part(world.graph, "10.1/x")
    corrections.part(world.graph, "pubmed:7")
    assert papers(world) == {"s": "s", "7": "7"} and len(state(world)) == 4
    assert {row["m.id"] for row in before} == {row["m.id"] for row in state(world) if row["p.id"] == "s"}
    removal.remove(world.graph, ["7"])
    add(world, COPY)
    assert papers(world) == {"s": "s", "7": "7"} and doubtful_pairs(world.graph) == []
    corrections.undo(world.graph)
    assert list(papers(world).values()) == ["7 s"]


def test_a_part_settles_a_doubtful_pair_and_contradicts_a_join(world):
    add(world, MEETING, DOUBTFUL)
    corrections.part(world.graph, "s", "w")
    assert doubtful_pairs(world.graph) == [] and not world.resolve(full=False).mentions
    with pytest.raises(Contradiction, match="correction 1"):
        corrections.join(world.graph, ["s", "w"])
    corrections.join(world.graph, ["s", "w"], Signature(overrule=True))
    assert len(papers(world)) == 1
    with pytest.raises(Contradiction, match="correction 2"):
        corrections.part(world.graph, "w")
    corrections.part(world.graph, "w", signature=Signature(overrule=True))
    assert papers(world) == {"s": "s", "w": "w"}


def test_a_paper_that_was_joined_despite_two_dois_is_listed_until_it_is_settled(world):
    add(world, replace(MEETING, doi="10.1/ice.2021.0041"), replace(COPY, doi="10.1/ice.2021.41"))
    assert [(pair.together, pair.differences) for pair in doubtful_pairs(world.graph)] == [(True, ["doi"])]
    corrections.join(world.graph, ["s", "7"])
    assert doubtful_pairs(world.graph) == []


@pytest.mark.parametrize("papers_first", [True, False])
def test_joins_and_parts_carry_to_another_workspace(new_world, tmp_path, papers_first):
    add(world := new_world(), MEETING, COPY, TRANSLATED)
    corrections.part(world.graph, "7", "s")
    corrections.join(world.graph, ["s", "o"])
    transfer.export(world.graph, tmp_path / "corrections.jsonl")
    other = new_world()
    add(other, *[MEETING, COPY, TRANSLATED] * papers_first)
    applied = transfer.apply(other.graph, parse(tmp_path / "corrections.jsonl"))
    assert (applied.applied, applied.waiting) == (2, 2 * (not papers_first))
    add(other, MEETING, COPY, TRANSLATED)
    assert sorted(papers(other).values()) == ["7", "o s"]
