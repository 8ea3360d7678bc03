"""Sources' own author ids as evidence: Scopus's, OpenAlex's and others.

They come from other algorithms, which split a person more often than they lump two. So the same id speaks strongly
for one person, and different ids weakly for two. They shift the trees' log-odds, so a mistake can be outweighed.
"""

import numpy as np

from kg.core.arrays import Floats, Ints
from kg.models.evidence.clusters import Clusters
from kg.models.evidence.neighbourhood import Neighbourhood

# Log-odds. The second is for an id on one paper, and it grows with the log of the papers under the smaller id.
SAME, DIFFERENT, BY_SIZE, MOST_DIFFERENT = 5.0, 0.5, 1.5, 3.5


def shift(neighbourhood: Neighbourhood, clusters: Clusters, first: Ints, second: Ints) -> Floats:
    """(pairs,) what the ids of two clusters add to the log-odds of one person."""
    if not neighbourhood.source_ids.nnz:
        return np.zeros(len(first), np.float32)
    ids, sources = clusters.membership @ neighbourhood.source_ids, clusters.membership @ neighbourhood.sources
    covered, comparable = [], []
    for own, other in ((first, second), (second, first)):
        # Only ids from a source that the other side has too can agree or differ.
        comparable.append((sources[own] * sources[other].sign()).sum(axis=1))
        covered.append((ids[own] * ids[other].sign()).sum(axis=1) / np.maximum(comparable[-1], 1))
    same = np.sqrt(covered[0] * covered[1])
    papers = (ids.sign() * neighbourhood.source_ids.sum(axis=0)).max(axis=1).toarray().ravel()
    smaller = np.maximum(np.minimum(papers[first], papers[second]), 1)
    different = np.minimum(DIFFERENT + BY_SIZE * np.log(smaller), MOST_DIFFERENT)
    return ((SAME * same - different * (1 - np.maximum(*covered))) * (comparable[0] > 0)).astype(np.float32)
