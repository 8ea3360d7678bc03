import csv
from math import log2

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.core.errors import BylineError
from kg.curation import answers, review
from kg.exports import questions
from kg.jobs import corrections as c
from kg.jobs import transfer


@pytest.fixture
def world(world):
    world.add("a b c d e f g")
    world.chances = {"a b": 1, "b c": 0.6, "c d": 1, "e f": 0.7}
    world.rivals = {"d e": 0.4, "e d": 0.4, "g a": 0.45}
    world.resolve("a b c d", "e f", "g")
    return world


def asked(world, limit=20):
    return [("".join(sorted(q.first.paper + q.second.paper)), q.gain) for q in review.questions(world.graph, limit)]


def test_questions_come_by_doubt_times_the_error_at_stake(world, monkeypatch):
    # The chance of an error, times 2ab / (a + b) mentions, times the log of the author's size.
    gains = {"de": 0.4 * 8 / 3 * log2(5), "bc": 0.4 * 2 * log2(5), "ag": 0.45 * 1.6 * log2(5), "ef": 0.3 * log2(3)}
    expected = [(pair, round(gain, 2)) for pair, gain in gains.items()]
    assert asked(world) == expected
    monkeypatch.setattr(review, "_FIRST_PAGE", 1)
    assert asked(world, 1) == expected[:1] and asked(world, 2) == expected[:2]


@pytest.mark.parametrize("answer", [c.same, c.different])
def test_an_answered_question_does_not_come_back(world, answer):
    answer(world.graph, "d#1", "e#1")
    answer(world.graph, "b#1", "c#1")
    assert {pair for pair, _ in asked(world)} == {"ag", "ef"}
    assert world.people == (["a b c d e f", "g"] if answer is c.same else ["a b", "c d", "e f", "g"])
    # The same two decisions, made at other mentions.
    world.chances, world.rivals = {"b a": 1, "a d": 0.6, "d c": 1, "e f": 1}, {"c f": 0.4}
    world.resolve("b a d c", "e f", "g")
    assert asked(world) == []


@given(st.sets(st.frozensets(st.sampled_from("abcdefgh"), min_size=2, max_size=2), max_size=10))
@settings(derandomize=True, deadline=None)
def test_bridges_agree_with_networkx(pairs):
    ties = sorted(tuple(sorted(pair)) for pair in pairs)
    network = nx.Graph(ties)
    found = list(review._bridges(ties, set("abcd")))
    assert {frozenset(bridge[:2]) for bridge in found} == set(map(frozenset, nx.bridges(network)))
    for near, far, beyond in found:
        cut = nx.restricted_view(network, [], [(near, far)])
        assert beyond == len(nx.node_connected_component(cut, far) & set("abcd"))


def test_a_method_without_reasons_is_asked_about_its_unsure_mentions(world):
    world.trees, world.rivals = False, {}
    world.resolve("a b c", "d", "e", "f", "g")
    first, _ = review.questions(world.graph)
    c.different(world.graph, first.first.id, first.second.id)
    assert first.first.paper in world.people and len(world.people) == 6


def test_a_sheet_goes_out_and_comes_back_as_a_spreadsheet_saves_it(world, tmp_path):
    path = tmp_path / "questions.csv"
    assert questions.write(path, review.questions(world.graph)) == 4
    header, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
    for row, answer in zip(rows, ["Yes", " DIFFERENT", "", "same"], strict=True):
        row[0] = answer
    rows.append(["no", *rows[0][1:]])
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows([["March review"], [], map(str.upper, header), *rows, []])
    result = transfer.answer(world.graph, answers.parse(path))
    assert result.applied == 3 and "line 8" in result.refused[0] and "correction 1" in result.refused[0]
    assert world.people == ["a b", "c d e f", "g"]
    assert transfer.answer(world.graph, answers.parse(path)).already == 3
    with pytest.raises(BylineError, match="not a sheet of unanswered"):
        questions.write(path, [])


def test_an_answer_that_means_nothing_is_refused(tmp_path):
    path = tmp_path / "questions.csv"
    path.write_text("answer,first,second\nperhaps,a#1,b#1\n")
    with pytest.raises(BylineError, match="line 2: the answer 'perhaps'"):
        answers.parse(path)
