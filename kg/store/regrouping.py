"""Changes that touch stored papers: their records are grouped afresh, and ids are carried over."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import msgspec

from kg.store.alignment import align
from kg.store.catalogue import CROWD, Catalogue
from kg.store.connection import Graph
from kg.store.matching import partition, profile_of
from kg.store.papers import Filed, Paper, decode, mention_ids, merge

# A regrouping takes in this many papers and records, and then only those that are linked to them.
BATCH = 1000


@dataclass(frozen=True)
class Change:
    """`before` becomes `after` in one transaction. `new` papers owe nothing to stored ones."""

    before: list[Paper]
    after: list[Paper]
    new: list[Paper]
    # Where two mentions became one: the id that is gone, and the one that stays.
    successors: dict[str, str]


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


def regroup(
    catalogue: Catalogue, stored: list[Paper], changes: Mapping[str, Filed | None], provisional: set[str]
) -> Change:
    """Applies the changes to the catalogue, and says what to write.

    `provisional` holds the papers that the running import made, and is kept up to date. Their ids are derived again,
    so that they come out the same in any order of the files.
    """
    home = {filed.key: paper for paper in stored for filed in paper.records}
    records = {filed.key: filed for paper in stored for filed in paper.records}
    for key, filed in changes.items():
        if filed is None:
            del records[key]
        else:
            records[key] = _carried_over(records[key], filed) if key in records else filed
    groups = [[records[profile.key] for profile in group] for group in partition(f.profile for f in records.values())]
    # Where a paper falls apart, its ids stay with the records that did not change.
    groups.sort(key=lambda group: (-sum(filed.key not in changes for filed in group), group[0].key))
    titles = Counter(mark for group in groups for mark in {filed.profile.title_mark for filed in group})

    lasting = {paper.id for paper in stored} - provisional
    provisional.difference_update(paper.id for paper in stored)
    unclaimed = {mention for paper in stored if paper.id in lasting for mention in paper.mentions}
    taken, unclaimed_papers = set(unclaimed), set(lasting)
    for paper in stored:
        catalogue.drop(paper)
    catalogue.papers |= lasting
    change = Change([], [], [], {})
    untouched = set()
    for group in groups:
        earlier = {home[filed.key].id: home[filed.key] for filed in group if filed.key in home}
        paper_id = min(unclaimed_papers.intersection(earlier), default="")
        unclaimed_papers.discard(paper_id)
        paper_id = paper_id or catalogue.free_id(group[0].record)
        if lasting.isdisjoint(earlier):
            provisional.add(paper_id)
        mark = min(filed.profile.title_mark for filed in group)
        seed = str(mark) if titles[mark] == 1 else f"{mark} {group[0].key}"
        paper = _paper(paper_id, group, earlier.values(), seed, unclaimed, taken, change.successors)
        catalogue.add(paper)
        if paper_id in earlier and _same(earlier[paper_id], paper):
            untouched.add(paper_id)
        else:
            (change.after if earlier else change.new).append(paper)
    catalogue.papers -= unclaimed_papers
    change.before.extend(paper for paper in stored if paper.id not in untouched)
    return replace(change, successors={gone: heir for gone, heir in change.successors.items() if gone in unclaimed})


def _carried_over(old: Filed, new: Filed) -> Filed:
    pairs = align(old.record.authors, new.record.authors, by_position=True)
    return replace(new, mentions=[old.mentions[pairs[i]] if i in pairs else "" for i in range(len(new.mentions))])


def _paper(
    paper_id: str,
    group: Sequence[Filed],
    earlier: Iterable[Paper],
    seed: str,
    unclaimed: set[str],
    taken: set[str],
    successors: dict[str, str],
) -> Paper:
    merged, places = merge([filed.record for filed in group])
    claims: list[set[str]] = [set() for _ in merged.authors]
    for filed, own in zip(group, places, strict=True):
        for mention, place in zip(filed.mentions, own, strict=True):
            claims[place].add(mention)
    kept = []
    for claim in claims:
        kept.append(min(claim & unclaimed, default=""))
        unclaimed.discard(kept[-1])
        successors.update(dict.fromkeys(claim & unclaimed, kept[-1]))
    ids = mention_ids(seed, merged.authors, kept, taken)
    records = [replace(filed, mentions=[ids[place] for place in own]) for filed, own in zip(group, places, strict=True)]
    marks = {mark for filed in group for mark in filed.profile.marks}.union(*(paper.marks for paper in earlier))
    return Paper(paper_id, merged, ids, records, sorted(marks))


def _same(one: Paper, other: Paper) -> bool:
    first, second = ({(f.key, f.digest, *f.mentions) for f in paper.records} for paper in (one, other))
    return first == second
