"""Papers as rows for Cypher, and the transactions that write them. Each leaves the graph whole."""

from collections.abc import Callable, Mapping, Sequence

import msgspec

from kg.papers.alignment import parsed
from kg.papers.citations import references_of
from kg.papers.merging import Paper, StoredRecord, encode, text_key
from kg.papers.regrouping import Change
from kg.papers.versions import UNVERIFIED_ORCID, source_ids_of
from kg.sources.records import RecordAuthor
from kg.store.graph import Graph, Row, Transaction
from kg.store.paging import PAGE
from kg.text import names
from kg.text.names.block_keys import stored_keys


class Rows:
    """Makes the parameters of a write, and remembers which shared nodes the earlier ones have made."""

    def __init__(self) -> None:
        self._known: dict[str, dict[str, str]] = {"names": {}, "venues": {}, "fields": {}}
        self._fresh: dict[str, dict[str, str]] = {}

    def of(self, papers: Sequence[Paper]) -> tuple[Row, list[Row]]:
        self._fresh = {kind: {} for kind in self._known}
        rows = [self._paper(paper) for paper in papers]
        shared: Row = {kind: list(map(list, fresh.items())) for kind, fresh in self._fresh.items()}
        shared["names"] = [[text, folded, *stored_keys(parsed(text))] for text, folded in shared["names"]]
        return shared, rows

    def _paper(self, paper: Paper) -> Row:
        merged = paper.merged
        references, written_as = references_of(merged.references), paper.mention_references
        row = {
            "id": paper.id,
            "title": merged.title or None,
            "abstract": merged.abstract or None,
            "year": merged.year,
            "doi": merged.doi or None,
            "references": references or None,
            "blockingKeys": list(map(str, paper.blocking_keys)),
            "sortKey": paper.sort_key,
            "records": [_record(stored, merged.abstract, references) for stored in paper.records],
            "mentions": [
                self._mention(mention, position, written_as[mention], author)
                for position, (mention, author) in enumerate(zip(paper.mentions, merged.authors, strict=True), 1)
            ],
        }
        details = {"type": merged.type, "volume": merged.volume, "issue": merged.issue, "pages": merged.pages}
        row |= {name: value for name, value in details.items() if value}
        if merged.cited_by is not None:
            counting = (each.record.source for each in paper.records if each.record.cited_by == merged.cited_by)
            row |= {"citedBy": merged.cited_by, "citedBySource": min(counting)}
        if any(author.affiliations or author.rors for author in merged.authors):
            # `kg.store.institutions` fills in the spellings, and passes over the papers that have no such list.
            row |= {"spellings": [], "organisations": list(merged.organisations) or None}
        if merged.venue:
            row["venues"] = self._shared("venues", {text_key(merged.venue): merged.venue})
        if merged.keywords:
            row["fields"] = self._shared("fields", {text_key(keyword): keyword for keyword in merged.keywords})
        return row

    def _mention(self, mention: str, position: int, reference: str, author: RecordAuthor) -> Row:
        row: Row = {"id": mention, "position": position, "reference": reference, "name": author.shown}
        if author.collective:
            row["collective"] = True
        else:
            row["written"] = written = author.written
            if written not in self._known["names"]:
                self._shared("names", {written: names.fold(written)})
        if author.affiliations:
            row["affiliations"] = list(author.affiliations)
        if author.rors:
            row["rors"] = list(author.rors)
        if author.orcid:
            row["orcid"] = author.orcid
            if author.orcid == author.ids.get(UNVERIFIED_ORCID):
                row["unverifiedOrcid"] = True
        if author.email:
            row["email"] = author.email
        if author.ids:
            row["sourceIds"] = source_ids_of(author) or None
        return row

    def _shared(self, kind: str, spellings: dict[str, str]) -> list[str]:
        """The keys. Of a key's spellings the greatest is shown: any fixed rule will do, and this one shuns capitals."""
        known = self._known[kind]
        for key, name in spellings.items():
            if key not in known or name > known[key]:
                known[key] = self._fresh[kind][key] = name
        return list(spellings)


def weight(paper: Paper) -> int:
    """About how many nodes and relationships a paper makes."""
    merged = paper.merged
    return (
        4 + 3 * len(merged.authors) + len(merged.keywords) + len(merged.references) // 4 + len(merged.abstract) // 1000
    )


def create(graph: Graph, shared: Row, papers: list[Row]) -> None:
    def work(tx: Transaction) -> None:
        revision = tx.run("papers/begin")[0]["revision"]
        tx.run("papers/share", **shared)
        tx.run("papers/create", papers=papers, revision=revision)

    graph.atomically(work)


def rewrite(graph: Graph, change: Change, also: Callable[[Transaction], object] | None = None) -> None:
    """Turns `change.before` into `change.after`, in one transaction with `also`."""
    steps = [rewriting(change, revise=True)] if change.before else []
    if steps := steps + ([also] if also else []):
        graph.atomically(lambda tx: [step(tx) for step in steps])


def rewriting(change: Change, revise: bool) -> Callable[[Transaction], object]:
    """The work of a rewrite. With `revise`, its papers count as changed for the next resolve."""
    shared, papers = Rows().of(change.after)
    before = [paper.id for paper in change.before]
    gone_papers = list(set(before).difference(paper.id for paper in change.after))
    mentions = {mention for paper in change.before for mention in paper.mentions}
    gone_mentions = list(mentions.difference(*(paper.mentions for paper in change.after)))

    def work(tx: Transaction) -> None:
        revision = tx.run("papers/begin")[0]["revision"] if revise else None
        [touched] = tx.run("papers/detach", ids=before)
        if change.former_ids:
            tx.run("papers/join_mentions", pairs=list(change.former_ids.items()))
        if change.absent:
            tx.run("absent/remember", mentions=list(map(msgspec.structs.asdict, change.absent)), revision=revision)
        tx.run("papers/delete", papers=gone_papers, mentions=gone_mentions)
        tx.run("papers/share", **shared)
        tx.run("papers/update", papers=papers, revision=revision)
        if change.parted:
            tx.run("papers/part_mentions", rows=list(map(tuple, change.parted)))
        tx.run("papers/tidy", **touched)
        tx.run("authors/mask", authors=touched["authors"])

    return work


def refile(graph: Graph, files: Mapping[str, Sequence[str]]) -> None:
    """Sets the files that records came from, by key. No paper changes by it."""
    rows = [[key, list(paths)] for key, paths in files.items()]
    for start in range(0, len(rows), PAGE):
        graph.write("records/refile", rows=rows[start : start + PAGE])


def _record(stored: StoredRecord, abstract: str, references: list[str]) -> Row:
    """A record's long fields are stored only where they are not its paper's."""
    record = stored.record
    row = {
        "key": stored.key,
        "source": record.source,
        "id": record.id,
        "doi": record.doi or None,
        "files": list(stored.files),
        "digest": stored.digest,
        "json": encode(msgspec.structs.replace(record, abstract="", references=())).decode(),
        "mentions": stored.mentions,
    }
    if stored.former_ids:
        row["formerIds"] = stored.former_ids
    if record.abstract != abstract:
        row["abstract"] = record.abstract
    if list(record.references) != references:
        row["references"] = list(record.references)
    return row
