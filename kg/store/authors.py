"""Reading stored authors and the log of corrections."""

from collections.abc import Collection, Iterable
from concurrent.futures import ThreadPoolExecutor

import msgspec

from kg.authors.log import Correction, Log
from kg.authors.stored import Profile, Retired, Stored
from kg.store.connection import Graph

_AUTHORS_A_READ = 4000


def read_log(graph: Graph) -> Log:
    [found] = graph.read("corrections/log")
    entries = msgspec.convert(found["entries"], list[Correction])
    return Log(entries, dict(found["heirs"]))


def read_authors(graph: Graph, stored: Stored, authors: Iterable[str]) -> list[str]:
    """Add authors to `stored`, and return the mentions that came with them."""
    ids = sorted(set(authors) - stored.profiles.keys())
    chunks = [ids[at : at + _AUTHORS_A_READ] for at in range(0, len(ids), _AUTHORS_A_READ)]
    mentions = []
    with ThreadPoolExecutor(2) as readers:
        for [page] in readers.map(lambda chunk: graph.read("authors/read", ids=chunk), chunks):
            for author, profile, lost, retired, members in page["authors"]:
                stored.add(author, Profile(*profile), members)
                mentions += stored.members[author]
                stored.retired.update({former: Retired(had, author) for former, had in retired})
                if lost:
                    stored.lost[author] = lost
    return mentions


def around(graph: Graph, log: Log, mentions: Collection[str], staff: Iterable[str] = ()) -> Stored:
    """The authors of the mentions, and every author that a cluster, a correction or the staff list ties to those."""
    stored = Stored()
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
