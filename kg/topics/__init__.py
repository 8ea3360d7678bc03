"""The grouped author-topic model of Dai and Storkey: research groups, topics and people, without labels."""

from kg.topics.fitting import fit
from kg.topics.resolving import resolve

__all__ = ["fit", "resolve"]
