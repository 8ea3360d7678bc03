"""Reading stored papers back, for an import, a removal or a correction to regroup."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache

import msgspec

from kg.authors.log import Log
from kg.papers.absent import AbsentMention
from kg.papers.blocking import indexed
from kg.papers.index import CROWD, Listing, PaperIndex
from kg.papers.merging import Paper, StoredRecord, decode, merged_as_listed
from kg.store.graph import Graph
from kg.store.paging import pages

# A regrouping takes in this many papers and records, and then only those that are linked to them.
BATCH = 1000

# By record key. None removes the record.
Changes = Mapping[str, StoredRecord | None]


def read_index(graph: Graph, log: Log) -> PaperIndex:
    index = PaperIndex()
    index.rulings, index.corrected = log.rulings(), log.named_mentions()
    index.absent = read_absent(graph)
    shared = cache(lambda files: files)
    for page in pages(graph, "papers/index", "papers"):
        columns = (page[column] for column in ("papers", "blockingKeys", "keys", "digests", "files"))
        for paper, blocking_keys, key, digest, files in zip(*columns, strict=True):
            index.enter(paper, blocking_keys)
            index.records[key] = Listing(paper, digest, shared(tuple(files)))
    return index


def read_absent(graph: Graph) -> dict[str, AbsentMention]:
    return {row["id"]: msgspec.convert(row["mention"], AbsentMention) for row in graph.read("absent/read")}


def load(graph: Graph, ids: Collection[str]) -> list[Paper]:
    """Each paper with the mentions that it has, and its fields merged afresh from its records."""
    papers = []
    for row in graph.read("papers/load", ids=list(ids)) if ids else ():
        records = []
        for json, abstract, references, digest, files, mentions, former_ids in row["records"]:
            record = msgspec.structs.replace(decode(json), abstract=abstract, references=tuple(references))
            records.append(StoredRecord(indexed(record), digest, tuple(files), mentions, former_ids))
        records.sort(key=lambda each: each.key)
        merged = merged_as_listed(records, row["mentions"])
        papers.append(Paper(row["id"], merged, row["mentions"], records, row["blockingKeys"]))
    return papers


def linked(graph: Graph, index: PaperIndex, changes: Changes) -> Iterable[tuple[list[Paper], Changes]]:
    """Batches of the changes, each with every stored paper that blocking keys or a curator's join lead to.

    The index must be brought up to date before the next batch is asked for.
    """
    waiting = dict(changes)
    blocks = defaultdict(list)
    for key, record in changes.items():
        for blocking_key in record.indexed.blocking_keys if record else ():
            blocks[blocking_key].append(key)
    order = list(changes)
    for start in range(0, len(order), BATCH):
        batch: dict[str, StoredRecord | None] = {}
        stored: dict[str, Paper] = {}
        followed: set[int] = set()
        keys = {key for key in order[start : start + BATCH] if key in waiting}
        blocking_keys: set[int] = set()
        while keys or blocking_keys:
            keys.update(*map(index.rulings.partners, list(keys)))
            for key in keys & waiting.keys():
                batch[key] = record = waiting.pop(key)
                blocking_keys.update(record.indexed.blocking_keys if record else ())
            blocking_keys -= followed
            followed |= blocking_keys
            wanted = {index.records[key].paper for key in keys if key in index.records}
            wanted.update(*map(index.holders, blocking_keys))
            keys = {key for each in blocking_keys if each >= 0 or len(blocks[each]) <= CROWD for key in blocks[each]}
            blocking_keys = set()
            for paper in load(graph, wanted - stored.keys()):
                stored[paper.id] = paper
                blocking_keys.update(paper.blocking_keys)
                keys.update(each.key for each in paper.records)
        if batch:
            yield list(stored.values()), batch
