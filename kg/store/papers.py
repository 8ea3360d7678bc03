"""Reading stored papers back, for an import or a removal to regroup."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache

import msgspec

from kg.papers.catalogue import CROWD, Catalogue, Held
from kg.papers.matching import profile_of
from kg.papers.merging import Filed, Paper, decode
from kg.store.connection import Graph
from kg.store.paging import pages

# A regrouping takes in this many papers and records, and then only those that are linked to them.
BATCH = 1000


def read_catalogue(graph: Graph) -> Catalogue:
    catalogue = Catalogue()
    shared = cache(lambda files: files)
    for page in pages(graph, "papers/catalogue", "papers"):
        columns = (page[column] for column in ("papers", "marks", "keys", "digests", "files"))
        for paper, marks, key, digest, files in zip(*columns, strict=True):
            catalogue.enter(paper, marks)
            catalogue.records[key] = Held(paper, digest, shared(tuple(files)))
    return catalogue


def load(graph: Graph, ids: Collection[str]) -> list[Paper]:
    papers = []
    for row in graph.read("papers/load", ids=list(ids)) if ids else ():
        records = []
        for json, abstract, references, digest, files, mentions in row["records"]:
            record = msgspec.structs.replace(decode(json), abstract=abstract, references=tuple(references))
            records.append(Filed(profile_of(record), digest, tuple(files), mentions))
        mentions = list({mention for filed in records for mention in filed.mentions})
        papers.append(Paper(row["id"], records[0].record, mentions, records, row["marks"]))
    return papers


def linked(
    graph: Graph, catalogue: Catalogue, changes: Mapping[str, Filed | None]
) -> Iterable[tuple[list[Paper], dict[str, Filed | None]]]:
    """Batches of changes by record key (None removes), each with every stored paper that marks lead to.

    The catalogue must be brought up to date before the next batch is asked for.
    """
    waiting = dict(changes)
    by_mark = defaultdict(list)
    for key, filed in changes.items():
        for mark in filed.profile.marks if filed else ():
            by_mark[mark].append(key)
    order = list(changes)
    for start in range(0, len(order), BATCH):
        batch: dict[str, Filed | None] = {}
        stored: dict[str, Paper] = {}
        followed: set[int] = set()
        keys = set(order[start : start + BATCH])
        marks: set[int] = set()
        while keys or marks:
            wanted = set()
            for key in keys & waiting.keys():
                batch[key] = filed = waiting.pop(key)
                marks.update(filed.profile.marks if filed else ())
                if key in catalogue.records:
                    wanted.add(catalogue.records[key].paper)
            marks -= followed
            followed |= marks
            wanted.update(paper for mark in marks for paper in catalogue.holders(mark))
            keys = {key for mark in marks if mark >= 0 or len(by_mark[mark]) <= CROWD for key in by_mark[mark]}
            marks = set()
            for paper in load(graph, wanted - stored.keys()):
                stored[paper.id] = paper
                marks.update(paper.marks)
                keys.update(filed.key for filed in paper.records)
        if batch:
            yield list(stored.values()), batch
