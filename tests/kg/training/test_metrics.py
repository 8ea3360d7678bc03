import runpy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.core.errors import BylineError
from kg.training.metrics import score


def test_a_worked_example():
    # One person's three mentions are split two and one, and the one is merged with another person's.
    assert score("aaab", "xxyy", "gggg") == (50.0, 33.33, 40.0, 75.0, 66.67, 70.59, 0.0)


def test_nothing_to_score_is_an_error():
    with pytest.raises(BylineError, match="no labelled mention"):
        score([], [], [])


def test_agrees_with_the_independent_scorer(shared):
    reference = runpy.run_path(str(shared / "score.py"))["score"]

    @settings(derandomize=True, deadline=None)
    @given(st.lists(st.tuples(*[st.sampled_from("abcd")] * 3), min_size=1, max_size=30))
    def check(rows):
        rows = [rows[0], *rows]
        labels = [{"paper": n, "position": 1, "person": row[0], "group": row[2]} for n, row in enumerate(rows)]
        expected = reference(labels, {(n, 1): row[1] for n, row in enumerate(rows)})
        assert score(*zip(*rows, strict=True))._asdict() == pytest.approx(expected, abs=0.011)

    check()
