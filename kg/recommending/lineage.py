"""Who an author's mentor and students probably were, from how their first papers were signed."""

import numpy as np

from kg.recommending.index import Index
from kg.recommending.publications import Ints, Sparse, row
from kg.recommending.ranking import Ranked

# The years, from the first paper on, in which an author may have been a student. Each counts less than the one before.
EARLY_YEARS, FADING = 7, 0.8
# How much more a paper counts that the student led.
LED = 2.0
# What adds to a co-author's log-odds: the logarithm of their papers together; the share of those signed last; signing
# last more often than first on all papers; and each year of having begun earlier, up to 3 and up to 10.
TOGETHER, SIGNED_LAST, USUALLY_LAST, FIRST_YEARS_AHEAD, YEARS_AHEAD = 2.0, 0.7, 1.5, 0.33, 0.08
# The odds of a mentor who is not in the corpus.
UNSEEN = 2.0
# Below these scores nobody is named as a mentor, or as a student.
LEAST_FOR_MENTOR, LEAST_FOR_STUDENT = 0.1, 0.5
# On a larger team, the order of names tells nothing.
LARGEST_TEAM = 15


def past_mentors(index: Index, author: int) -> Ranked:
    scores = _scores(index, np.array([author]))
    order = np.argsort(-scores.data, kind="stable")
    order = order[scores.data[order] >= LEAST_FOR_MENTOR]
    return Ranked(scores.indices[order], scores.data[order])


def students(index: Index, author: int) -> Ranked:
    """Those who began later, led a paper with this author, and more likely than not had the author as their mentor."""
    leads = np.unique(index.publications.first[row(index.papers_of, author)])
    leads = leads[(leads >= 0) & (index.began[leads] > index.began[author])]
    scores = _scores(index, leads)[:, [author]].toarray().ravel()
    order = np.argsort(-scores, kind="stable")
    order = order[scores[order] > LEAST_FOR_STUDENT]
    return Ranked(leads[order], scores[order])


def early_papers(index: Index, author: int) -> Ints:
    papers = row(index.papers_of, author)
    year = index.publications.year[papers]
    return papers[(year > 0) & (year - index.began[author] < EARLY_YEARS)]


def _scores(index: Index, authors: Ints) -> Sparse:
    """(authors, all authors) each early co-author's share of the odds of having been the mentor."""
    found, everyone = index.publications, len(index.began)
    place, paper = index.papers_of[authors].tocoo().coords
    since = found.year[paper] - index.began[authors[place]]
    is_early = (found.year[paper] > 0) & (since < EARLY_YEARS) & (index.size[paper] <= LARGEST_TEAM)
    at, other = found.teams[paper[is_early]].tocoo().coords
    place, paper, since = (column[is_early][at] for column in (place, paper, since))
    weight = FADING**since * np.where(found.first[paper] == authors[place], LED, 1) / np.sqrt(index.size[paper])

    pairs, pair = np.unique(place.astype(np.int64) * everyone + other, return_inverse=True)
    together = np.bincount(pair, weight)
    signed_last = np.bincount(pair, weight * (found.last[paper] == other)) / together
    place, other = np.divmod(pairs, everyone)
    lasts, firsts = (np.bincount(role + 1, minlength=everyone + 1)[other + 1] for role in (found.last, found.first))
    ahead = index.began[authors[place]] - index.began[other]
    odds = together**TOGETHER * np.exp(
        SIGNED_LAST * signed_last
        + USUALLY_LAST * (lasts - firsts) / (index.paper_counts[other] + 1)
        + FIRST_YEARS_AHEAD * np.minimum(ahead, 3)
        + YEARS_AHEAD * np.minimum(ahead, 10)
    )
    odds[other == authors[place]] = 0
    return Sparse((odds / (np.bincount(place, odds) + UNSEEN)[place], (place, other)), shape=(len(authors), everyone))
