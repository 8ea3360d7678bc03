"""Reading stored papers back, for an import, a removal or a correction to regroup."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from itertools import chain

import msgspec

from kg.authors.log import Log
from kg.papers.absent import AbsentMention
from kg.papers.blocking import indexed
from kg.papers.index import CROWD, Listing, PaperIndex
from kg.papers.merging import Paper, StoredRecord, decode, merged_as_listed
from kg.sources.records import Record
from kg.store.graph import Graph, Row
from kg.store.paging import pages

# A regrouping takes in this many papers and records, and then only those that are linked to them.
BATCH = 1000
# Beyond so many look-ups, and beyond one for every two stored papers, reading them all is quicker.
LOOKUPS = 20_000
# Lucene takes 1,024 terms in a search.
CLAUSES = 1000

# By record key. None removes the record.
Changes = Mapping[str, StoredRecord | None]


def start_index(graph: Graph, log: Log) -> PaperIndex:
    """An index that knows no paper yet."""
    index = PaperIndex()
    index.rulings, index.corrected = log.rulings(), log.named_mentions()
    index.absent = read_absent(graph)
    index.stored = graph.read("papers/count")[0]["papers"]
    index.whole = not index.stored
    return index


def cover_all(graph: Graph, index: PaperIndex) -> None:
    if not index.whole:
        _enter(index, pages(graph, "papers/index", "papers"))
        index.whole = True


def cover(
    graph: Graph,
    index: PaperIndex,
    keys: Collection[str] = (),
    blocking_keys: Collection[int] = (),
    named_after: Collection[Record] = (),
) -> None:
    """Reads the papers that have one of the record keys or blocking keys, or an id that a record could give a paper."""
    if index.whole:
        return
    sought = {*keys, *blocking_keys, *((record.source, record.id) for record in named_after)} - index.covered
    index.covered |= sought
    if len(index.covered) > max(index.stored // 2, LOOKUPS):
        cover_all(graph, index)
    elif sought:
        terms = [f'"{key}"' for key in sought if isinstance(key, int)]
        names = [name for name in sought if isinstance(name, tuple)]
        found = graph.read(
            "papers/cover",
            keys=[key for key in sought if isinstance(key, str)],
            searches=[" ".join(terms[at : at + CLAUSES]) for at in range(0, len(terms), CLAUSES)],
            ids=[id for _, id in names],
            prefixes=list(map(":".join, names)),
        )
        _enter(index, found)


def _enter(index: PaperIndex, found: Iterable[Row]) -> None:
    """What the index knows already is newer than the graph."""
    shared = cache(lambda files: files)
    for page in found:
        known = index.papers.intersection(page["papers"])
        columns = (page[column] for column in ("papers", "blockingKeys", "keys", "sources", "digests", "files"))
        for paper, blocking_keys, key, source, digest, files in zip(*columns, strict=True):
            if paper not in known:
                index.enter(key, source, Listing(paper, digest, shared(tuple(files))), map(int, blocking_keys))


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
        papers.append(Paper(row["id"], merged, row["mentions"], records, list(map(int, row["blockingKeys"]))))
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
            cover(graph, index, keys - index.records.keys(), blocking_keys)
            wanted = {index.records[key].paper for key in keys if key in index.records}
            wanted.update(*map(index.holders, blocking_keys))
            keys = {key for each in blocking_keys if each >= 0 or len(blocks[each]) <= CROWD for key in blocks[each]}
            blocking_keys = set()
            for paper in load(graph, wanted - stored.keys()):
                stored[paper.id] = paper
                blocking_keys.update(paper.blocking_keys)
                keys.update(each.key for each in paper.records)
        if batch:
            records = chain(filter(None, batch.values()), *(paper.records for paper in stored.values()))
            cover(graph, index, named_after=[each.record for each in records])
            yield list(stored.values()), batch
