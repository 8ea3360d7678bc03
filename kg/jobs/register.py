"""Loading the ROR register, and linking the graph's institutions to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from kg.core.progress import Progress, silent
from kg.store import institutions, register
from kg.store.graph import Graph
from kg.text.institutions import Organisation


@dataclass(frozen=True)
class Loaded:
    organisations: int  # in the register
    changed: bool  # False if the graph had this very register
    institutions: int  # that mentions are at
    linked: int  # of these, those with a ROR id


def load(graph: Graph, organisations: Sequence[Organisation], progress: Progress = silent) -> Loaded:
    """Takes what `kg.sources.ror.read_register` gives, in place of any earlier register. No author changes by it."""
    with graph.lease("register"):
        changed = register.replace(graph, organisations)
        institutions.link(graph, progress)
        [totals] = graph.read("institutions/totals")
    return Loaded(len(organisations), changed, **totals)
