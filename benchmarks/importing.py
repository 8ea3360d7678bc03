"""Import, import again and export, beside the bare driver: `python -m benchmarks.importing [FILE]`.

There are two baselines, each on a new server and from rows that are ready in memory. One writes the same graph as
Byline. The other writes a plain graph, whose records do not keep their own fields and author lists.
"""

import csv
import sys
import time
from pathlib import Path

from benchmarks.harness import byline, ratio_row, scratch_workspace, shared
from kg.core import queries
from kg.papers.merging import Paper, StoredRecord, arriving, digest_of, mention_ids, stored_name
from kg.sources import reading
from kg.sources.records import Record
from kg.store.connection import Row, connect
from kg.store.writing import Rows
from kg.text import institutions

BATCH = 2000
PLAIN = """
UNWIND $papers AS row
CREATE (p:Paper {id: row.id, title: row.title, abstract: row.abstract, year: row.year, doi: row.doi})
CREATE (:Record {key: row.records[0].key, source: row.records[0].source})-[:OF]->(p)
WITH p, row
CALL (p, row) { UNWIND row.venues AS key MATCH (v:Venue {key: key}) CREATE (p)-[:PUBLISHED_IN]->(v) }
CALL (p, row) { UNWIND row.fields AS key MATCH (f:Field {key: key}) CREATE (p)-[:ABOUT]->(f) }
UNWIND row.mentions AS entry
MATCH (n:Name {text: entry.written})
CREATE (p)<-[:ON]-(m:Mention {id: entry.id, position: entry.position, name: entry.name})-[:NAMED]->(n)
"""
# Both bare graphs get the institutions, worked out beforehand, and none of the spellings that an import keeps.
INSTITUTIONS = """
FOREACH (row IN $institutions | MERGE (i:Institution {key: row[0]}) ON CREATE SET i.name = row[1])
WITH $links AS links UNWIND links AS link
MATCH (m:Mention {id: link[0]}), (i:Institution {key: link[1]}) CREATE (m)-[:AT]->(i)
"""


def prepared(path: Path) -> tuple[list[tuple[Row, list[Row]]], int]:
    """Batches with a paper for each record, and the number of personal authors that the records list."""
    papers = []
    for _, record in reading.read([path]):
        if isinstance(record, Record):
            arrived = arriving(record, digest_of(record), (stored_name(path),))
            ids = mention_ids(arrived.key, record.authors, arrived.mentions, set())
            records = [StoredRecord(arrived.indexed, arrived.digest, arrived.files, ids)]
            papers.append(Paper(record.id, record, ids, records, sorted(arrived.indexed.blocking_keys)))
    rows = Rows()
    people = sum(not author.collective for paper in papers for author in paper.merged.authors)
    found = institutions.identify(
        institutions.Paper([(one.affiliations, one.rors) for one in paper.merged.authors], paper.merged.organisations)
        for paper in papers
    )
    batches = [rows.of(papers[start : start + BATCH]) for start in range(0, len(papers), BATCH)]
    for common, batch in batches:
        mentions = (mention for paper in batch for mention in paper["mentions"])
        links = {(m["id"], one) for m in mentions for text in m.get("affiliations", ()) for one in found[text]}
        common["at"] = {
            "institutions": list({(one.id, one.name) for _, one in links}),
            "links": [(mention, one.id) for mention, one in links],
        }
    return batches, people


def bare_seconds(batches: list[tuple[Row, list[Row]]], create: str) -> float:
    with scratch_workspace(), connect() as graph, graph.session() as session:
        start = time.perf_counter()
        for common, papers in batches:
            with session.begin_transaction() as tx:
                tx.run(queries.load("papers/share"), common | {"at": None}).consume()
                tx.run(create, papers=papers, revision=1).consume()
                tx.run(INSTITUTIONS, common["at"]).consume()
        return time.perf_counter() - start


def main() -> None:
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else shared("data", "acl", "papers.jsonl.gz")
    batches, people = prepared(path)
    same = bare_seconds(batches, queries.load("papers/create"))
    for _, papers in batches:
        for paper in papers:
            paper["records"] = [{"key": record["key"], "source": record["source"]} for record in paper["records"]]
    plain = bare_seconds(batches, PLAIN)
    del batches
    with scratch_workspace() as home:
        first = byline("import", path)
        ratio_row("import / bare driver, same graph", first.seconds, same, 1.4)
        ratio_row("import / bare driver, plain graph", first.seconds, plain)
        ratio_row("import again / import", byline("import", path).seconds, first.seconds, 1 / 3)
        byline("resolve")
        out = home.with_name("assignment.csv")
        ratio_row("export / import", byline("export", out).seconds, first.seconds, 1 / 3)
        with out.open(encoding="utf-8-sig", newline="") as file:
            exported = sum(bool(row["author_id"]) for row in csv.DictReader(file))
    print(f"import took at most {first.peak_bytes / 1e9:.2f} GB, and Neo4j {first.server_bytes / 1e9:.2f} GB")
    print(f"{exported:,} of {people:,} listed people were exported with an author")
    if exported != people:
        sys.exit("The export is not complete.")


if __name__ == "__main__":
    main()
