"""Candidates for one author, and the signals by which they are ranked.

A signal is the logarithm of a walk's probability or of a count, or else a share or a cosine. The rankers are trained on
them, so a change here needs `python -m benchmarks.recommending train`.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kg.recommending.index import Index
from kg.recommending.publications import Bools, Floats, Ints, row

# Each source of candidates gives so many.
FROM_EACH = 300
# The papers most like an author's, from which walks by subject start.
NEAREST_PAPERS = 200


class Candidates(NamedTuple):
    numbers: Ints  # (candidates,) authors or papers, rising
    signals: dict[str, Floats]  # (candidates,) each


@dataclass(frozen=True)
class Surroundings:
    """Where walks from one author lead, and what the author writes about. Each part is worked out when first used."""

    index: Index
    author: int

    @cached_property
    def papers(self) -> Ints:
        return row(self.index.papers_of, self.author)

    @cached_property
    def own(self) -> Floats:
        """(papers,) the first step of every walk."""
        step = np.zeros_like(self.index.recency)
        step[self.papers] = self.index.recency[self.papers] / self.index.activity[self.author]
        return step

    @cached_property
    def coauthors(self) -> Floats:
        """(authors,) above zero for every co-author, and for nobody else."""
        return self._elsewhere(self.index.to_authors(self.own))

    @cached_property
    def coauthors_papers(self) -> Floats:
        return self.index.to_papers(self.coauthors)

    @cached_property
    def second(self) -> Floats:
        """(authors,) co-authors' co-authors."""
        return self._elsewhere(self.index.to_authors(self.coauthors_papers))

    @cached_property
    def profile(self) -> Floats:
        return self.index.profile(self.papers, self.own[self.papers])

    @cached_property
    def likeness(self) -> Floats:
        """(papers,) cosines with the author's profile."""
        return self.index.likeness(self.profile)

    @cached_property
    def nearest(self) -> Floats:
        """(papers,) a step to recent papers on the author's subjects."""
        fit = self.likeness**3 * np.sqrt(self.index.recency) * (self.own == 0)
        step, best = np.zeros_like(fit), greatest(fit, NEAREST_PAPERS)
        step[best] = fit[best]
        return _shares(step)

    @cached_property
    def wider_likeness(self) -> Floats:
        """(papers,) cosines with the nearest papers, which have words that the author's own happen to lack."""
        papers = np.flatnonzero(self.nearest)
        return self.index.likeness(self.index.profile(papers, self.nearest[papers]))

    @cached_property
    def same_venue(self) -> Floats:
        """(papers,) a step to a venue, and on to one of its papers."""
        venues, recency = self.index.publications.venues, self.index.recency
        return recency * (venues @ ((self.own @ venues) / np.maximum(recency @ venues, 1e-30)))

    @cached_property
    def colleagues(self) -> Floats:
        """(authors,) a step to an institution of the author's, and on to someone who wrote there."""
        found = self.index.publications
        paper, author, place = found.affiliations
        weight, mine = self.index.recency[paper], author == self.author
        there = _shares(np.bincount(place[mine], weight[mine], len(found.institutions)).astype(float))
        each = there / np.maximum(np.bincount(place, weight, len(there)), 1e-30)
        return np.bincount(author, weight * each[place], len(found.authors)).astype(np.float32)

    @cached_property
    def cited(self) -> Floats:
        """(papers,) above zero for those that the author has cited."""
        return _shares(self.own @ self.index.publications.cites)

    @cached_property
    def citing(self) -> Floats:
        """(papers,) above zero for those that cite the author."""
        return _shares(self.index.recency * (self.index.publications.cites @ (self.own > 0).astype(np.float32)))

    def _elsewhere(self, authors: Floats) -> Floats:
        authors[self.author] = 0
        return _shares(authors)


def people(around: Surroundings, allowed: Bools) -> Candidates:
    """Those of the allowed authors who have not written with this one."""
    index = around.index
    third = index.to_coauthors(around.second)
    fourth = index.to_coauthors(third)
    on_subject = index.to_authors(around.nearest)
    walks = {
        "second": around.second,
        "third": third,
        "fourth": fourth,
        "sixth": index.to_coauthors(index.to_coauthors(fourth)),
        "any_second": _shares(index.to_coauthors((around.coauthors > 0).astype(np.float32))),
        "on_subject": on_subject,
        "near_subject": index.to_coauthors(on_subject),
        "venue": index.to_authors(around.same_venue),
        "institution": around.colleagues,
        "cited": index.to_authors(around.cited),
        "citing": index.to_authors(around.citing),
    }
    subject, wider = (
        index.papers_of @ (index.recency * likeness) / index.profile_length
        for likeness in (around.likeness, around.wider_likeness)
    )
    is_new = allowed & (around.coauthors == 0)
    is_new[around.author] = False
    sources = ("second", "third", "sixth", "on_subject", "venue", "institution", "cited", "citing")
    found = _candidates([*(walks[name] for name in sources), wider * np.sqrt(index.activity)], is_new)
    led = np.bincount(index.publications.first + 1, index.recency, len(allowed) + 1)[found + 1]
    signals = {name: log_chance(walk[found]) for name, walk in walks.items()}
    signals |= {
        "subject": np.sqrt(subject[found]),
        "wider_subject": wider[found],
        "activity": np.log(index.activity[found] + 0.05),
        "papers": np.log(index.paper_counts[found]),
        "leading": led / index.activity[found],
        "idle": np.log1p(index.idle[found]),
        "career": np.log1p(index.career[found]),
        "teams": np.log((index.papers_of[found] @ (index.recency * index.size)) / index.activity[found]),
        "brought_on": np.log1p(index.brought_on[found]),
        "recently_brought_on": np.log1p(index.recently_brought_on[found]),
        "own_papers": np.full(len(found), np.log(len(around.papers))),
        "own_career": np.full(len(found), np.log1p(index.career[around.author])),
        "own_activity": np.full(len(found), np.log(index.activity[around.author] + 0.05)),
    }
    return Candidates(found, signals)


def papers(around: Surroundings) -> Candidates:
    """Papers that the author has neither written nor cited."""
    index, cites, teams = around.index, around.index.publications.cites, around.index.publications.teams
    alongside = _shares(index.recency * (cites @ around.cited))
    by_specialists = index.to_papers(index.to_authors(around.nearest))
    walks = {
        "by_coauthors": around.coauthors_papers,
        "by_second": index.to_papers(around.second),
        "by_third": index.to_papers(index.to_coauthors(around.second)),
        "by_specialists": by_specialists,
        "venue": around.same_venue,
        "by_cited": index.to_papers(index.to_authors(around.cited)),
        "cited_by_coauthors": _shares(around.coauthors_papers @ cites),
        "cited_on_subject": _shares(around.nearest @ cites),
        "cited_by_specialists": _shares(by_specialists @ cites),
        "cited_alongside": _shares(alongside @ cites),
        "cited_by_cited": _shares(around.cited @ cites),
        "same_references": alongside,
        "citing": around.citing,
    }
    is_new = (around.own == 0) & (around.cited == 0)
    sources = [walk for name, walk in walks.items() if name not in ("by_third", "venue", "by_cited")]
    alike = [around.wider_likeness * weight for weight in (index.recency**0.25, np.sqrt(index.citations))]
    found = _candidates([*sources, *alike, around.likeness], is_new)
    venues = index.publications.venues
    standing = teams @ np.log1p(index.activity) / index.size
    signals = {name: log_chance(walk[found]) for name, walk in walks.items()}
    signals |= {
        "subject": around.likeness[found],
        "wider_subject": np.sqrt(around.wider_likeness[found]),
        "age": np.log1p(index.age[found]),
        "recency": index.recency[found],
        "latest_citations": np.log1p(index.cited_in[found] @ index.recency**3),
        "citations": np.log1p(index.citations[found]),
        "recent_citations": np.log1p(index.recent_citations[found]),
        "authors_activity": standing[found],
        "authors_papers": teams[found] @ np.log1p(index.paper_counts) / index.size[found],
        "venue_activity": venues[found] @ ((standing @ venues) / np.maximum(venues.sum(axis=0), 1)),
        "teams": np.log(index.size[found]),
        "has_citations": np.full(len(found), float(index.citations.any())),
        "has_references": np.full(len(found), float(cites.nnz > 0)),
    }
    return Candidates(found, signals)


def greatest(values: Floats, count: int) -> Ints:
    """The positions of the greatest values above zero, the greatest first. Ties go to the earlier."""
    found = np.flatnonzero(values > 0)
    if len(found) > count > 0:
        found = found[values[found] >= np.partition(values[found], -count)[-count]]
    return found[np.argsort(-values[found], kind="stable")[:count]]


def _candidates(sources: list[Floats], allowed: Bools) -> Ints:
    return np.unique(np.concatenate([greatest(source * allowed, FROM_EACH) for source in sources]))


def _shares(weights: Floats) -> Floats:
    return (weights / max(float(weights.sum()), 1e-30)).astype(np.float32, copy=False)


def log_chance(probabilities: Floats) -> Floats:
    """0 where a walk never comes, and 1 more for each factor of e above one in 100,000."""
    return np.log1p(probabilities * 1e5)
