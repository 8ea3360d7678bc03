"""Placing the mentions that corrections wait for, on the papers that have come since."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from msgspec.structs import asdict

from kg.authors.log import Log
from kg.papers.absent import AbsentMention, describe
from kg.papers.index import PaperIndex
from kg.papers.merging import Paper
from kg.store import papers
from kg.store.graph import Graph


def place(graph: Graph, index: PaperIndex) -> None:
    """A mention that has come under another id gets the awaited one among its former ids."""
    if not index.absent:
        return
    papers.cover(graph, index, blocking_keys={mention.title_key for mention in index.absent.values()})
    rows = [(id, list(index.holders(mention.title_key))) for id, mention in index.absent.items()]
    candidates = {row["id"]: row["papers"] for row in graph.read("absent/candidates", rows=rows)}
    loaded = {paper.id: paper for paper in papers.load(graph, set().union(*candidates.values()))}
    pairs = []
    for id, ids in candidates.items():
        found = {index.absent[id].on(loaded[paper]) for paper in ids} - {None}
        if id in found or len(found) == 1:
            pairs.append((id, id if id in found else found.pop()))
    if pairs:
        graph.write("absent/place", pairs=pairs)
    for id, _ in pairs:
        del index.absent[id]


def expect(graph: Graph, mentions: Collection[AbsentMention]) -> bool:
    """Keeps those of another workspace's mentions that this one lacks, and says whether there are any."""
    return bool(mentions and graph.write("absent/expect", mentions=list(map(asdict, mentions)))[0]["count"])


def described(graph: Graph, log: Log) -> dict[str, AbsentMention]:
    """Every mention that a standing correction names, by the id that it has there, for another workspace to find."""
    named, found = log.named_mentions(), papers.read_absent(graph)
    for paper in _papers_of(graph, named):
        found |= {id: describe(paper, mention, id) for mention in paper.mentions for id in named.get(mention, ())}
    return found


def strangers(graph: Graph, mentions: Mapping[str, AbsentMention]) -> set[str]:
    """Those of another workspace's mention ids that are someone else's here, as when two namesakes changed places."""
    return {
        id
        for paper in _papers_of(graph, mentions)
        for id, author in zip(paper.mentions, paper.merged.authors, strict=True)
        if id in mentions and mentions[id].is_namesake_of(author)
    }


def _papers_of(graph: Graph, mentions: Iterable[str]) -> Iterator[Paper]:
    ids = graph.read("absent/papers", mentions=list(mentions))[0]["ids"]
    for start in range(0, len(ids), papers.BATCH):
        yield from papers.load(graph, ids[start : start + papers.BATCH])
