"""Measuring a workspace's authors: against a file of labels, or against the corpus's own ORCIDs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.exports import assignment
from kg.sources.labels import Label
from kg.store.graph import Graph
from kg.training.metrics import Scores, score


@dataclass(frozen=True)
class Assessment:
    scores: Scores
    mentions: int  # that were scored
    people: int
    missing: int = 0  # labels of mentions that the workspace does not have


def against_labels(
    graph: Graph, labels: Sequence[Label], source: str | None, progress: Progress = silent
) -> Assessment:
    """Score the stored authors. `source` says whose records the labels name, where two sources use one id."""
    wanted = {(label.paper, label.position) for label in labels}
    found: dict[tuple[str, int], str] = {}
    for of_source, paper, position, author in assignment.authors(graph, progress):
        if (paper, position) in wanted and source in (None, of_source):
            if author is None:
                raise BylineError(f"{paper}#{position} has no author yet.", "unresolved")
            if found.setdefault((paper, position), author) != author:
                raise BylineError(f"Several sources have a record {paper}.", "several_sources")
    scored = [label for label in labels if (label.paper, label.position) in found]
    if not scored:
        raise BylineError("No labelled mention is in this workspace. Import the papers that the labels belong to.")
    people = [label.person for label in scored]
    scores = score(people, (found[x.paper, x.position] for x in scored), (label.group for label in scored))
    return Assessment(scores, len(scored), len(set(people)), len(labels) - len(scored))


def against_orcids(graph: Graph, progress: Progress = silent) -> Assessment:
    """Resolve the corpus without its ORCIDs, corrections or staff list, and score that. Nothing is written."""
    import numpy as np

    from kg.corpus import blocks, network
    from kg.models.evidence.identifiers import identify
    from kg.models.methods import resolve
    from kg.store import neighbourhoods

    whole = network.build(neighbourhoods.read(graph, progress))
    orcid = identify(whole, blocks.build(whole)).orcid
    bearers = np.flatnonzero(orcid >= 0)
    people = orcid[bearers].tolist()
    if max(Counter(people).values(), default=0) < 2:
        raise BylineError("No ORCID stands on two papers here, so there is nothing to score.", "no_orcids")
    hidden = replace(whole, orcid=np.full_like(orcid, -1), orcids=[])
    resolution = resolve(hidden, wanted=orcid >= 0, progress=progress)
    authors = resolution.author[np.searchsorted(resolution.mentions, bearers)]
    group_of: dict[int, str] = {}
    for person, name in zip(people, whole.name[bearers].tolist(), strict=True):
        group_of.setdefault(person, whole.names[name].key)
    return Assessment(score(people, authors.tolist(), map(group_of.get, people)), len(people), len(group_of))
