"""The sampler's settings. The defaults serve every corpus; the others are for the paper's comparisons."""

from dataclasses import dataclass
from typing import Literal

Corruption = Literal["pair-hmm", "bigram", "trigram", "jaro-winkler"]
Model = Literal["grouped", "group-per-word", "words-with-authors", "without-abstracts"]


@dataclass(frozen=True)
class Facet:
    """One kind of trait. A low concentration expects a person to repeat a few values; the power tempers it."""

    kind: Literal["coauthors", "affiliation", "venue", "text", "identifiers"]
    concentration: float
    power: float


FACETS = (
    Facet("coauthors", 30, 0.5),
    Facet("affiliation", 100, 0.4),
    Facet("venue", 30, 0.7),
    Facet("text", 1000, 0.4),
)


@dataclass(frozen=True)
class Settings:
    model: Model = "grouped"
    corruption: Corruption = "pair-hmm"
    facets: tuple[Facet, ...] = FACETS  # with none, it is the paper's own model
    words: int | None = 24  # the most that are taken from one paper
    group_sweeps: int = 10
    chains: int = 4
    burn_in: int = 20  # iterations of eager moves
    round: int = 20  # iterations between comparisons of the chains
    most_rounds: int = 5
    linkage: float = 0.5
    scale: float = 1.0
    power: float = 1.0
    text: int = 64
    chinese: float = 1.0
