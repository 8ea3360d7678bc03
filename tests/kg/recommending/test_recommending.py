import random
import subprocess
import sys

import numpy as np
import pytest

from kg.recommending import ranking
from kg.recommending.answers import answers
from kg.recommending.index import index_of
from kg.recommending.kinds import What
from kg.recommending.publications import Paper, publications_of, until
from kg.recommending.signals import Candidates, Surroundings
from kg.recommending.texts import texts_of
from kg.training import recommending

WORDS = ["kelp", "reef", "urchin", "glacier", "brine", "albedo", "sodium", "cathode", "the", "海冰"]
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def invented(seed, count):
    """Papers and their texts, with every gap that a real corpus has."""
    draw, papers = random.Random(seed), []
    for number in range(count):
        team = draw.choices(["", *(f"A{each:02}" for each in range(15))], k=draw.randrange(5))
        places = [(author, draw.choice("xyz")) for author in team if draw.random() < 0.3]
        year = draw.choice([0, 1700, *range(2005, 2022)])
        cites = [f"p{draw.randrange(count + 2):03}" for _ in range(draw.randrange(3))]
        papers.append(Paper(f"p{number:03}", "1", year, draw.choice(["", "v"]), draw.randrange(2), team, places, cites))
    return papers, {paper.id: " ".join(draw.choices(WORDS, k=draw.randrange(5))) for paper in papers}


def published(papers, texts, earlier=None):
    return publications_of(papers, texts_of(papers, lambda ids: [[texts[id] for id in ids]], earlier))


@pytest.mark.parametrize("count", [0, 1, 2, 5, 20, 60])
def test_answers_are_new_ordered_and_explained_in_any_corpus(count):
    papers, texts = invented(count, count)
    index = index_of(found := published(papers, texts))
    assert found.authors == sorted({author for paper in papers for author in paper.authors} - {""})
    for number, author in enumerate(found.authors):
        own = [paper for paper in papers if author in paper.authors]
        team = {each for paper in own for each in paper.authors}
        read = {id for paper in own for id in (paper.id, *paper.cites)}
        for what in What:
            given = list(answers(index, number, what))
            ids = [(found.papers if what is What.PAPERS else found.authors)[each.number] for each in given]
            scores = [each.score for each in given]
            assert scores == sorted(scores, reverse=True) and all(0 <= score <= 1 for score in scores)
            assert len(set(ids)) == len(ids) and author not in ids and all(each.reasons for each in given)
            assert set(ids) <= team if what in (What.PAST_MENTORS, What.STUDENTS) else not set(ids) & (team | read)
            if what is What.STUDENTS:
                assert all(next(answers(index, each.number, What.PAST_MENTORS)).number == number for each in given)


def test_only_changed_texts_are_read_and_they_count_as_in_a_fresh_index():
    papers, texts = invented(1, 40)
    earlier = published(papers[:30], texts)
    papers[7], texts["p007"] = papers[7]._replace(version="2"), "fjord kelp"
    changed = {id: texts[id] for id in ("p007", *list(texts)[30:])}
    kept, fresh = index_of(published(papers[5:], changed, earlier)), index_of(published(papers[5:], texts))
    for author in range(len(fresh.began)):
        assert np.allclose(Surroundings(kept, author).likeness, Surroundings(fresh, author).likeness, atol=1e-6)


def test_nothing_after_the_cut_off_reaches_the_signals():
    papers, texts = invented(2, 80)
    whole = published(papers, texts)
    cut = index_of(until(whole, 2015))
    alone = index_of(published([paper._replace(cited_by=0) for paper in papers if 0 < paper.year <= 2015], texts))
    assert alone.publications.authors == whole.authors
    for what in ranking.shipped():
        asked = recommending.questions(whole, cut, what, 99)
        assert asked or what is What.MENTORS
        for question in asked:
            ours, theirs = (ranking.candidates(Surroundings(index, question.author), what) for index in (cut, alone))
            assert list(ours.signals) == ranking.shipped()[what].signals and question.allowed[ours.numbers].all()
            assert np.allclose(list(ours.signals.values()), list(theirs.signals.values()), atol=1e-4)


def test_training_finds_the_signal_that_tells(monkeypatch):
    monkeypatch.setattr(recommending, "STEPS", 80)
    draw = np.random.default_rng(0)

    def example():
        signals = {"noise": draw.random(30), "fixed": np.ones(30), "telling": 50 - 9 * draw.random(30)}
        return Candidates(np.arange(30), signals), signals["telling"].argmin(keepdims=True)

    ranker = recommending.train([example() for _ in range(100)], ["noise", "fixed", "telling"])
    later = [example() for _ in range(50)]
    assert sum(answer in ranking.ranked(found, ranker).numbers[:2] for found, answer in later) >= 45
    assert ranker.direct[1] == 0


def test_answering_loads_neither_numba_nor_torch():
    code = "import sys, kg.lookup.recommendations; sys.exit(bool({'numba', 'torch'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
