"""What an answer about a decision is expected to gain: the chance that it is wrong, times the error at stake.

Error is counted as B-cubed does, in mentions. If sides of a and b mentions are wrongly together, each mention of the
first loses b / (a + b) of its precision, so all lose 2ab / (a + b). Wrongly apart, they lose as much recall.

An error counts for more where it touches a much published person, since those head every list and report.
"""

import math
from collections.abc import Sequence

from kg.authors.links import heads
from kg.authors.stored import Decision

# Questions that gain less than a fiftieth of a mention are not worth a curator's time.
LEAST_GAIN = 0.02


def at_stake(first: int, second: int) -> float:
    return 2 * first * second / (first + second)


def prominence(size: int) -> float:
    """What an error counts for in an author with so many mentions: 1 for one, and about 7 for a hundred."""
    return math.log2(1 + size)


def gain_bound(person: Sequence[Decision]) -> float | None:
    """No question stored with this person's mentions gains more, however the other authors grow."""
    size, inside = len(person), {decision.mention for decision in person}
    wrongly_joined = wrongly_apart = 0.0
    has_tree = False
    for decision in person:
        for other, probability, _, _ in heads(decision.join):
            has_tree = True
            if other in inside:
                wrongly_joined = max(wrongly_joined, 1 - probability)
            else:
                wrongly_apart = max(wrongly_apart, probability)
        if decision.rivals:
            wrongly_apart = max(wrongly_apart, *(link[1] for link in heads(decision.rivals)))
    if size > 1 and not has_tree:
        wrongly_joined = 1 - min(decision.confidence for decision in person)
    bound = max(wrongly_joined * size / 2, wrongly_apart * 2 * size) * prominence(size)
    return round(bound + 0.005, 2) if bound >= LEAST_GAIN else None
