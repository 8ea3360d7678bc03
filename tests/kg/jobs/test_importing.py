from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from kg.core.errors import BylineError
from kg.corpus.building import build
from kg.corpus.records import tables_of
from kg.jobs import importing, removal
from kg.papers.blocking import indexed
from kg.papers.matching import partition
from kg.sources import demo, reading
from kg.sources.records import Record, RecordAuthor
from kg.store import citations, neighbourhoods, paging, writing
from kg.store import papers as stored_papers

TITLE = "Meltwater drainage beneath a temperate valley glacier"
OTHER = "Capacity fade in nickel-rich lithium cathodes"
FULL = Record(
    "scopus",
    "s1",
    (
        RecordAuthor(given="Ann", family="Roe", affiliations=("Nordvik University",)),
        RecordAuthor(given="Carl", family="Poe"),
    ),
    title=TITLE,
    venue="Polar Ice Research",
    year=2020,
    doi="10.1/x",
    keywords=("ice",),
)
BRIEF = Record(
    "pubmed",
    "7",
    (
        RecordAuthor(name="Poe C", orcid="0000-0002-1825-0097"),
        RecordAuthor(name="The Ice Consortium", collective=True),
        RecordAuthor(name="Roe A"),
    ),
    title=TITLE.upper(),
    abstract="Dye shows the channels.",
    year=2020,
    keywords=("water",),
)


def read_tables(graph):
    [tables] = neighbourhoods.whole(graph)
    return tables


def record(id, title=TITLE, authors="Ann Roe; Carl Poe", year=2020, source="a", **fields):
    listed = tuple(RecordAuthor(name=name) for name in authors.split("; "))
    return Record(source, id, listed, title=title, year=year, **fields)


def add(graph, *records, file="papers.jsonl"):
    return importing.add(graph, [(Path(file), record) for record in records])


@pytest.fixture(scope="module")
def look(cypher):
    class Look:
        def mentions(self):
            return {row["name"]: row["id"] for row in cypher("MATCH (m:Mention) RETURN m.name AS name, m.id AS id")}

        def papers(self):
            rows = cypher("MATCH (r:Record)-[:OF]->(p) WITH p, collect(r.key) AS keys RETURN keys")
            return sorted(sorted(row["keys"]) for row in rows)

        def citations(self):
            return {(row["a"], row["b"]) for row in cypher("MATCH (a)-[:CITES]->(b) RETURN a.id AS a, b.id AS b")}

        def everything(self):
            rows = cypher(
                """MATCH (n) WHERE NOT n:Byline AND NOT n:BylineLease
                RETURN labels(n) AS labels, n {.*, revision: 0, blockingKeys: 0, files: 0} AS node,
                       COLLECT {
                           MATCH (n)-[l]->(o) RETURN type(l) + coalesce(o.id, o.key, o.text) AS link ORDER BY link
                       } AS out"""
            )
            return sorted(repr((row["labels"], sorted(row["node"].items()), row["out"])) for row in rows)

        def assert_whole(self):
            faults = cypher(
                """MATCH (n) WHERE (n:Mention AND COUNT { (n)-[:ON]->(:Paper) } <> 1)
                   OR (n:Mention AND n.collective IS NULL AND COUNT { (n)-[:NAMED]->() } <> 1)
                   OR (n:Mention AND NOT EXISTS { (n)-[:ON]->()<-[:OF]-(r) WHERE n.id IN r.mentions })
                   OR (n:Paper AND NOT EXISTS { (n)<-[:OF]-() })
                   OR (n:Record AND size(n.mentions) <> COUNT { (n)-[:OF]->()<-[:ON]-(m) WHERE m.id IN n.mentions })
                   OR (n:Name|Venue|Field|Institution AND NOT EXISTS { (n)--() })
                RETURN n"""
            )
            assert faults == []

    return Look()


@pytest.mark.parametrize("order", [(FULL, BRIEF), (BRIEF, FULL)])
def test_two_databases_give_one_paper_with_the_fullest_of_each_field(graph, cypher, look, order):
    add(graph, order[0])
    before = set(look.mentions().values())
    report = add(graph, order[1])
    assert (report.added, report.matched, report.papers, report.mentions) == (1, 1, 1, 2)
    assert before <= set(look.mentions().values())
    tables = read_tables(graph)
    assert (tables.titles, tables.abstracts) == ([TITLE], [BRIEF.abstract])
    assert cypher("MATCH (p:Paper) RETURN p.doi AS doi") == [{"doi": "10.1/x"}]
    assert sorted(tables.fields[0]) == ["ice", "water"]
    assert sorted(zip(tables.names, tables.affiliations, tables.orcids, strict=True)) == [
        ("Poe, Carl", [], "0000-0002-1825-0097"),
        ("Roe, Ann", ["Nordvik University"], ""),
    ]
    ids = look.mentions()
    [stored] = cypher("MATCH (r:Record {key: 'pubmed:7'}) RETURN r.mentions AS mentions")
    assert stored["mentions"] == [ids["Carl Poe"], ids["The Ice Consortium"], ids["Ann Roe"]]
    look.assert_whole()


def test_mention_ids_do_not_depend_on_which_database_came_first(empty, look):
    found = []
    for order in ((FULL, BRIEF), (BRIEF, FULL)):
        graph = empty()
        for each in order:
            add(graph, each)
        found.append(look.mentions())
    assert found[0] == found[1]


def test_importing_again_changes_nothing(graph, cypher, look):
    records = FULL, BRIEF, replace(FULL, keywords=()), record("1", OTHER)
    add(graph, *records)
    before = look.everything(), cypher("MATCH (b:Byline) RETURN b")
    report = add(graph, *records[::-1])
    assert (report.added, report.updated, report.unchanged) == (0, 0, 4)
    assert (look.everything(), cypher("MATCH (b:Byline) RETURN b")) == before


def test_a_changed_record_keeps_its_mention_ids_by_name(graph, cypher, look):
    add(graph, record("1", authors="Ann Roe; Carl Poe; Di Doe; Eli Moe", venue="Old"))
    before = look.mentions()
    cypher("MATCH (m:Mention) CREATE (m)-[:IS]->(:Author {id: m.name, paperCount: 1})")
    report = add(graph, record("1", authors="Carl Poe; Ann Roe; Di M. Doe; Flo Wu", venue="New"))
    assert (report.added, report.updated) == (0, 1)
    added = look.mentions()["Flo Wu"]
    assert look.mentions() == {
        name: before[name.replace("M. ", "")] for name in ("Carl Poe", "Ann Roe", "Di M. Doe")
    } | {"Flo Wu": added}
    assert added not in before.values()
    stale = cypher(
        "MATCH (a:Author {stale: true}) RETURN a.id AS id, a.paperCount AS papers, a.lost AS lost ORDER BY id"
    )
    assert stale == [
        {"id": "Di Doe", "papers": 1, "lost": None},
        {"id": "Eli Moe", "papers": 0, "lost": [before["Eli Moe"]]},
    ]
    assert cypher("MATCH (v:Venue) RETURN v.name AS name") == [{"name": "New"}]
    look.assert_whole()


def test_a_retitled_papers_mention_ids_are_not_given_out_again(graph, look):
    add(graph, record("1"))
    add(graph, record("1", OTHER))
    assert add(graph, record("2")).mentions == 4
    look.assert_whole()


def test_a_poorer_copy_wipes_nothing(graph):
    poorer = replace(FULL, authors=(RecordAuthor(name="Roe, A."), RecordAuthor(name="Poe, C.")))
    add(graph, FULL, file="scopus.csv")
    for file in ("scopus.ris", "scopus.ris", "scopus.csv"):
        assert add(graph, poorer, file=file).unchanged == 1
    assert sorted(read_tables(graph).names) == ["Poe, Carl", "Roe, Ann"]


@pytest.mark.parametrize("together", [True, False])
def test_an_id_with_another_paper_is_reported_and_overwrites_nothing(graph, together):
    first, second = record("1"), record("1", OTHER, "Di Doe")
    if not together:
        add(graph, first)
    [problem] = add(graph, *[first] * together, second).problems
    assert "id 1" in str(problem) and TITLE in problem.cause and problem.code == "id_clash"
    assert read_tables(graph).titles == [TITLE]
    add(graph, replace(second, source="b"))
    assert sorted(read_tables(graph).paper_ids) == ["1", "b:1"]


def test_a_record_that_shows_two_papers_to_be_one_leaves_the_lost_ids_with_their_heirs(graph, cypher, look):
    add(graph, record("1", doi="10.1/x"), record("2", TITLE + " in Norway", ids={"pmid": "7"}))
    before = {row["id"] for row in cypher("MATCH (m:Mention) RETURN m.id AS id")}
    assert add(graph, record("3", doi="10.1/x", ids={"pmid": "7"})).papers == 1
    after = cypher("MATCH (m:Mention) RETURN m.formerIds + m.id AS ids")
    assert len(after) == 2 and {each for row in after for each in row["ids"]} == before
    look.assert_whole()


def test_citations_link_whichever_comes_first(graph, look):
    add(graph, record("citing", OTHER, references=("7", "10.1/later", "citing", "Roe 1999")))
    add(graph, FULL, record("later", "Silicon anodes that survive", doi="10.1/later", references=("citing",)))
    assert look.citations() == {("citing", "later"), ("later", "citing")}
    add(graph, BRIEF)
    assert look.citations() == {("citing", "later"), ("later", "citing"), ("citing", "s1")}
    tables = read_tables(graph)
    at = tables.paper_ids.index("citing")
    cited = [tables.sort_keys[tables.paper_ids.index(paper)] for paper in ("later", "s1")]
    assert sorted(tables.references[at]) == sorted([*cited, "citing", "Roe 1999"])
    add(graph, record("later", "Silicon anodes that survive", doi="10.1/corrected", references=("Poe 1998",)))
    assert look.citations() == {("citing", "s1")}


def test_references_with_a_doi_link_in_every_databases_wording(graph, look, tmp_path):
    (tmp_path / "wos.txt").write_text(
        "PT J\nAU Doe, D\nTI Ice again\nCR Roe A, 2020, POLAR ICE RES, V1, P2, DOI [10.1/X, DOI 10.1/x]\nUT WOS:1\nER\n"
    )
    (tmp_path / "scopus.csv").write_text(
        "Authors,Title,Year,Source title,References,EID\n"
        'Moe E.,More ice,2021,Ice,"Roe A., Meltwater, Polar Ice Res., https://doi.org/10.1/X, (2020)",2-s2.0-1\n'
    )
    add(graph, FULL, record("own", OTHER, references=("Roe, A. (2020). Meltwater. doi:10.1/x.",)))
    importing.add(graph, reading.read([tmp_path]))
    assert look.citations() == {("WOS:1", "s1"), ("2-s2.0-1", "s1"), ("own", "s1")}


@pytest.mark.parametrize(("module", "step"), [(writing, "create"), (writing, "rewrite"), (citations, "link")])
def test_an_interrupted_import_leaves_the_graph_whole_and_the_next_finishes_it(empty, look, monkeypatch, module, step):
    monkeypatch.setattr(importing, "BATCH", 500)
    importing.add(empty(), reading.read([demo.PAPERS]))
    expected = look.papers(), look.citations(), look.mentions().keys()
    graph, real, calls = empty(), getattr(module, step), []

    def failing(*arguments):
        calls.append(1)
        if step != "create" or len(calls) == 2:
            raise BylineError("cut off")
        real(*arguments)

    with monkeypatch.context() as patch, pytest.raises(BylineError, match="cut off"):
        patch.setattr(module, step, failing)
        importing.add(graph, reading.read([demo.PAPERS]))
    assert look.papers()
    look.assert_whole()
    importing.add(graph, reading.read([demo.PAPERS]))
    assert (look.papers(), look.citations(), look.mentions().keys()) == expected


TANGLED = st.lists(
    st.builds(
        record,
        id=st.sampled_from("1234"),
        source=st.sampled_from("ab"),
        title=st.sampled_from([TITLE, TITLE + " again", OTHER, "Editorial", ""]),
        authors=st.sampled_from(["Ann Roe", "Ann Roe; Carl Poe", "Poe C; Roe A", "Ann Roe; Di Doe", "Roe A; Roe A"]),
        year=st.sampled_from([2020, 2020, 2021, None]),
        doi=st.sampled_from(["", "10.1/x", "10.1/y"]),
        abstract=st.sampled_from(["", "Short.", "A longer one."]),
    ),
    min_size=3,
    max_size=6,
    unique_by=lambda each: (each.source, each.id),
)


def grouping(records):
    return sorted([profile.key for profile in group] for group in partition(map(indexed, records)))


@settings(max_examples=6, derandomize=True, deadline=None, database=None)
@given(records=TANGLED, changed=TANGLED)
def test_papers_depend_only_on_the_records_that_the_graph_now_has(empty, look, records, changed):
    graph = empty()
    for each in records:
        add(graph, each)
    assert look.papers() == grouping(records)
    for each in changed:
        add(graph, each)
    stored = [
        each.record for paper in stored_papers.load(graph, read_tables(graph).paper_ids) for each in paper.records
    ]
    assert {(each.source, each.id) for each in stored} == {(each.source, each.id) for each in records + changed}
    assert look.papers() == grouping(stored)
    look.assert_whole()


@settings(max_examples=6, derandomize=True, deadline=None, database=None)
@given(records=TANGLED)
def test_one_import_gives_the_same_graph_in_any_order(empty, look, records):
    records = [replace(each, id=each.source + each.id) for each in records]
    add(empty(), *records)
    expected = look.everything()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(importing, "WAITING", 2)
        patch.setattr(importing, "PART", 1)
        patch.setattr(stored_papers, "BATCH", 1)
        add(empty(), *records[::-1])
    assert look.everything() == expected


def test_a_small_import_reads_only_the_papers_that_it_could_match(graph, look, monkeypatch):
    importing.add(graph, reading.read([demo.PAPERS]))
    add(graph, record("1", source="a"), record("1", OTHER, source="b"))
    indexes, start = [], stored_papers.start_index
    monkeypatch.setattr(stored_papers, "start_index", lambda *given: indexes.append(start(*given)) or indexes[-1])
    report = add(graph, record("7", source="c"), record("1", "Tides of the inner fjords of Svalbard", source="d"))
    assert (report.added, report.matched) == (2, 1)
    assert indexes[0].papers == {"1", "ice-3", "d:1"}  # the demo has that title too
    look.assert_whole()


def test_looking_papers_up_gives_the_graph_that_reading_them_all_gives(empty, look, monkeypatch):
    titles = [TITLE, OTHER, "Tides of the inner fjords of Svalbard", "Moss on the roofs of old northern churches"]
    records = [record(str(n % 3), titles[n * 5 % 4], source="abcd"[n // 3], year=2020 + n // 8 * 3) for n in range(12)]
    graphs = []
    # The second turns to reading them all in the middle of an import.
    for lookups in (10_000, 8, 0):
        graph = empty()
        monkeypatch.setattr(stored_papers, "LOOKUPS", lookups)
        monkeypatch.setattr(importing, "PART", 1)
        for start in range(0, 12, 4):
            add(graph, *records[start : start + 4])
        graphs.append(look.everything())
    assert graphs[0] == graphs[1] == graphs[2]


def test_the_models_see_one_corpus_after_any_history_of_imports(empty, look):
    """Papers of one title get other mention ids when they come one by one, and the models follow the papers' order."""
    records = [record(str(n), [TITLE, OTHER][n % 2], year=2000 + 3 * n) for n in range(8)]
    found, ids = [], []
    for parts in ([records], [[each] for each in reversed(records)]):
        graph = empty()
        for part in parts:
            add(graph, *part)
        corpus = build(neighbourhoods.whole(graph))
        found.append(corpus.paper_ids)
        ids.append(set(corpus.mention_ids))
    assert ids[0] != ids[1] and found[0] == found[1]


def test_a_paper_with_5000_authors_is_matched_between_databases(graph, look):
    families = [f"Fam{''.join(chr(97 + int(digit)) for digit in str(n % 500))}son" for n in range(5000)]
    full = record("1", authors="; ".join(f"{family}, {chr(65 + n // 500)}ana" for n, family in enumerate(families)))
    brief = record("2", authors="; ".join(f"{family}, {chr(65 + n // 500)}." for n, family in enumerate(families) if n))
    report = add(graph, full, brief)
    assert (report.papers, report.mentions) == (1, 5000)
    assert all(name.endswith("ana") for name in look.mentions())


def test_titles_that_only_end_alike_are_compared_only_between_sources(graph, monkeypatch):
    loaded, load = set(), stored_papers.load
    monkeypatch.setattr(stored_papers, "load", lambda graph, ids: loaded.update(ids) or load(graph, ids))
    first, second = (replace(FULL, id=start, doi="", title=f"{start} {TITLE}") for start in ("Seasonal", "Modelling"))
    assert add(graph, first, second).papers == 2 and not loaded
    assert add(graph, replace(first, source="wos", title=f"Sesonal {TITLE}")).papers == 2 and "Seasonal" in loaded


def test_a_page_of_papers_is_short_where_teams_are_large(graph, cypher, monkeypatch):
    monkeypatch.setattr(paging, "MENTIONS", 5)
    team = tuple(RecordAuthor(f"{letter}. Roe", affiliations=("Nordvik University",)) for letter in "ABCDEF")
    add(graph, *(Record("a", id, team[:size], f"On {id}") for id, size in zip("pqrst", (6, 2, 1, 6, 1), strict=True)))
    assert list(paging.of_papers(graph, [*"pqrst", "absent"])) == [["p"], ["q", "r", "s"], ["t", "absent"]]
    assert cypher("MATCH ()-[at:AT]->() RETURN count(at) AS links") == [{"links": 16}]


def test_pages_give_the_corpus_that_the_records_describe(graph, monkeypatch):
    monkeypatch.setattr(paging, "PAGE", 7)
    records = [each for _, each in reading.read([demo.PAPERS]) if each.doi]
    add(graph, *records)

    def described(tables):
        built = build(tables)
        return sorted(
            (
                built.paper_ids[paper],
                int(built.position[mention]),
                built.written_names[built.written[mention]],
                built.venues[built.venue[paper]],
                sorted(built.fields[each] for each in built.paper_fields.row(paper)),
                sorted(built.paper_ids[each] for each in built.paper_references.row(paper)),
                [built.institutions[each] for each in built.mention_institutions.row(mention)],
            )
            for mention, paper in enumerate(built.paper)
        )

    assert described(read_tables(graph)) == described(tables_of(records))


def test_removing_a_file_leaves_what_the_others_alone_would_give(empty, look):
    graph = empty()
    add(graph, FULL, file="scopus.csv")
    expected = look.everything()
    add(graph, BRIEF, FULL, record("1", OTHER, "Di Doe", venue="Cells"), file="mixed.jsonl")
    everything = look.everything()
    report = removal.remove(graph, ["mixed.jsonl"], dry_run=True)
    assert look.everything() == everything
    assert (
        removal.remove(graph, ["mixed.jsonl"])
        == report
        == removal.Removed(2, 1, {str(Path("scopus.csv").resolve()): 1})
    )
    assert look.everything() == expected


@pytest.mark.parametrize("target", ["s1", "7", "pubmed:7", "https://doi.org/10.1/X"])
def test_removing_a_paper_takes_all_its_records_and_leaves_no_orphans(graph, look, target):
    add(graph, FULL, BRIEF)
    assert removal.remove(graph, [target]) == removal.Removed(2, 1)
    assert look.everything() == []


@pytest.mark.parametrize(("target", "message"), [("nothing", "no imported file"), ("", "no imported"), ("1", "fits 2")])
def test_nothing_is_removed_unless_every_target_is_clear(graph, look, target, message):
    add(graph, record("1"), record("1", OTHER, source="b"))
    with pytest.raises(BylineError, match=message):
        removal.remove(graph, ["a:1", target])
    assert len(look.papers()) == 2


def test_one_search_in_scopus_and_pubmed_counts_common_papers_once(graph, cypher, shared):
    files = [shared / "data/exports/ris" / name for name in ("scopus_255.ris", "pubmed_176.ris")]
    dois = [{each.doi for _, each in reading.read([file]) if isinstance(each, Record)} - {""} for file in files]
    report = importing.add(graph, reading.read(files))
    assert report.added + sum(notice.count for notice in report.notices) == 255 + 176
    assert report.matched >= len(dois[0] & dois[1]) > 100
    assert sorted(cypher("MATCH (p:Paper) RETURN collect(p.doi) AS dois")[0]["dois"]) == sorted(dois[0] | dois[1])
