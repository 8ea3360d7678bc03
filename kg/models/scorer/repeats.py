"""Names that one paper lists twice, by mistake or for two people whom nothing on it tells apart.

Two mentions on one paper are two authors. If the second took part from the start, it would gather half of the person's
papers, and the two halves could never be joined. So it waits until the others have been decided.
"""

import numpy as np

from kg.core.arrays import Bools, Floats, Ints, Ragged, kernel, ragged
from kg.corpus.blocks import NameRelations, find
from kg.models.evidence.channels import Channel
from kg.models.evidence.neighbourhood import Neighbourhood

# A name that stands beside a related one on more than this share of its papers, and on more than one, is another's.
RARELY = 0.03


def repeated(neighbourhood: Neighbourhood) -> Bools:
    """(mentions,) the later of two at one institution on a paper, under one name or related ones that seldom meet."""
    _, name, mentions = np.unique(neighbourhood.name, return_inverse=True, return_counts=True)
    # Equal for equal sets of institutions.
    numbers = np.arange(1, len(neighbourhood.channel) + 1)
    place = neighbourhood.traits @ (np.sqrt(numbers) * (neighbourhood.channel == Channel.INSTITUTION))
    same, related = _later(ragged(neighbourhood.twins), neighbourhood.name, place, neighbourhood.relations)
    return same | (related & (np.bincount(name, related) <= np.maximum(RARELY * mentions, 1))[name])


@kernel
def _later(papers: Ragged, name: Ints, place: Floats, relations: NameRelations) -> tuple[Bools, Bools]:
    same, related = np.zeros(len(name), np.bool_), np.zeros(len(name), np.bool_)
    for paper in range(len(papers.starts) - 1):
        mentions = papers.values[papers.starts[paper] : papers.starts[paper + 1]]
        for at in range(1, len(mentions)):
            later = mentions[at]
            for earlier in mentions[:at]:
                if abs(place[earlier] - place[later]) < 1e-6:
                    same[later] |= name[earlier] == name[later]
                    related[later] |= find(relations, name[earlier], name[later]) >= 0
    return same, related
