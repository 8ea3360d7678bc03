"""The sampler's settings. The defaults serve every corpus; the others are for the paper's comparisons."""

from dataclasses import dataclass
from typing import Literal

Corruption = Literal["pair-hmm", "bigram", "trigram", "jaro-winkler"]
Model = Literal["grouped", "group-per-word", "words-with-authors", "without-abstracts"]


@dataclass(frozen=True)
class Facet:
    """One kind of trait, and how much it says about a person."""

    kind: Literal["coauthors", "affiliation", "venue", "text", "orcid", "email"]
    concentration: float  # when low, a person is expected to repeat a few values
    power: float  # tempers the likelihood, since one paper's traits are far from independent
    # Extra weight on having a value at all. Counts alone would cut a prolific author into subjects.
    bonus: float


COAUTHORS = Facet("coauthors", 3, 0.2, 1.4)
FACETS = (
    COAUTHORS,
    Facet("affiliation", 10, 0.2, 0.4),
    Facet("venue", 3, 0.4, 0.6),
    Facet("text", 2000, 0.4, 0.2),
    Facet("orcid", 0.01, 1.0, 3.0),
    Facet("email", 0.3, 1.0, 2.0),
)


@dataclass(frozen=True)
class Settings:
    model: Model = "grouped"
    corruption: Corruption = "pair-hmm"
    facets: tuple[Facet, ...] = FACETS  # with none, the likelihood is the paper's own
    words: int | None = 24  # the most that topics read of one paper
    group_sweeps: int = 3  # in an iteration, beside one of topics and one of entities
    chains: int = 4
    burn_in: int = 15  # iterations of eager moves
    round: int = 10  # iterations between comparisons of the chains
    most_rounds: int = 3
    linkage: float = 0.55  # the share of samples in which two clusters must be together
