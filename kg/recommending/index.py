"""What is worked out once for a whole corpus, and the steps that walks take over it."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from kg.recommending.publications import Bools, Floats, Ints, Publications, Sparse

# A paper counts half as much after so many years.
HALF_LIFE = 1.5
# Beyond this age all papers count alike, so that no weight vanishes.
OLDEST = 30
# Someone who began to publish so many years before another is their senior.
SENIORITY = 5
# An established author has been publishing for `SENIORITY` years, and has so many papers.
ESTABLISHED_PAPERS = 5
# On a larger team, nobody has brought on anybody.
SMALL_TEAM = 10
_AUTHORS_AT_ONCE = 10_000


@dataclass(frozen=True)
class Index:
    publications: Publications
    now: int  # the latest year, but for a few papers dated later
    papers_of: Sparse  # (authors, papers)
    cited_in: Sparse  # (papers, papers)

    age: Floats  # (papers,) in years; the median where unknown
    recency: Floats  # (papers,) 1 for a paper of this year
    size: Floats  # (papers,) the number of authors, or 1
    citations: Floats  # (papers,) within the corpus or by a source, whichever is more
    recent_citations: Floats  # (papers,) within the corpus, each by its recency
    text_length: Floats  # (papers,) of the TF-IDF vector
    rarity: Floats  # (stems,) inverse document frequency

    began: Ints  # (authors,) the year of the first paper, or 0
    idle: Floats  # (authors,) the age of the latest paper
    activity: Floats  # (authors,) papers, each by its recency
    profile_length: Floats  # (authors,) of the sum of their papers' vectors, each by its recency
    brought_on: Floats  # (authors,) first authors' first papers that they were on as a senior
    recently_brought_on: Floats  # (authors,) each by its recency

    @property
    def paper_counts(self) -> Ints:
        return np.diff(self.papers_of.indptr)

    @property
    def career(self) -> Ints:
        """(authors,) years since the first paper."""
        return np.where(self.began > 0, np.maximum(self.now - self.began, 0), 0)

    @property
    def established(self) -> Bools:
        return (self.career >= SENIORITY) & (self.paper_counts >= ESTABLISHED_PAPERS)

    def to_papers(self, authors: Floats) -> Floats:
        """A step from each author to their papers, the recent ones more often."""
        return self.recency * (self.publications.teams @ (authors / self.activity))

    def to_authors(self, papers: Floats) -> Floats:
        """A step from each paper to one of its authors."""
        return self.papers_of @ (papers / self.size)

    def to_coauthors(self, authors: Floats) -> Floats:
        return self.to_authors(self.to_papers(authors))

    def profile(self, papers: Ints, weights: Floats) -> Floats:
        """(stems,) the weighted sum of some papers' TF-IDF vectors, at length 1."""
        summed = (weights / self.text_length[papers]) @ self.publications.texts.counts[papers] * self.rarity
        return (summed / max(np.linalg.norm(summed), 1e-30)).astype(np.float32)

    def likeness(self, profile: Floats) -> Floats:
        """(papers,) the cosine of each with a profile."""
        return self.publications.texts.counts @ (profile * self.rarity) / self.text_length


def index_of(found: Publications) -> Index:
    teams, counts, years = found.teams, found.texts.counts, found.year[found.year > 0]
    # One mistyped year must not make everything else old.
    now, usual = np.quantile(years, [0.99, 0.5], method="lower") if len(years) else (0, 0)
    age = np.clip(now - np.where(found.year > 0, found.year, usual), 0, OLDEST).astype(np.float32)
    recency, papers_of = 0.5 ** (age / HALF_LIFE), Sparse(teams.T)
    size = np.maximum(np.diff(teams.indptr), 1).astype(np.float32)

    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    # A word of one paper ties it to no other.
    rarity = (np.log((len(age) + 1) / (holders + 0.5)) * (holders > 1)).astype(np.float32)
    text_length = np.maximum(np.sqrt(counts.power(2) @ rarity**2), np.float32(1e-6))
    weighted = Sparse(papers_of @ sparse.diags_array(recency / text_length))
    profiles = (weighted[at : at + _AUTHORS_AT_ONCE] @ counts for at in range(0, teams.shape[1], _AUTHORS_AT_ONCE))
    squares = [np.empty(0, np.float32), *(_squared(profile) @ rarity**2 for profile in profiles)]

    paper, author = teams.tocoo().coords
    undated = np.iinfo(np.int32).max
    began, idle = np.full(teams.shape[1], undated, np.int32), np.full(teams.shape[1], OLDEST, np.float32)
    np.minimum.at(began, author, np.where(found.year > 0, found.year, undated)[paper])
    np.minimum.at(idle, author, age[paper])
    began[began == undated] = 0
    brought = _brought_on(found, began, size)
    return Index(
        publications=found,
        now=int(now),
        papers_of=papers_of,
        cited_in=Sparse(found.cites.T),
        age=age,
        recency=recency,
        size=size,
        citations=np.maximum(found.cites.sum(axis=0), found.cited_by).astype(np.float32),
        recent_citations=recency @ found.cites,
        text_length=text_length,
        rarity=rarity,
        began=began,
        idle=idle,
        activity=np.maximum(papers_of @ recency, np.float32(1e-9)),
        profile_length=np.maximum(np.sqrt(np.concatenate(squares)), np.float32(1e-12)),
        brought_on=np.bincount(brought[1], minlength=len(began)).astype(np.float32),
        recently_brought_on=np.bincount(brought[1], recency[brought[0]], len(began)).astype(np.float32),
    )


def _squared(matrix: Sparse) -> Sparse:
    """As `power(2)`, which would first sort each row."""
    return Sparse((matrix.data**2, matrix.indices, matrix.indptr), shape=matrix.shape)


def _brought_on(found: Publications, began: Ints, size: Floats) -> tuple[Ints, Ints]:
    """A paper and a senior for each newcomer who led a small team with that senior, in their first two years."""
    paper, author = found.teams.tocoo().coords
    newcomer = found.first[paper]
    is_early = (newcomer >= 0) & (found.year[paper] > 0) & (found.year[paper] - began[newcomer] < 2)
    is_senior = (began[author] > 0) & (began[newcomer] - began[author] >= SENIORITY)
    kept = np.flatnonzero(is_early & is_senior & (size[paper] <= SMALL_TEAM))
    kept = kept[np.argsort(found.year[paper[kept]], kind="stable")]
    once = kept[np.unique(author[kept].astype(np.int64) * len(began) + newcomer[kept], return_index=True)[1]]
    return paper[once], author[once]
