"""A graph that Byline 0.1.0 made, kept as text in `format_1/`. Never make it again with a later version.

The three files of papers were run, with a staff list. Then came a split, a merge, a confirmation, an undone correction,
a name hidden and then mended by a plain rename, a hidden name with a control character, and a confirmed paper that was
removed. `graph.jsonl` has each node and then each relationship, which names its ends by their lines.
"""

import csv
import json
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

from kg.core import queries
from kg.jobs import importing
from kg.sources import reading
from kg.store import migration, schema
from kg.store.connection import connect
from kg.store.lease import Lease

FOLDER = Path(__file__).parent / "format_1"
PAPERS = [FOLDER / name for name in ("papers.jsonl", "publisher.jsonl", "openalex.json")]
LINES = [json.loads(line) for line in (FOLDER / "graph.jsonl").read_text("utf-8").splitlines()]
HIDDEN = {"A9f800ce4f556": "Thea Marsh", "A900ffb6ba4bb": "Jo Oakhurst"}


class Death(BaseException):
    pass


@pytest.fixture
def old(graph, cypher):
    """Puts the old graph in place of the run's."""

    def values(properties):
        return {key: bytes.fromhex(v["hex"]) if isinstance(v, dict) else v for key, v in properties.items()}

    def load():
        cypher("MATCH (n) DETACH DELETE n")
        cypher(
            "UNWIND $nodes AS node CREATE (n:$(node[0])) SET n = node[1] WITH collect(n) AS made "
            "UNWIND $links AS link WITH link, made[link[2]] AS a, made[link[3]] AS b "
            "CREATE (a)-[r:$(link[0])]->(b) SET r = link[1]",
            nodes=[[line[0], values(line[1])] for line in LINES if len(line) == 2],
            links=[[line[0], values(line[1]), *line[2:]] for line in LINES if len(line) == 4],
        )

    load()
    return load


def everything(cypher, labels="!BylineLease"):
    rows = cypher(
        f"""MATCH (n:{labels}) RETURN labels(n) AS labels, properties(n) AS node, COLLECT {{
            MATCH (n)-[r]->(o) RETURN [type(r), coalesce(o.id, o.key, o.text), properties(r)] AS l ORDER BY l[0..2]
        }} AS links"""
    )
    return sorted(json.dumps(row, sort_keys=True, default=repr) for row in rows)


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_reading_command_opens_it_whole(old, command, cypher, tmp_path):
    lasting = "Correction|StaffMember|RetiredAuthor|Group|Topic"
    before = everything(cypher, lasting)
    code, stdout, stderr = command("authors", "Thea Marsh")
    assert code == 0 and "A9f800ce4f556" in stdout and "Migrating" in stderr and "not resolved" not in stderr
    assert everything(cypher, lasting) == before
    for label in ("Paper", "Mention", "Author"):
        ids = cypher(f"MATCH (n:{label}) RETURN collect(n.id) AS ids")[0]["ids"]
        assert sorted(ids) == sorted(line[1]["id"] for line in LINES if line[0] == label)

    assert "Migrating" not in command("export", tmp_path / "now.csv").stderr
    expected = rows(FOLDER / "assignment.csv")
    for row in expected:
        if row["author_id"] in HIDDEN:
            row["name"] = row["author_name"] = HIDDEN[row["author_id"]]
    assert rows(tmp_path / "now.csv") == expected
    assert "Nothing is new" in command("resolve").stdout
    assert [entry["number"] for entry in json.loads(command("history", "--json").stdout) if entry.get("waiting")] == [8]
    assert "Adff814cedf3e is retired" in command("show", "Adff814cedf3e").stderr
    assert "Adff814cedf3e  Dorothea Lindqvist" in command("undo", 2).stdout


def test_what_is_derived_is_what_an_import_derives_today(old, empty, cypher):
    def derived():
        found = cypher(
            """MATCH (m:Mention)-[:ON]->(p) RETURN m.reference AS reference, m.position AS position,
            coalesce(m.publishedName, m.name) AS name, p.sortKey AS key, p.references AS references, COLLECT {
              MATCH (n)-[r:NAMED|AT|PUBLISHED_IN|ABOUT|CITES]->(o) WHERE n IN [m, p]
              RETURN [type(r), coalesce(o.key, o.text, o.id), o.name, o.folded, r.references] AS link ORDER BY link
            } AS links ORDER BY reference"""
        )
        return [row for row in found if not row["reference"].startswith("gone")]

    cypher("MATCH (n:Institution|Name) SET n.name = 'zzz', n.folded = 'out of date'")
    cypher("MATCH (a:Author {name: 'Sam Ek'}) SET a.name = 'EK SAM'")
    with connect(create=False):
        migrated = derived()
    assert cypher("MATCH (a:Author) WHERE a.name ENDS WITH 'Ek' RETURN a.name AS name") == [{"name": "Sam Ek"}]
    assert cypher("MATCH (:Paper {id: 'moth-1'})-[:CITES]->(p) RETURN p.id AS id") == [{"id": "ice-0"}]
    importing.add(empty(), reading.read(PAPERS))
    assert migrated == derived()


def test_it_may_be_killed_after_any_commit(old, cypher, monkeypatch):
    with connect(create=False):
        expected = everything(cypher)
    monkeypatch.setattr(migration, "BATCH", 60)
    check = Lease.check
    for allowed in count():
        old()
        commits = count()

        def die(lease, tx, commits=commits, allowed=allowed):
            if next(commits) >= allowed + 2:  # the first two make the indexes
                raise Death
            check(lease, tx)

        with monkeypatch.context() as patch:
            patch.setattr(Lease, "check", die)
            try:
                with connect(create=False):
                    break
            except Death:
                pass
        with connect(create=False):
            assert everything(cypher) == expected
    assert allowed >= 10


def test_it_opens_on_a_server_of_your_own_and_gets_the_new_indexes(old, graph, cypher, monkeypatch, tmp_path):
    cypher("DROP INDEX byline_record_doi")
    for name, value in (("NEO4J_URI", graph.address.uri), ("NEO4J_PASSWORD", graph.address.password)):
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("BYLINE_CACHE", str(tmp_path))
    fit = tmp_path / "graphs" / cypher("MATCH (b:Byline) RETURN b.id AS id")[0]["id"] / "auto-1.npz"
    fit.parent.mkdir(parents=True)
    fit.touch()
    with connect(create=False, timeout=30) as own:
        [found] = own.read("graph/identify")
        assert (found["format"], found["schema"]) == (schema.FORMAT, queries.names("schema"))
        assert not list(own.cache.iterdir()) and not fit.exists()
    assert cypher("SHOW INDEXES YIELD name WHERE name = 'byline_record_doi'")


def test_a_backup_keeps_the_old_format_and_a_restore_migrates_it(old, graph, command, cypher, tmp_path):
    if not graph.workspace:
        pytest.skip("this needs the local server")
    assert json.loads(command("db", "backup", tmp_path / "old.zip", "--json").stdout)["totals"]["format"] == 1
    assert command("db", "restore", tmp_path / "old.zip", "--replace").code == 0
    assert cypher("MATCH (b:Byline) RETURN b.format AS format, COUNT { (:Correction) } AS corrections") == [
        {"format": schema.FORMAT, "corrections": 8}
    ]


def test_orcids_that_openalex_may_have_guessed_are_no_labels_and_go_with_the_next_import(old, command, cypher):
    assert json.loads(command("evaluate", "--orcid", "--json").stdout)["people"] == 1
    assert "Li Chen" in command("authors", "0000-0001-0000-0025").stdout
    records = [record for _, record in reading.read([FOLDER / "openalex.json"])]
    with connect() as graph:
        importing.add(graph, [(Path("again.json"), without_orcids(record)) for record in records])
    assert cypher("MATCH (m:Mention {name: 'Li Chen'}) RETURN m.orcid AS orcid") == [{"orcid": None}] * 2


def test_its_records_gain_their_counts_and_types_when_their_file_comes_again(old, command, tmp_path):
    def total():
        [row] = json.loads(command("figures", "total", "--json").stdout)
        return row["papers"], row["citations"]

    papers, citations = total()
    first, second = map(json.loads, PAPERS[0].read_text("utf-8").splitlines()[:2])
    lines = (first | {"cited_by": 5}, second | {"cited_by": 9, "type": "erratum"})
    (again := tmp_path / PAPERS[0].name).write_text("\n".join(map(json.dumps, lines)))
    assert json.loads(command("import", again, "--json").stdout)["updated"] == 2
    assert citations is None and total() == (papers - 1, 5)


def without_orcids(record):
    return replace(record, authors=tuple(replace(author, orcid="") for author in record.authors))


def test_an_old_file_of_corrections_applies(byline):
    assert byline("run", *PAPERS).code == 0
    byline("apply", FOLDER / "corrections.jsonl")
    assert json.loads(byline("show", "ice-0#3", "--json").stdout)["variants"] == ["Jo Oakhurst"]
    assert json.loads(byline("show", "moth-1#2", "--json").stdout)["paper_count"] == 2
