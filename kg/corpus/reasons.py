"""The words in which decisions are stored. The graph keeps their positions and numbers, so only ever append."""

from enum import IntEnum

KINDS = (
    "name",  # how the two names relate, and how common they are
    "coauthors",
    "network",  # co-authors of co-authors, and the adversarial model's vectors
    "affiliation",
    "venue",
    "text",  # title, abstract and keywords
    "references",
    "years",
    "group",  # the sampler's research groups
    "source_ids",  # other databases' author ids
)


class Rule(IntEnum):
    """What settled a decision."""

    SCORE = 0
    ORCID = 1
    EMAIL = 2
    SAME_PAPER = 3
    NAME_CONFLICT = 4
    OTHER_ORCID = 5
    STAFF = 6
    CORRECTION = 7
