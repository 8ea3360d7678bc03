"""A decision between two mentions, packed into the few bytes that the graph keeps beside a mention's author.

The layout is part of the graph's format: the other mention's id, the probability in ten-thousandths, the rule, the
number of weights, and a signed byte for each weight in tenths of log-odds. Links may follow one another.
"""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from kg.corpus.reasons import Rule

HEAD = struct.Struct("<8sHBB")
PROBABILITY_STEPS = 10_000
WEIGHT_STEPS = 10


class Link(NamedTuple):
    mention: str
    other: str
    probability: float  # that the two sides are one person
    rule: Rule
    weights: tuple[float, ...]  # log-odds, in the order of `kg.corpus.reasons.KINDS`


def strength(probability: float, rule: int) -> tuple[bool, float]:
    """Orders joins: a shared identifier is stronger than any score."""
    return rule in (Rule.ORCID, Rule.EMAIL), probability


def heads(packed: bytes | None) -> Iterator[tuple[str, float, int, int]]:
    """Each link's other mention, probability, rule and offset: the quick way through many."""
    at = 0
    while packed and at < len(packed):
        other, steps, rule, count = HEAD.unpack_from(packed, at)
        yield other.hex(), steps / PROBABILITY_STEPS, rule, at
        at += HEAD.size + count


def unpack(mention: str, packed: bytes | None) -> Iterator[Link]:
    for other, probability, rule, at in heads(packed):
        assert packed
        weights = struct.unpack_from(f"{packed[at + HEAD.size - 1]}b", packed, at + HEAD.size)
        yield Link(mention, other, probability, Rule(rule), tuple(weight / WEIGHT_STEPS for weight in weights))
