"""The academic network as arrays: what every model works on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from kg.core.arrays import Floats, Ints, Ragged
from kg.text.names import Name
from kg.text.names.commonness import NameParts, commonness, count, parts_of


@dataclass(frozen=True)
class Tables:
    """Papers and all their personal mentions as columns, in any order. What is absent is "", 0 or an empty list."""

    paper_ids: list[str] = field(default_factory=list)
    sort_keys: list[str] = field(default_factory=list)  # unlike ids, the same after any history of imports
    titles: list[str] = field(default_factory=list)
    abstracts: list[str] = field(default_factory=list)
    years: list[int] = field(default_factory=list)
    venues: list[str] = field(default_factory=list)  # keys
    fields: list[Sequence[str]] = field(default_factory=list)  # likewise
    # Cited works. One that is in the graph goes by its sort key.
    references: list[Sequence[str]] = field(default_factory=list)

    mention_ids: list[str] = field(default_factory=list)
    mention_papers: list[str] = field(default_factory=list)  # the paper's id
    positions: list[int] = field(default_factory=list)
    names: list[str] = field(default_factory=list)  # as written
    affiliations: list[Sequence[str]] = field(default_factory=list)
    institutions: list[Sequence[str]] = field(default_factory=list)  # keys
    orcids: list[str] = field(default_factory=list)
    emails: list[str] = field(default_factory=list)
    source_ids: list[Sequence[str]] = field(default_factory=list)  # each as KIND:ID, such as `scopus:7005`


@dataclass(frozen=True)
class Corpus:
    """A whole corpus, or the neighbourhood of some of its names.

    Arrays hold numbers into the vocabulary named beside them, and -1 for what is absent. Papers and vocabularies are in
    the order of their digests, and mentions by paper and position. So the order of the input leaves no trace, and any
    two things stand in the same order in a neighbourhood as in the whole.
    """

    paper_ids: list[str]
    work: Ints  # (papers,) into works, rising: the paper as others cite it
    year: Ints  # (papers,) 0 where unknown
    venue: Ints  # (papers,) into venues
    paper_fields: Ragged  # into fields
    title_words: Ragged  # into words, in the text's order
    abstract_words: Ragged  # likewise
    paper_references: Ragged  # into works
    paper_mentions: Ragged  # its values are simply 0, 1, 2, …

    mention_ids: np.ndarray[Any, Any]  # (mentions,) of strings
    mention_keys: Ints  # (mentions,) their digests
    paper: Ints  # (mentions,) rising
    position: Ints  # (mentions,)
    written: Ints  # (mentions,) into written_names
    name: Ints  # (mentions,) into names
    mention_institutions: Ragged  # into institutions
    mention_affiliation_words: Ragged  # into affiliation_words
    orcid: Ints  # (mentions,) into orcids
    email: Ints  # (mentions,) into emails
    mention_source_ids: Ragged  # into source_ids

    venues: list[str]
    fields: list[str]
    words: list[str]  # stems
    shown_words: list[str]  # the commonest spelling of each stem
    written_names: list[str]
    names: list[Name]
    institutions: list[str]
    affiliation_words: list[str]
    orcids: list[str]
    emails: list[str]
    source_ids: list[str]
    # The digests of each vocabulary, by its name. Of `works` only these are kept.
    keys: dict[str, Ints]

    @property
    def papers(self) -> int:
        return len(self.paper_ids)

    @property
    def mentions(self) -> int:
        return len(self.mention_ids)

    @property
    def works(self) -> int:
        return len(self.keys["works"])

    @cached_property
    def name_parts(self) -> NameParts:
        return parts_of(self.names)

    @cached_property
    def commonness(self) -> Floats:
        """(names, 3) by this corpus's own counts: see `kg.text.names.commonness.commonness`."""
        return commonness(self.name_parts, count(self.name_parts))
