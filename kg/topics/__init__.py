"""The grouped author-topic model of Dai and Storkey: research groups, topics and people, without labels."""

from kg.topics.fitting import fit, fold_in
from kg.topics.resolving import resolve

__all__ = ["fit", "fold_in", "resolve"]
