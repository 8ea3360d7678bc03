"""One author's recommendations, from the ranking to the reasons."""

from collections.abc import Iterator
from typing import NamedTuple

from kg.recommending import lineage, ranking
from kg.recommending.index import Index
from kg.recommending.kinds import What
from kg.recommending.reasons import Reason, reasons
from kg.recommending.signals import Surroundings

# After so many candidates in a row with no reason, the rest are too far away to be worth the time.
MOST_UNEXPLAINED = 30


class Answer(NamedTuple):
    number: int  # an author or a paper
    score: float
    reasons: list[Reason]


def answers(index: Index, author: int, what: What) -> Iterator[Answer]:
    """The best first. A candidate for which no reason can be given is left out."""
    around = Surroundings(index, author)
    if what is What.PAST_MENTORS:
        found = lineage.past_mentors(index, author)
    elif what is What.STUDENTS:
        found = lineage.students(index, author)
    else:
        found = ranking.ranked(ranking.candidates(around, what), ranking.shipped()[what])
    unexplained = 0
    for number, score in zip(found.numbers.tolist(), found.scores.tolist(), strict=True):
        why = reasons(around, what, number)
        unexplained = 0 if why else unexplained + 1
        if why:
            yield Answer(number, score, why)
        elif unexplained == MOST_UNEXPLAINED:
            return
