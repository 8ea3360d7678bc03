import random
from pathlib import Path

import pytest

from kg.core import queries
from kg.corpus.records import tables_of
from kg.jobs import importing, removal, resolving
from kg.models.scorer import cache
from kg.sources.records import Record, RecordAuthor
from kg.store import institutions, register, spellings
from kg.store.graph import FIT, Graph
from kg.text.institutions import Organisation
from kg.text.institutions.register import Location

NORTHMOOR, HOSPITAL, SYSTEM, UNKNOWN = (f"https://ror.org/0aaaaaa0{number}" for number in range(4))
BOSTON = (Location("Boston", "US", 42.36, -71.06),)
REGISTER = [
    Organisation(NORTHMOOR, "Northmoor University", locations=BOSTON, types=("education",), parents=(SYSTEM,)),
    Organisation(HOSPITAL, "Quenneby Hospital", locations=BOSTON, types=("healthcare",), parents=(NORTHMOOR,)),
    Organisation(SYSTEM, "Korvan Trust", locations=BOSTON),
    Organisation("https://ror.org/0bbbbbb01", "Vassim Survey", locations=BOSTON),
]
NAMES = ["Northmoor University", "Univ Northmoor", "Northmoor University (NMU)", "NMU", "Quenneby Hosp", "Dept Phys"]
PLACES = ["", ", Boston, MA, USA", ", USA", ", Shenyang, China", ", Hamburg, Germany"]


def paper(id, *affiliations, rors=(), **fields):
    return Record("a", id, (RecordAuthor(name="Ann Roe", affiliations=affiliations, rors=rors),), title=id, **fields)


def random_paper(id, chance):
    authors = tuple(
        RecordAuthor(
            name=name,
            affiliations=tuple({chance.choice(NAMES) + chance.choice(PLACES): 0 for _ in range(chance.randrange(3))}),
            rors=(chance.choice([NORTHMOOR, UNKNOWN]),) if chance.random() < 0.1 else (),
        )
        for name in ("Ann Roe", "Carl Poe")
    )
    return Record("a", id, authors, title=id, organisations=("Northmoor University",) * (chance.random() < 0.2))


def add(graph, *records):
    importing.add(graph, [(Path("papers.jsonl"), record) for record in records])


@pytest.fixture
def stored(cypher):
    def read():
        rows = cypher(
            """MATCH (n:Institution|InstitutionSpelling) RETURN properties(n) AS node, COLLECT {
                 MATCH (n)<-[l]-(o) RETURN [type(l), coalesce(o.reference, o.key), l.affiliation] AS link ORDER BY link
               } AS links ORDER BY labels(n), n.key"""
        )
        return [(row["node"], row["links"]) for row in rows]

    return read


@pytest.fixture
def at(cypher):
    query = "MATCH (m:Mention)-[:AT]->(i) RETURN m.reference AS mention, i.key AS key"
    return lambda: sorted((row["mention"], row["key"]) for row in cypher(query))


@pytest.mark.parametrize("seed", range(2))
def test_any_history_gives_what_the_papers_alone_give(empty, stored, at, seed):
    chance, graph, papers = random.Random(seed), empty(), {}
    for step in range(8):
        if step % 3 == 2:
            gone = chance.sample(sorted(papers), 3)
            removal.remove(graph, gone)
            papers = {id: each for id, each in papers.items() if id not in gone}
        else:
            new = [random_paper(f"p{step}-{number}", chance) for number in range(4)]
            add(graph, *new)
            papers |= {each.id: each for each in new}
        tables = tables_of(papers.values())
        expected = zip(tables.mention_ids, tables.institutions, strict=True)
        assert at() == sorted((mention, key) for mention, keys in expected for key in keys)
    grown = stored()
    add(empty(), *reversed(papers.values()))
    assert stored() == grown


def test_a_changed_record_moves_its_mention_and_leaves_nothing_unused(graph, stored, at):
    add(graph, paper("p1", "Northmoor University, Boston, MA"))
    add(graph, paper("p1", "Department of Physics", "Eastmere University, Hamburg, Germany"))
    [(institution, links), _] = stored()
    assert (institution["name"], institution["country"], links) == ("Eastmere University", "DE", [["AT", "p1#1", 1]])
    removal.remove(graph, ["p1"])
    assert stored() == []


def test_an_id_that_only_the_source_gives_has_a_name_while_a_paper_gives_one(graph, stored):
    add(graph, paper("p1", rors=(UNKNOWN,)))
    alone = stored()
    add(graph, paper("p2", "Eastmere University", rors=(UNKNOWN,)))
    assert (stored()[0][0]["name"], len(stored()[0][1])) == ("Eastmere University", 2)
    removal.remove(graph, ["p2"])
    assert stored() == alone and alone[0][0]["name"] == UNKNOWN


def test_new_papers_read_only_themselves_and_those_that_move(graph, at, monkeypatch):
    add(graph, paper("p1", "Northmoor University, Boston, MA"), paper("p2", "Eastmere University"), paper("p3"))
    asked, read = [], Graph.read

    def spy(self, query, /, **params):
        asked.extend(params["ids"] if query == "institutions/affiliations" else ())
        return read(self, query, **params)

    monkeypatch.setattr(Graph, "read", spy)
    add(
        graph,
        paper("p4", "Northmoor Univ, Boston, MA USA"),
        paper("p5", "Eastmere Univ, Hamburg, Germany"),
        paper("p6"),
    )
    assert sorted(asked) == ["p2", "p4", "p5"]
    assert dict(at())["p2#1"] == dict(at())["p5#1"] == "eastmere-univ.de"


def test_the_fit_is_dropped_when_many_papers_go_to_another_id(graph, monkeypatch):
    monkeypatch.setattr(institutions, "MANY_MOVED", 2)
    add(graph, paper("p1", "Eastmere University"), paper("p2", "Eastmere Univ"))
    resolving.run(graph)
    add(graph, paper("p3", "Eastmere University"))
    assert cache.load(graph.cache / FIT)
    add(graph, paper("p4", "Eastmere University", rors=(UNKNOWN,)))
    assert not cache.load(graph.cache / FIT)
    assert resolving.run(graph).mentions and cache.load(graph.cache / FIT)


@pytest.mark.parametrize("query", ["put_spellings", "link", "tidy"])
def test_a_killed_import_is_made_good_by_the_next_change(empty, stored, monkeypatch, query):
    papers = [paper("p1", "Eastmere University"), paper("p2", "Eastmere Univ, Hamburg, Germany")]
    add(empty(), papers[0])
    expected, graph = stored(), empty()
    add(graph, papers[0])
    load = queries.load
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("kg.core.queries.load", lambda name: 1 / 0 if name == f"institutions/{query}" else load(name))
        add(graph, papers[1])
    removal.remove(graph, ["p2"])
    assert stored() == expected


def test_the_longest_names_fit_the_index(graph, at):
    add(graph, paper("p1", "㍿" * 1990 + " Univ", "Univ " + "ﷺ" * 1990, "大" * 1990 + "大学"))
    assert at()


def test_the_register_links_old_and_new_papers_and_brings_their_parents(empty, stored, at, cypher):
    papers = [
        paper("p1", "Quenneby Hosp, Boston, MA USA"),
        paper("p2", "Eastmere University"),
        paper("p3", rors=(HOSPITAL,)),
    ]
    add(graph := empty(), *papers)
    assert register.replace(graph, REGISTER) and not register.replace(graph, REGISTER[::-1])
    institutions.link(graph)
    assert at() == [("p1#1", HOSPITAL[-9:]), ("p2#1", "eastmere-univ"), ("p3#1", HOSPITAL[-9:])]
    chain = cypher("MATCH (a)-[:PART_OF]->(b) RETURN a.name AS part, b.name AS whole ORDER BY part")
    assert [tuple(row.values()) for row in chain] == [
        ("Northmoor University", "Korvan Trust"),
        ("Quenneby Hospital", "Northmoor University"),
    ]
    afterwards = stored()
    register.replace(graph := empty(), REGISTER)
    for each in reversed(papers):
        add(graph, each)
    assert stored() == afterwards
    removal.remove(graph, ["p1", "p3"])
    assert cypher("MATCH (i:Institution) RETURN i.name AS name") == [{"name": "Eastmere University"}]


def test_a_text_leads_to_the_institutions_that_it_would_join(graph):
    places = ["Northmoor Univ, Boston, MA USA", "Northmoor Univ, Shenyang, China", "Eastmere Univ (EMU), Oslo, Norway"]
    add(graph, paper("p1", *places))
    expected = {
        "Dept of Physics, Northmoor University, USA": {"northmoor-univ.us"},
        "Northmoor University": {"northmoor-univ.us", "northmoor-univ.cn"},
        "EMU": {"eastmere-univ.no"},
        "Korvan University": set(),
        "": set(),
    }
    assert spellings.institutions_named(graph, expected) == expected
