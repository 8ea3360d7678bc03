import random
from collections import Counter

import numpy as np
import pytest

from kg.core.arrays import Sparse
from kg.core.ranking import leading
from kg.corpus.records import corpus_of
from kg.corpus.resolution import Groups
from kg.sources.records import Record, RecordAuthor
from kg.topics.laboratories import MOST_GROUPS
from kg.topics.summary import summarise


def summary(teams, titles=None):
    """With every paper on one topic."""
    titles = titles or [""] * len(teams)
    corpus = corpus_of(
        Record("test", f"p{at}", tuple(map(RecordAuthor, team.split())), titles[at]) for at, team in enumerate(teams)
    )
    topic = np.zeros(corpus.papers, np.int32)
    authors = [corpus.written_names[at] for at in corpus.written]
    return summarise(corpus, Groups(corpus.work, topic[:, None], topic), authors)


def members(groups):
    return sorted(" ".join(author for author, _ in group.members) for group in groups)


def test_a_laboratory_is_one_group_and_its_partner_another():
    teams = ["Ada Bo"] * 3 + ["Ada Cy"] * 3 + ["Ada Di"] * 2 + ["Ed Fay"] * 5 + ["Ada Bo Ed", "Ada Visitor"]
    groups, _ = summary(teams)
    assert members(groups) == ["Ada Bo Cy Di", "Ed Fay"]
    assert sorted(group.papers for group in groups) == [5, 10]


def test_a_follower_of_a_follower_is_not_in_a_strangers_group():
    groups, _ = summary(["Ada"] * 6 + ["Ada Bo"] * 4 + ["Bo Cy Di"] * 3)
    assert members(groups) == ["Ada Bo", "Bo Cy Di"]


def test_a_consortium_is_no_laboratory():
    assert summary([" ".join(f"{first}{second}" for first in "BCDFGH" for second in "aeiouy")] * 4) == ([], [])


def test_a_name_has_phrases_and_no_fillers():
    titles = [f"A novel approach to sea ice {word}" for word in ("drift", "drift", "melt", "ridges")]
    [group], [topic] = summary(["Ada Bo"] * 4, titles)
    assert group.name.startswith("sea ice, drift") and "novel" not in group.name
    assert group.topics == [(topic.id, 1.0)]


def test_a_topic_whose_papers_share_no_phrase_is_left_out():
    [group], topics = summary(["Ada Bo"] * 5, ["Kelp", "Lasers", "Glaciers", "Sonnets", "Tariffs"])
    assert (group.topics, topics) == ([], [])


@pytest.mark.parametrize("seed", range(10))
def test_any_papers_give_few_groups_a_person(seed):
    chance = random.Random(seed)
    people = [f"{first}{second}" for first in "BCDFGHJK" for second in "aeiou"]
    teams = [" ".join(sorted({*chance.choices(people, [1 / at for at in range(1, 41)], k=4)})) for _ in range(80)]
    groups, _ = summary(teams)
    papers = Counter(author for team in teams for author in team.split())
    assert max(Counter(author for group in groups for author, _ in group.members).values()) <= MOST_GROUPS
    assert sum(group.papers for group in groups) <= len(teams)
    assert all(2 <= own <= min(group.papers, papers[author]) for group in groups for author, own in group.members)


@pytest.mark.parametrize("seed", range(5))
def test_leading_entries_are_those_of_a_plain_sort(seed):
    dense = np.random.default_rng(seed).integers(-2, 4, (20, 6)).astype(np.float32) / 3
    best = leading(Sparse(dense), 3)
    for row, columns in zip(dense, np.split(best.indices, best.indptr[1:-1]), strict=True):
        assert columns.tolist() == [at for at in np.argsort(-row, kind="stable")[:3] if row[at] > 0]
