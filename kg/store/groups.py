"""Research groups and topics in the graph."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from kg.store.authors import authors_of
from kg.store.graph import Graph, Transaction

if TYPE_CHECKING:
    from kg.corpus.network import Corpus
    from kg.corpus.resolution import Groups
    from kg.topics.summary import Group, Topic

BATCH = 25_000


def summary_of(graph: Graph, corpus: "Corpus", groups: "Groups") -> "tuple[list[Group], list[Topic]]":
    """The fitted groups and topics, with the stored authors as their members."""
    from kg.topics.laboratories import LEAST_PAPERS
    from kg.topics.summary import summarise

    return summarise(corpus, groups, authors_of(graph, corpus.mention_keys, LEAST_PAPERS))


def write(graph: Graph, wanted: "Sequence[Group]", topics: "Sequence[Topic]") -> None:
    """Replace the stored groups and topics, writing only those that differ. The caller holds the lease.

    Up to `BATCH` groups change in one transaction. After an interruption, the next call finishes the work.
    """
    stored = dict(graph.read("groups/stored")[0]["groups"])
    # Members go when their author is retired, so an equal id is not enough.
    unchanged = {group.id for group in wanted if stored.get(group.id) == len(group.members)}
    new = [group for group in wanted if group.id not in unchanged]
    old = sorted(stored.keys() - unchanged - {group.id for group in new})

    def replace(at: int, tx: Transaction) -> None:
        rows = new[at : at + BATCH]
        if stored:  # planning a query takes a new server longer than the writing does
            tx.run("groups/delete", ids=old[at : at + BATCH] + [group.id for group in rows if group.id in stored])
        tx.run("groups/create_topics", rows=list(map(tuple, topics)))
        tx.run("groups/create", rows=list(map(tuple, rows)))
        if stored:
            tx.run("groups/delete_topics")

    for at in range(0, max(len(old), len(new)), BATCH):
        graph.atomically(partial(replace, at))
