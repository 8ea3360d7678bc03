import pytest

from kg.papers.alignment import align
from kg.sources.records import RecordAuthor
from kg.text import names


def authors(text):
    return [RecordAuthor(name=name.lstrip("*"), collective=name[0] == "*") for name in text.split("; ")]


@pytest.mark.parametrize(
    ("first", "second", "pairs"),
    [
        ("Ann Roe; Carl Poe", "Poe, C.; Roe A", {0: 1, 1: 0}),
        ("Wei Wang; Wen Wang", "Wang W; Wang W", {0: 0, 1: 1}),
        ("Wei Wang; Wen Wang", "*The Trial Group; Wang W; Wang W", {1: 0, 2: 1}),
        ("Wei Wang; Wen Wang", "Wen Wang; Wei Wang", {0: 1, 1: 0}),
        ("Marc Thériault", "M. Therialult", {0: 0}),
        ("Li Wang", "Li Yang", {}),
        ("*Ann Roe", "Ann Roe", {}),
    ],
)
def test_entries_pair_by_name(first, second, pairs):
    assert align(authors(first), authors(second)) == pairs


@pytest.mark.parametrize(
    ("one", "other", "garbled"),
    [
        ("Dorn, I.", "Dorn, Hnran", True),
        ("Jihoon, J.", "Seo, Jihoon", True),
        ("佐藤健", "Takeru Sato", True),
        ("Carl Poe", "Kofi Mensah", False),
        ("Carl Poe", "Cynthia Poe", False),
        ("Di Doe", "Di Married", False),
        ("Ann Martinez", "Alberto Martinez", False),
    ],
)
def test_a_place_pairs_only_names_that_may_be_garbled_forms_of_each_other(one, other, garbled):
    first, second = authors(f"Ann Roe; {one}"), authors(f"Ann Roe; {other}")
    assert align(first, second) == {0: 0}
    assert (1 in align(first, second, garbled=True)) is garbled


def test_a_team_of_namesakes_takes_a_bounded_number_of_comparisons(monkeypatch):
    calls = []
    relation = names.relation
    monkeypatch.setattr(names, "relation", lambda a, b: calls.append(1) or relation(a, b))
    first, second = ([RecordAuthor(name=name)] * 1000 for name in ("Ann Smith", "Carl Smith"))
    assert align(first, second) == {}
    assert 1000 <= len(calls) <= 40 * 1000
