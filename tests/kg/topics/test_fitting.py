import numpy as np
import pytest

from kg import topics
from kg.corpus.resolution import Groups
from kg.sources.records import Record, RecordAuthor
from kg.topics.summary import summarise


def fitted(corpus, blocks, seed=0):
    return topics.fit(corpus, blocks, np.arange(corpus.mentions), seed=seed)


def labs(corpus):
    return np.array([paper[:-3] for paper in corpus.paper_ids])


def test_groups_follow_the_labs_and_topics_their_words(lab_papers, arrays):
    corpus, blocks = arrays(lab_papers(30))
    groups = fitted(corpus, blocks)
    for sample in groups.samples.T:
        assert set(sample[labs(corpus) == "kelp"]).isdisjoint(sample[labs(corpus) == "laser"])
    assert len(set(groups.samples[:, -1])) <= 8
    people = zip(labs(corpus)[corpus.paper], corpus.written, strict=True)
    found, _ = summarise(corpus, groups, [f"{lab} {at}" for lab, at in people])
    assert set(groups.topic[labs(corpus) == "kelp"]) & set(groups.topic[labs(corpus) == "laser"]) <= {-1}
    assert [each.papers for each in found] == [30, 30] and all(each.topics for each in found)


def test_a_fit_repeats_and_is_saved_without_pickles(lab_papers, arrays, tmp_path):
    corpus, blocks = arrays(lab_papers())
    np.savez(tmp_path / "groups.npz", **vars(fitted(corpus, blocks)))
    with np.load(tmp_path / "groups.npz", allow_pickle=False) as stored:
        np.testing.assert_equal(vars(Groups(**stored)), vars(fitted(corpus, blocks)))


@pytest.mark.parametrize("names", [[], ["Ana Soto"], ["Ana Soto", "Ana Soto", "Tobiah Quennell"]])
def test_one_paper_is_one_group_whatever_the_start(arrays, names):
    corpus, blocks = arrays([Record("test", "p", tuple(map(RecordAuthor, names)))])
    groups = topics.fit(corpus, blocks, np.zeros(len(names), np.int32))
    assert groups.samples[:, -1].tolist() == [0]
    assert summarise(corpus, groups, ["A1"] * len(names)) == ([], [])
