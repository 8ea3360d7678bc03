"""The simple recommenders that Byline's are held against. Each gives a score to every author, or to every paper."""

from collections.abc import Callable

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from kg.recommending.index import Index
from kg.recommending.kinds import What
from kg.recommending.publications import Floats, Sparse, row
from kg.recommending.signals import Surroundings

Baseline = Callable[[int], Floats]


def baselines(index: Index, what: What) -> dict[str, Baseline]:
    """The target is set against those without a star."""
    if what is What.COLLABORATORS:
        return {"Adamic-Adar": _adamic_adar(index), "recent walks*": lambda author: Surroundings(index, author).second}
    papers = Sparse(TfidfTransformer().fit_transform(index.publications.texts.counts))
    profiles = Sparse(normalize(index.papers_of @ papers))
    if what is What.PAPERS:
        return {
            "popularity": lambda _: index.citations,
            "TF-IDF": lambda author: papers @ profiles[[author]].toarray()[0],
            "recent popularity*": lambda _: index.recent_citations,
        }
    return {
        "popularity": lambda _: index.paper_counts.astype(float),
        "TF-IDF": lambda author: profiles @ profiles[[author]].toarray()[0],
        "Adamic-Adar*": _adamic_adar(index),
    }


def frequent_senior(index: Index, author: int) -> int:
    """The most frequent co-author of the first five years among those who began earlier, or else among all."""
    papers = row(index.papers_of, author)
    together = index.publications.teams[papers[index.publications.year[papers] < index.began[author] + 5]].sum(axis=0)
    together[author] = 0
    return int(np.lexsort((index.paper_counts, together, (together > 0) & (index.began < index.began[author])))[-1])


def _adamic_adar(index: Index) -> Baseline:
    links = Sparse(index.papers_of @ index.publications.teams)
    links.setdiag(0)
    links.eliminate_zeros()
    links.data[:] = 1
    weight = 1 / np.log(np.maximum(np.diff(links.indptr), 2))
    return lambda author: weight[row(links, author)] @ links[row(links, author)]
