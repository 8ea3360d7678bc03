import random

import pytest

from kg.corpus import blocking
from kg.corpus.records import corpus_of
from kg.sources.records import Record, RecordAuthor

LABS = {
    "kelp": (
        ("Ysolde Marrowgate", "Tobiah Quennell", "Wei Wang"),
        "kelp urchin canopy grazing reef seaweed tide coast",
    ),
    "laser": (
        ("Ottoline Brisk", "Caspian Thornquist", "Wei Wang"),
        "laser thulium fibre pulse cavity beam diode optic",
    ),
}


@pytest.fixture(scope="session")
def lab_papers():
    """Papers of two labs, each with a Wei Wang of its own. A paper's id starts with its lab."""

    def make(count=12, first=0):
        chance = random.Random(first)
        return [
            Record(
                "test",
                f"{lab}{number:03}",
                tuple(RecordAuthor(name, affiliations=(f"Institute of {lab}",)) for name in team),
                " ".join(chance.sample(words.split(), 5)),
                venue=f"{lab} letters",
            )
            for lab, (team, words) in LABS.items()
            for number in range(first, first + count)
        ]

    return make


@pytest.fixture(scope="session")
def arrays():
    def make(records):
        built = corpus_of(records)
        return built, blocking.build(built)

    return make
