"""The ROR register in the graph. It is kept in compressed chunks, and its search index is a cache."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kg.core.progress import Progress, silent
from kg.store.graph import Graph
from kg.text.institutions import Organisation, fingerprint, pack

if TYPE_CHECKING:
    from kg.text.institutions.index import Index


def replace(graph: Graph, organisations: Iterable[Organisation]) -> bool:
    """Stores the register, unless the graph has this very one. All institutions then wait for `institutions.link`."""
    chunks = pack(organisations)
    if is_new := chunks != _chunks(graph):
        graph.write("register/replace", chunks=chunks, fingerprint=fingerprint(chunks))
    return is_new


def index(graph: Graph, progress: Progress = silent) -> "Index | None":
    """The index of the graph's register, if it has one. Only then is numba loaded."""
    if not (name := graph.read("institutions/state")[0]["register"]):
        return None
    from kg.text.institutions.indexing import cached_index

    return cached_index(graph.cache, name, lambda: _chunks(graph), progress)


def _chunks(graph: Graph) -> list[bytes]:
    return [bytes(row["data"]) for row in graph.read("register/chunks")]
