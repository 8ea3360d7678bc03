"""How many duplicate papers are found, and how many are joined wrongly: `python -m benchmarks.duplicates`.

Between two databases' real exports of one search, records with the same DOI are the true pairs. The second database's
DOIs and other ids are hidden, so the pairs must be found by everything else. To count wrong joins, each large search is
dealt at random into two pretended sources, one of them without DOIs. Two DOIs there are taken for two papers.
"""

import random
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

from msgspec.structs import replace

from benchmarks.harness import shared
from kg.papers.blocking import key_of
from kg.papers.duplicates import doubts
from kg.papers.index import PaperIndex
from kg.papers.merging import arriving
from kg.papers.regrouping import regroup
from kg.papers.rulings import Rulings
from kg.sources import reading
from kg.sources.records import Record

OVERLAPS = [
    ("scopus_csv/scientopy_ble_2019.csv", "wos_tab/scientopy_2026_1000.txt"),
    ("bibtex/scopus.bib", "bibtex/wos.bib"),
    ("ris/scopus_255.ris", "ris/pubmed_176.ris"),
]
SEARCHES = ["scopus-drugs", "scopus-tech", "wos-nlp", "wos-engineering", "wos-journals"]


def records_of(path: Path) -> list[Record]:
    return list({item.id: item for _, item in reading.read([path]) if isinstance(item, Record)}.values())


def matched(records: Sequence[Record]) -> tuple[set[frozenset[str]], set[frozenset[str]]]:
    """The pairs of record keys that are one paper, and those that are apart and listed as doubtful."""
    papers = regroup(PaperIndex(), [], {key_of(each): arriving(each, 0, ()) for each in records}, set()).new
    joined = {frozenset((a.key, b.key)) for paper in papers for a, b in combinations(paper.records, 2)}
    return joined, {frozenset((d.first.key, d.second.key)) for d in doubts(papers, Rulings()) if not d.together}


def without_ids(record: Record) -> Record:
    return replace(record, doi="", ids={})


def main() -> None:
    for names in OVERLAPS:
        first, second = (records_of(shared("data", "exports", name)) for name in names)
        by_doi = {record.doi: key_of(record) for record in first if record.doi}
        true = {frozenset((by_doi[record.doi], key_of(record))) for record in second if record.doi in by_doi}
        joined, listed = matched([*first, *map(without_ids, second)])
        as_exported, left = matched([*first, *second])
        print(f"{' + '.join(names)}: {len(as_exported):,} pairs joined as exported, and {len(left):,} listed.")
        print(
            f"  Of {len(true):,} true pairs, without ids: {len(true & joined):,} joined, {len(true & listed):,} listed."
        )
    for name in SEARCHES:
        records = [each for each in records_of(next(shared("data", "searches", name).glob("papers.*"))) if each.doi]
        dealt = [
            replace(each, source=side)
            for each, side in zip(records, random.Random(0).choices("ab", k=len(records)), strict=True)
        ]
        dois = {key_of(each): each.doi for each in dealt}
        joined, listed = matched([each if each.source == "a" else without_ids(each) for each in dealt])
        wrong = sum(len({dois[key] for key in pair}) > 1 for pair in joined)
        print(f"{name}: {len(records):,} records, {wrong:,} pairs joined despite two DOIs, {len(listed):,} listed.")


if __name__ == "__main__":
    main()
