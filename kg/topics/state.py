"""What the sampler observes and what it infers, as tuples of arrays that kernels take whole."""

from typing import NamedTuple

from kg.core.arrays import Bools, Floats, Ints, Ragged
from kg.topics.sticks import Sticks


class Names(NamedTuple):
    """The corruption model and the prior on canonical names. Both kinds of name share one numbering."""

    sources: Ragged  # for each name as seen, the canonical names that can give it, rising
    chance: Floats  # beside `sources.values`: f(seen | canonical)
    running: Floats  # beside `sources.values`: the sum of H(canonical) f along the row so far


class Mentions(NamedTuple):
    of_paper: Ints  # (papers + 1,) a paper's mentions are consecutive
    paper: Ints
    name: Ints
    block: Ints  # an entity stays inside one block
    crowded: Bools  # the paper has another mention of the same block


class Peers(NamedTuple):
    """Where moves look for candidates. It never changes, so that looking there keeps detailed balance."""

    near: Ragged  # for each mention, the most similar ones in its block
    of_name: Ragged
    of_block: Ragged


class Traits(NamedTuple):
    """What a mention says about its person. An entity has a Dirichlet-multinomial for each facet."""

    of_mention: Ragged  # leaving out traits that no other mention of the block has, which only count in `lengths`
    lengths: Ints  # (mentions, facets)
    facet: Ints  # (traits,)
    mass: Floats  # (traits,) the Dirichlet's parameter
    bonus: Floats  # (traits,) what an entity pays, in log odds, to have the trait at all
    concentration: Floats  # (facets,) the sum of `mass` over the facet's whole vocabulary
    power: Floats  # (facets,) tempers the facet's likelihood


class Entities(NamedTuple):
    sticks: Sticks
    of_mention: Ints
    canonical: Ints
    in_group: Ints  # tally of (group, entity)
    on_paper: Ints  # tally of (paper, entity), for crowded mentions
    traits: Ints  # tally of (entity, trait)
    lengths: Ints  # (capacity, facets)


class Membership(NamedTuple):
    sticks: Sticks
    of_paper: Ints
    mentions: Ints  # (capacity,) how many each group has
    words: Ints  # (capacity,)
    # Only where a document is cut into parts, which then take the place of papers; otherwise empty.
    document: Ints
    parts: Ragged
    in_document: Ints  # tally of (document, group)


class Topics(NamedTuple):
    sticks: Sticks
    of_word: Ints  # -1 until the word is first sampled
    in_group: Ints  # tally of (group, topic)
    # Rows of (topic, count). A term's or a paper's rows start at its place in `starts`, and `used` are filled.
    term_starts: Ints
    term_used: Ints
    term_rows: Ints
    paper_starts: Ints
    paper_used: Ints
    paper_rows: Ints
