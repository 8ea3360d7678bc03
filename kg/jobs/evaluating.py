"""Measuring a workspace's authors: against a file of labels, or against the corpus's own identifiers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.exports import assignment
from kg.sources.labels import Label
from kg.store.graph import Graph
from kg.training.metrics import Scores, score

if TYPE_CHECKING:
    from kg.core.arrays import Ints
    from kg.corpus.network import Corpus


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


def against_identifiers(graph: Graph, orcids: bool, progress: Progress = silent) -> Assessment:
    """Resolves the corpus with its ORCIDs hidden, or else its sources' author ids, and scores against those.

    Corrections and the staff list play no part, and nothing is written.
    """
    import numpy as np

    from kg.core.arrays import single
    from kg.corpus import blocking
    from kg.corpus.building import build
    from kg.models.evidence.identifiers import identify
    from kg.models.methods import resolve
    from kg.store import neighbourhoods

    # Sources build their ids on ORCIDs, so hiding those means hiding both.
    with graph.lease("evaluate"):
        whole = build(neighbourhoods.whole(graph, not orcids, progress))
    person = identify(whole, blocking.build(whole)).orcid if orcids else _source_id(whole)
    bearers = np.flatnonzero(person >= 0)
    people = person[bearers].tolist()
    if max(Counter(people).values(), default=0) < 2:
        what, code = ("ORCID", "no_orcids") if orcids else ("source's author id", "no_source_ids")
        raise BylineError(f"No {what} stands on two papers here, so there is nothing to score.", code)

    nothing = np.full(whole.mentions, -1, np.int32)
    hidden = replace(whole, orcid=nothing) if orcids else replace(whole, mention_source_ids=single(nothing))
    resolution = resolve(hidden, wanted=person >= 0, progress=progress)
    authors = resolution.author[np.searchsorted(resolution.mentions, bearers)]
    group_of: dict[int, str] = {}
    for each, name in zip(people, whole.name[bearers].tolist(), strict=True):
        group_of.setdefault(each, whole.names[name].key)
    return Assessment(score(people, authors.tolist(), map(group_of.get, people)), len(people), len(group_of))


def _source_id(corpus: "Corpus") -> "Ints":
    """(mentions,) each one's id from the source that gives most, or -1."""
    import numpy as np

    from kg.core.arrays import coded

    ids, person = corpus.mention_source_ids, np.full(corpus.mentions, -1, np.int32)
    source = coded(text.partition(":")[0] for text in corpus.source_ids)[0][ids.values]
    kept = source == np.bincount(source, minlength=1).argmax()
    person[ids.owners[kept]] = ids.values[kept]
    return person
