"""Research groups at the scale of a laboratory: a leading author, and those who write mostly with that author.

The sampler's groups are teams of a few papers, which suits evidence but scatters a laboratory over dozens of them.
"""

import numpy as np

from kg.core.arrays import Bools, Ints, Sparse, one_each
from kg.core.ranking import greatest, leading

# One paper together makes nobody a member, and one member makes no group.
LEAST_PAPERS = LEAST_MEMBERS = 2
GROUP_PAPERS = 3
# Someone who has this share of their papers with a more prolific author is in that author's group.
FOLLOWING = 0.5
# A member has at least this share of their own papers in the group, and is in at most so many groups.
LEAST_SHARE, MOST_GROUPS = 0.2, 3


def laboratories(wrote: Sparse) -> tuple[Ints, Sparse]:
    """Each paper's group or -1, and (groups, authors) the members' numbers of papers in it.

    `wrote` is (papers, authors), with a 1 for each author of a paper.
    """
    papers = wrote.sum(axis=0)
    # From here on authors go by rank, the most prolific first, and so win ties.
    ranked = np.argsort(-papers, kind="stable")[: np.count_nonzero(papers >= LEAST_PAPERS)]
    regular, papers = wrote[:, ranked], papers[ranked]
    if not len(ranked):
        return np.full(wrote.shape[0], -1), Sparse((0, wrote.shape[1]), dtype=np.float32)
    home = _homes(Sparse(regular.T @ regular), papers)

    followed = np.bincount(home)[home] >= LEAST_MEMBERS
    group, _ = greatest(regular @ one_each(np.where(followed, home, -1), len(home)))
    held = Sparse(regular.T @ one_each(group, len(home)))
    own = np.repeat(papers, np.diff(held.indptr))
    held.data[(held.data < LEAST_PAPERS) | (held.data < LEAST_SHARE * own)] = 0
    members = Sparse(leading(held, MOST_GROUPS).T)

    sizes = np.bincount(group[group >= 0], minlength=len(home))
    kept = np.flatnonzero((np.diff(members.indptr) >= LEAST_MEMBERS) & (sizes >= GROUP_PAPERS))
    number = np.full(len(home) + 1, -1)
    number[kept] = np.arange(len(kept))
    members = members[kept]
    return number[group], Sparse((members.data, ranked[members.indices], members.indptr), (len(kept), wrote.shape[1]))


def _homes(together: Sparse, papers: Ints) -> Ints:
    """For each author, the leader with whom they write most. A leader is one who follows no other leader."""
    author = np.repeat(np.arange(len(papers)), np.diff(together.indptr))
    least = np.maximum(LEAST_PAPERS, FOLLOWING * papers[author])
    together.data[(together.indices >= author) | (together.data < least)] = 0
    together.eliminate_zeros()
    # Authors follow only those of a higher rank, so each round settles at least the next in rank.
    leads: Bools = np.diff(together.indptr) == 0
    while not np.array_equal(leads, settled := together @ leads == 0):
        leads = settled
    together.data *= leads[together.indices]
    return np.where(leads, np.arange(len(papers)), greatest(together)[0])
