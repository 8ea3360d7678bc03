"""Changes that touch stored papers: their records are grouped afresh, and ids are carried over."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from kg.papers.alignment import align
from kg.papers.catalogue import Catalogue
from kg.papers.matching import partition
from kg.papers.merging import Filed, Paper, mention_ids, merge


@dataclass(frozen=True)
class Change:
    """`before` becomes `after` in one transaction. `new` papers owe nothing to stored ones."""

    before: list[Paper]
    after: list[Paper]
    new: list[Paper]
    # Where two mentions became one: the id that is gone, and the one that stays.
    successors: dict[str, str]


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
