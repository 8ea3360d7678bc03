import numpy as np
import pytest

from kg.corpus import blocking
from kg.corpus.records import corpus_of
from kg.sources.records import Record, RecordAuthor


@pytest.fixture(scope="session")
def built():
    """Makes a corpus and its blocks from (title, name, name, ...) for each paper."""

    def build(papers):
        records = [
            Record("test", f"p{number:05}", tuple(RecordAuthor(name) for name in names), title)
            for number, (title, *names) in enumerate(papers)
        ]
        made = corpus_of(records)
        return made, blocking.build(made)

    return build


@pytest.fixture(scope="session")
def namesakes():
    """Invents papers whose first author is always Wei Wang. Paper `i` is by person `i % people`."""

    def invent(people, each, colleagues=5, seed=0):
        random = np.random.default_rng(seed)

        def word():
            return "".join(random.choice(list("bcdfgklmnprstvz")) + random.choice(list("aeiou")) for _ in range(4))

        words = [[word() for _ in range(12)] for _ in range(people)]
        teams = [[f"{word()} {word()}".title() for _ in range(colleagues)] for _ in range(people)]
        return [
            (" ".join(random.choice(words[person], 5)), "Wei Wang", *map(str, random.choice(teams[person], 2, False)))
            for _ in range(each)
            for person in range(people)
        ]

    return invent
