from hypothesis import given, settings
from hypothesis import strategies as st

from kg.papers.index import PaperIndex
from kg.papers.merging import arriving, digest_of
from kg.papers.regrouping import regroup
from kg.papers.rulings import Rulings
from kg.sources.records import Record, RecordAuthor

TITLES = ["Meltwater drainage beneath a temperate glacier", "Capacity fade in nickel-rich cathodes"]
KEYS = [f"{source}:{id}" for source in "ab" for id in "12"]
NAMES = st.lists(st.sampled_from(["Ann Roe", "Roe A", "Carl Poe", "Di Doe"]), min_size=1, max_size=3)
STATES = st.tuples(NAMES, st.sampled_from(TITLES), st.sampled_from([2020, 2023]), st.sampled_from(["", "10.1/x"]))
PAIRS = st.lists(st.sampled_from(KEYS), min_size=2, max_size=2, unique=True)
STEPS = st.tuples(st.sampled_from(KEYS), st.none() | STATES) | st.tuples(st.sampled_from(["join", "part"]), PAIRS)


def has_no_namesakes(names):
    """Two in one list may change places when it is aligned with another paper's."""
    return len({name.replace("Roe A", "Ann Roe") for name in names}) == len(names)


class Shelf:
    """Papers as a graph would hold them."""

    def __init__(self):
        self.index, self.papers = PaperIndex(), {}

    def step(self, key, value):
        changes = {}
        if key in ("join", "part"):
            self.index.rulings = Rulings([value]) if key == "join" else Rulings(parts=[(value[:1], value[1:])])
        elif value:
            names, title, year, doi = value
            record = Record(*key.split(":"), tuple(RecordAuthor(name) for name in names), title, year=year, doi=doi)
            changes[key] = arriving(record, digest_of(record), ())
        elif key in self.index.records:
            changes[key] = None
        change = regroup(self.index, list(self.papers.values()), changes, set())
        for paper in change.before:
            del self.papers[paper.id]
        for paper in change.after + change.new:
            assert self.papers.setdefault(paper.id, paper) is paper
        return change

    def mentions(self):
        return {each.key: list(each.mentions) for paper in self.papers.values() for each in paper.records}


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(STEPS, min_size=4, max_size=12))
def test_a_mention_id_is_on_one_paper_and_stays_with_one_family_name(steps):
    shelf, families = Shelf(), {}
    for step in steps:
        shelf.step(*step)
        ids = [mention for paper in shelf.papers.values() for mention in paper.mentions]
        assert len(ids) == len(set(ids)) and shelf.index.papers == shelf.papers.keys()
        for paper in shelf.papers.values():
            assert {mention for each in paper.records for mention in each.mentions} == set(paper.mentions)
            for each in paper.records:
                for mention, author in zip(each.mentions, each.record.authors, strict=True):
                    family = next(word for word in author.name.split() if word.endswith("oe"))
                    assert families.setdefault(mention, family) == family


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(STATES.filter(lambda state: has_no_namesakes(state[0])), min_size=4, max_size=4), PAIRS)
def test_taking_a_join_back_gives_each_record_its_mention_ids_again(states, pair):
    shelf = Shelf()
    for step in zip(KEYS, states, strict=True):
        shelf.step(*step)
    before = shelf.mentions()
    homes = {shelf.index.records[key].paper for key in pair}
    shelf.step("join", [key for key in KEYS if shelf.index.records[key].paper in homes])
    assert len({shelf.index.records[key].paper for key in pair}) == 1
    shelf.step("join", [])
    assert shelf.mentions() == before
