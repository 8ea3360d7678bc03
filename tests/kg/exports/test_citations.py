"""Citations and h-indexes against a plain count from real files, which uses none of Byline's readers or counting."""

import csv
import re
from collections import defaultdict

import pytest


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def scopus_counts(path):
    return {row["EID"]: (int(row["Cited by"]), row["Document Type"]) for row in rows(path)}


def wos_counts(path):
    records = [dict(re.findall(r"(?m)^(UT|TC|DT) (.*)", text)) for text in path.read_text("utf-8").split("\nER\n")]
    return {record["UT"]: (int(record["TC"]), record["DT"]) for record in records if record}


@pytest.mark.parametrize(
    ("name", "counts_in"),
    [("scopus_csv/bibx_fullnames.csv", scopus_counts), ("wos_plaintext/bibx_bit_pattern.txt", wos_counts)],
)
def test_every_authors_citations_and_h_index_equal_a_plain_count(byline, cypher, shared, tmp_path, name, counts_in):
    path = shared / "data/exports" / name
    byline("run", path, "--out", tmp_path / "mentions.csv")
    byline("export", tmp_path / "authors.csv", "--what", "authors")
    counts, own = counts_in(path), defaultdict(dict)
    paper_of = {
        row["id"]: row["paper"] for row in cypher("MATCH (r:Record)-[:OF]->(p) RETURN r.id AS id, p.id AS paper")
    }
    for row in rows(tmp_path / "mentions.csv"):
        (count, type), papers, paper = counts[row["paper"]], own[row["author_id"]], paper_of[row["paper"]]
        if type not in ("Erratum", "Correction"):
            papers[paper] = max(count, papers.get(paper, 0))
    plain = {
        author: (len(cited), sum(cited), max(h for h in range(len(cited) + 1) if sum(c >= h for c in cited) >= h))
        for author, papers in own.items()
        for cited in [list(papers.values())]
    }
    found = rows(tmp_path / "authors.csv")
    assert {r["author_id"]: (int(r["papers"]), int(r["citations"]), int(r["h_index"])) for r in found} == plain
    assert len(plain) > 500 and max(h for *_, h in plain.values()) > 2
