"""Reading papers with their mentions as tables: all of them, those of some names, or those around some mentions."""

from collections.abc import Collection, Iterator, Sequence

from kg.core.parallel import ahead
from kg.core.progress import Progress, silent
from kg.corpus.network import Tables
from kg.store.graph import Graph
from kg.store.paging import PAGE, READERS, of_papers
from kg.text import names
from kg.text.names.block_keys import probes

# A new mention is compared with at most so many papers of each stored author.
PAPERS_AN_AUTHOR = 12


def whole(graph: Graph, source_ids: bool = True, progress: Progress = silent) -> Iterator[Tables]:
    """Every paper, a page at a time. Without `source_ids`, sources' author ids are left out."""
    return _pages(graph, graph.read("neighbourhoods/every_paper")[0]["ids"], source_ids, progress)


def of_names(graph: Graph, written: Sequence[str], source_ids: bool) -> Iterator[Tables]:
    """Every paper on which one of the names stands."""
    return _pages(graph, graph.read("neighbourhoods/papers_of_names", names=written)[0]["ids"], source_ids)


def around(graph: Graph, mentions: Collection[str], source_ids: bool) -> tuple[Iterator[Tables], set[str]]:
    """The papers of some mentions, and some of each author whom they could belong to; and those authors' names."""
    [seeds] = graph.read("neighbourhoods/seeds", ids=list(mentions))
    written = related(graph, seeds["names"]).union(seeds["identified_names"])
    [sample] = graph.read("neighbourhoods/sample", names=list(written), year=seeds["year"], most=PAPERS_AN_AUTHOR)
    return _pages(graph, sorted({*seeds["papers"], *sample["ids"]}), source_ids), written


def related(graph: Graph, written: Collection[str]) -> set[str]:
    """The names in the graph that their blocking keys lead to and that relate to one of these, as written."""
    sought = {name: probes(name) for name in set(map(names.parse, written))}
    found = dict(graph.read("neighbourhoods/probe", prefixes=list(set().union(*sought.values())))[0]["found"])
    parsed = {text: names.parse(text) for texts in found.values() for text in texts}
    return {
        text
        for name, prefixes in sought.items()
        for prefix in prefixes
        for text in found.get(prefix, ())
        if parsed[text] == name or names.relation(name, parsed[text])
    }


def clusters_of(graph: Graph, mentions: Sequence[str]) -> dict[str, str]:
    """The resolver's stored cluster, for those of the mentions that have one."""
    [row] = graph.read("neighbourhoods/clusters", ids=mentions)
    return dict(zip(row["mentions"], row["clusters"], strict=True))


def _pages(graph: Graph, ids: list[str], source_ids: bool, progress: Progress = silent) -> Iterator[Tables]:
    size = min(PAGE, len(ids) // (2 * READERS) + 200)

    def page(part: list[str]) -> Tables:
        return Tables(**graph.read("neighbourhoods/page", ids=part, source_ids=source_ids)[0])

    done = 0
    for tables in ahead(page, of_papers(graph, ids, size), READERS):
        progress("Reading the graph", done, len(ids))
        done += len(tables.paper_ids)
        yield tables
