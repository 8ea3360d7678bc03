"""Who an author's mentor and students probably were, from how their first papers were signed."""

import numpy as np

from kg.recommending.index import SMALL_TEAM, Index
from kg.recommending.publications import Ints, Sparse, row
from kg.recommending.ranking import Ranked

# The years, from the first paper on, in which an author may have been a student. Each counts less than the one before.
EARLY_YEARS, FADING = 7, 0.8
# How much more a paper counts that the student led, and one that the mentor signed last.
LED, SIGNED_LAST = 2.0, 2.0
# The evidence for a mentor who is not in the corpus.
UNSEEN = 1.0
# Below these scores nobody is named as a mentor, or as a student.
LEAST_FOR_MENTOR, LEAST_FOR_STUDENT = 0.15, 0.4


def past_mentors(index: Index, author: int) -> Ranked:
    scores = _scores(index, np.array([author]))
    order = np.lexsort((scores.indices, -scores.data))
    order = order[scores.data[order] >= LEAST_FOR_MENTOR]
    return Ranked(scores.indices[order], scores.data[order])


def students(index: Index, author: int) -> Ranked:
    """Those who led a paper with this author, and whose likeliest mentor the author is."""
    leads = np.unique(index.publications.first[row(index.papers_of, author)])
    leads = leads[leads >= 0]
    scores = _scores(index, leads)
    own, best = scores[:, [author]].toarray().ravel(), scores.max(axis=1).toarray().ravel()
    order = np.argsort(-own, kind="stable")
    order = order[(own[order] >= LEAST_FOR_STUDENT) & (own[order] == best[order])]
    return Ranked(leads[order], own[order])


def early_papers(index: Index, author: int) -> Ints:
    papers = row(index.papers_of, author)
    year = index.publications.year[papers]
    return papers[(year > 0) & (year - index.began[author] < EARLY_YEARS)]


def _scores(index: Index, authors: Ints) -> Sparse:
    """(authors, all authors) each co-author's share of the evidence for having been the mentor."""
    found = index.publications
    place, paper = index.papers_of[authors].tocoo().coords
    since = found.year[paper] - index.began[authors[place]]
    is_early = (found.year[paper] > 0) & (since < EARLY_YEARS) & (index.size[paper] <= SMALL_TEAM)
    place, paper, since = place[is_early], paper[is_early], since[is_early]
    at, other = found.teams[paper].tocoo().coords
    place, paper, since, student = place[at], paper[at], since[at], authors[place[at]]

    # A mentor began earlier, which counts for more up to ten years.
    lead = index.began[student] - index.began[other]
    seniority = np.clip((lead + 1) / 10, 0, 1) * (other != student) * (found.last[paper] != student)
    roles = np.where(found.first[paper] == student, LED, 1) * np.where(found.last[paper] == other, SIGNED_LAST, 1)
    weight = FADING**since * roles * seniority / np.sqrt(index.size[paper])
    evidence = Sparse((weight, (place, other)), shape=(len(authors), len(found.authors)))
    evidence.eliminate_zeros()
    evidence.data **= 2
    evidence.data /= np.repeat(evidence.sum(axis=1) + UNSEEN, np.diff(evidence.indptr))
    return evidence
