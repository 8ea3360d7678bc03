"""Collaborators, papers and mentors for an author, and the author's probable past mentors and students."""

from kg.lookup.recommendations.answering import Recommendation, for_authors, recommend
from kg.recommending.kinds import What

__all__ = ["Recommendation", "What", "for_authors", "recommend"]
