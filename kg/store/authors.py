"""Reading stored authors and the log of corrections."""

from collections.abc import Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import TYPE_CHECKING

import msgspec

from kg.authors.log import Correction, Log
from kg.authors.stored import AuthorNode, RetiredAuthor, StoredAuthors
from kg.store.graph import Graph
from kg.store.paging import pages

if TYPE_CHECKING:
    from kg.core.arrays import Ints

_AUTHORS_A_READ = 4000


def read_log(graph: Graph) -> Log:
    [found] = graph.read("corrections/log")
    entries = msgspec.convert(found["entries"], list[Correction])
    return Log(entries, dict(found["former_ids"]))


def authors_of(graph: Graph, mention_keys: "Ints", least: int = 0) -> list[str]:
    """The author id of each of a corpus's mentions, given their digests, or "" where none has `least` papers."""
    import numpy as np

    from kg.core.digests import digests, places

    order, found = np.argsort(mention_keys), np.full(len(mention_keys) + 1, "", object)
    known, order = mention_keys[order], np.append(order, len(order))
    for page in pages(graph, "authors/index", "authors", least=least):
        at = places(known, digests(list(chain.from_iterable(page["mentions"]))))
        found[order[at]] = np.repeat(np.array(page["authors"], object), list(map(len, page["mentions"])))
    return found[:-1].tolist()


def taken(graph: Graph, ids: Sequence[str]) -> set[str]:
    """Those of the ids that an author has, or once had."""
    return set(graph.read("authors/taken", ids=ids)[0]["taken"])


def read_authors(graph: Graph, stored: StoredAuthors, authors: Iterable[str]) -> list[str]:
    """Add authors to `stored`, and return the mentions that came with them."""
    ids = sorted(set(authors) - stored.authors.keys())
    chunks = [ids[at : at + _AUTHORS_A_READ] for at in range(0, len(ids), _AUTHORS_A_READ)]
    mentions = []
    with ThreadPoolExecutor(2) as readers:
        for [page] in readers.map(lambda chunk: graph.read("authors/read", ids=chunk), chunks):
            for author, node, lost, retired, members in page["authors"]:
                stored.add(author, AuthorNode(*node), members)
                mentions += stored.members[author]
                stored.retired.update({former: RetiredAuthor(had, author) for former, had in retired})
                if lost:
                    stored.lost[author] = lost
    return mentions


def around(graph: Graph, log: Log, mentions: Collection[str], staff: Iterable[str] = ()) -> StoredAuthors:
    """The authors of the mentions, and every author that a cluster, a correction or the staff list ties to those."""
    stored = StoredAuthors()
    seen: set[object] = set()

    def unseen(kind: str, keys: Iterable[str | None]) -> list[str]:
        fresh = {key for key in keys if key and (kind, key) not in seen}
        seen.update((kind, key) for key in fresh)
        return sorted(fresh)

    wanted, clusters, listed = unseen("mention", mentions), list[str](), unseen("staff", staff)
    while wanted or clusters or listed:
        missing = [mention for mention in wanted if mention not in stored.assignments]
        [found] = graph.read("authors/holding", mentions=missing, clusters=clusters, staff=listed)
        came = read_authors(graph, stored, found["ids"])
        named = {mention for fact in log.about([*wanted, *came]) for mention in fact.named}
        wanted = unseen("mention", named - stored.assignments.keys())
        clusters = unseen("cluster", (stored.assignments[mention].proposed for mention in came))
        listed = unseen("staff", (stored.assignments[mention].staff for mention in came))
    return stored
