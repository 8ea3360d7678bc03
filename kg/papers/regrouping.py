"""Changes that touch stored papers: their records are grouped afresh, and ids are carried over."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest
from typing import NamedTuple

from kg.papers.absent import AbsentMention
from kg.papers.alignment import align
from kg.papers.index import PaperIndex
from kg.papers.matching import partition
from kg.papers.merging import Paper, StoredRecord, mention_ids, merge, places_of


class Parted(NamedTuple):
    """A mention that leaves another, because their records are two papers now. It takes its former ids along."""

    mention: str
    origin: str
    former_ids: list[str]


@dataclass(frozen=True)
class Change:
    """`before` becomes `after` in one transaction. `new` papers owe nothing to stored ones."""

    before: list[Paper] = field(default_factory=list)
    after: list[Paper] = field(default_factory=list)
    new: list[Paper] = field(default_factory=list)
    # Where two mentions became one: the id that is gone, and the one that stays.
    former_ids: dict[str, str] = field(default_factory=dict)
    parted: list[Parted] = field(default_factory=list)
    absent: list[AbsentMention] = field(default_factory=list)


def regroup(
    index: PaperIndex, stored: list[Paper], changes: Mapping[str, StoredRecord | None], provisional: set[str]
) -> Change:
    """Applies the changes, by record key, to the index and says what to write. None removes a record.

    `provisional` holds the papers that the running import made, and is kept up to date. Their ids are derived again,
    so that they come out the same in any order of the files.
    """
    home = {each.key: paper for paper in stored for each in paper.records}
    records = {each.key: each for paper in stored for each in paper.records}
    for key, arrived in changes.items():
        if arrived is None:
            del records[key]
        else:
            records[key] = _carried_over(records[key], arrived) if key in records else arrived
    matched = partition((each.indexed for each in records.values()), index.rulings)
    groups = [[records[each.key] for each in group] for group in matched]

    def precedence(group: list[StoredRecord]) -> tuple[bool, bool, int, str]:
        """Where a paper falls apart, its ids stay with the unchanged records, or with the one that named it."""
        names_it = any(each.key in home and home[each.key].id == each.record.id for each in group)
        unchanged = sum(each.key not in changes for each in group)
        return not unchanged, not names_it, -unchanged, group[0].key

    groups.sort(key=precedence)
    titles = Counter(key for group in groups for key in {each.indexed.title_key for each in group})
    lasting = [paper for paper in stored if paper.id not in provisional]
    lasting_ids = {paper.id for paper in lasting}
    provisional.difference_update(paper.id for paper in stored)
    mentions, unclaimed = _MentionIds(index, lasting, records.values()), set(lasting_ids)
    for paper in stored:
        index.drop(paper)
    index.papers |= lasting_ids
    change, untouched = Change(), set()
    for group in groups:
        earlier = {home[each.key].id: home[each.key] for each in group if each.key in home}
        paper_id = min(unclaimed.intersection(earlier), default="")
        unclaimed.discard(paper_id)
        paper_id = paper_id or index.free_id(group[0].record)
        if lasting_ids.isdisjoint(earlier):
            provisional.add(paper_id)
        title = min(each.indexed.title_key for each in group)
        seed = str(title) if titles[title] == 1 else f"{title} {group[0].key}"
        paper = mentions.paper(paper_id, group, seed, chain(*(each.blocking_keys for each in earlier.values())))
        index.add(paper)
        if paper_id in earlier and _same(earlier[paper_id], paper):
            untouched.add(paper_id)
        else:
            (change.after if earlier else change.new).append(paper)
    index.papers -= unclaimed
    change.before.extend(paper for paper in stored if paper.id not in untouched)
    change.former_ids.update((gone, kept) for gone, kept in mentions.merged.items() if gone in mentions.unclaimed)
    change.parted.extend(each for each in mentions.parted if each.origin not in mentions.unclaimed)
    for paper in lasting:
        for mention in mentions.unclaimed.intersection(paper.mentions).difference(change.former_ids):
            change.absent.extend(index.remember(paper, mention))
    return change


class _MentionIds:
    """Hands the stored mention ids on, each once, and makes new ones."""

    def __init__(self, index: PaperIndex, lasting: list[Paper], records: Iterable[StoredRecord]) -> None:
        self._index = index
        self._stored = {mention for paper in lasting for mention in paper.mentions}
        entries = [entry for each in records for entry in zip_longest(each.mentions, each.former_ids)]
        # An entry that got its id when two papers were joined yields it to the entry that had it before.
        self._own = {mention for mention, former in entries if not former}
        self._former = {former for _, former in entries if former} - self._stored
        self._taken = self._stored | self._former
        self.unclaimed = set(self._stored)
        self.merged: dict[str, str] = {}
        self.parted: list[Parted] = []

    def paper(self, paper_id: str, group: Sequence[StoredRecord], seed: str, earlier_keys: Iterable[int]) -> Paper:
        places = places_of([each.record for each in group])
        merged = merge([each.record for each in group], places)
        entries: list[list[tuple[str, str | None]]] = [[] for _ in merged.authors]
        for each, own in zip(group, places, strict=True):
            for mention, former, place in zip_longest(each.mentions, each.former_ids, own):
                entries[place].append((mention, former))
        kept = list(map(self._claim, entries))
        ids = mention_ids(seed, merged.authors, kept, self._taken, self._index.is_reserved)
        for mention, held in zip(ids, entries, strict=True):
            origins = self._stored.intersection(origin for origin, _ in held)
            if origins and origins.isdisjoint(ids):
                self.parted.append(Parted(mention, min(origins), sorted({former for _, former in held if former})))
        records = [self._listed(each, [ids[place] for place in own]) for each, own in zip(group, places, strict=True)]
        keys = set(earlier_keys).union(*(each.indexed.blocking_keys for each in group))
        return Paper(paper_id, merged, ids, records, sorted(keys))

    def _claim(self, entries: list[tuple[str, str | None]]) -> str:
        """The id for the entries of one mention, or nothing if it needs a new one."""
        claims = self.unclaimed.intersection(id for id, former in entries if not (former and id in self._own))
        kept = min(claims or self._former.intersection(former for _, former in entries), default="")
        self.unclaimed.discard(kept)
        self._former.discard(kept)
        self.merged.update(dict.fromkeys(claims - {kept}, kept))
        return kept

    def _listed(self, record: StoredRecord, ids: list[str]) -> StoredRecord:
        """The record with these mention ids. It remembers one that it gives up to another paper's mention."""
        formers = []
        for mention, former, now in zip_longest(record.mentions, record.former_ids, ids):
            former = former or (mention if self.merged.get(mention) == now else "")
            formers.append("" if former == now else former)
        return replace(record, mentions=ids, former_ids=formers if any(formers) else ())


def _carried_over(old: StoredRecord, new: StoredRecord) -> StoredRecord:
    """An entry keeps its mention id only if it names the same person."""
    pairs = align(old.record.authors, new.record.authors)

    def carried(ids: Sequence[str]) -> list[str]:
        return [ids[pairs[at]] if at in pairs else "" for at in range(len(new.mentions))] if ids else []

    return replace(new, mentions=carried(old.mentions), former_ids=carried(old.former_ids))


def _same(one: Paper, other: Paper) -> bool:
    first, second = ({(each.key, each.digest, *each.mentions) for each in paper.records} for paper in (one, other))
    return first == second
