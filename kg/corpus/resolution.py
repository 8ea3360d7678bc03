"""What every method answers: who is who, how sure that is, and why."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields

import numpy as np

from kg.core.arrays import Floats, Ints
from kg.corpus.reasons import KINDS


@dataclass(frozen=True)
class Links:
    """Decisions between two sets of mentions, each named by one mention from either side."""

    first: Ints = field(default_factory=lambda: np.empty(0, np.int32))  # (links,) mentions of the corpus
    second: Ints = field(default_factory=lambda: np.empty(0, np.int32))
    probability: Floats = field(default_factory=lambda: np.empty(0, np.float32))  # that the sides are one person
    rule: Ints = field(default_factory=lambda: np.empty(0, np.int8))  # a `kg.corpus.reasons.Rule`
    # (links, KINDS): the log-odds that each kind of evidence added to the score, or took from it.
    weights: Floats = field(default_factory=lambda: np.empty((0, len(KINDS)), np.float32))


def concatenated(parts: Sequence[Links]) -> Links:
    return Links(*(np.concatenate([getattr(part, f.name) for part in (Links(), *parts)]) for f in fields(Links)))


@dataclass(frozen=True)
class Groups:
    """The sampler's groups and topics, as plain arrays.

    `np.savez(file, **vars(groups))` saves it, and `Groups(**np.load(file))` reads it back.
    """

    paper_keys: Ints  # (papers,) rising digests, by which a later corpus finds them
    samples: Ints  # (papers, samples) each paper's group; numbers are comparable only within a column
    topic: Ints  # (papers,) the main one, or -1


@dataclass(frozen=True)
class Resolution:
    """A partition of whole blocks of mentions."""

    mentions: Ints  # (decided,) mentions of the corpus, rising
    author: Ints  # (decided,) equal for the mentions of one person
    confidence: Floats  # (decided,) the chance that the mention is with the right author
    # A tree over each author's mentions. A method that keeps no reasons leaves it empty.
    joins: Links = field(default_factory=Links)
    # For each author, the likeliest others that it was kept apart from.
    rivals: Links = field(default_factory=Links)
    # Research groups and topics, where this run fitted them.
    groups: Groups | None = None


def united(parts: Sequence[Resolution]) -> Resolution:
    """One resolution from several of different blocks."""
    mentions, author, confidence = (
        np.concatenate([getattr(part, f.name) for part in parts]) for f in fields(Resolution)[:3]
    )
    order = np.argsort(mentions)
    joins, rivals = concatenated([part.joins for part in parts]), concatenated([part.rivals for part in parts])
    return Resolution(mentions[order], author[order], confidence[order], joins, rivals)
