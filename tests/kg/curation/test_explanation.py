import pytest

from kg.curation.explanation import explain
from kg.jobs import corrections as c


@pytest.fixture
def world(world):
    world.add("a b", coauthors=["Ana Soto", "Bo Ek"], affiliations=("Eastmere University",), venue="Tides")
    world.add("c", coauthors=["Ana Soto"], affiliations=("Eastmere University",), venue="Dunes")
    world.add("d e", coauthors=["Kim Oh"])
    world.weights = {"coauthors": 3.1, "affiliation": 1.2, "venue": -1.5}
    world.chances, world.rivals = {"b c": 0.7}, {"c d": 0.2}
    world.resolve("a b c", "d", "e")
    return world


def texts(world, first, second):
    return [reason.text for reason in explain(world.graph, first, second).reasons]


def test_together_by_the_weakest_link_strongest_evidence_first(world):
    found = explain(world.graph, "a#1", "c#1")
    assert found.together and found.probability == 0.7 and {card.label for card in found.link} == {"b#1", "c#1"}
    assert [(reason.supports, reason.weight, reason.text) for reason in found.reasons] == [
        (True, 3.1, "Shared co-authors: Ana Soto."),
        (False, -1.5, "Different venues: Tides / Dunes."),
        (True, 1.2, "The same affiliation: Eastmere University."),
    ]
    assert texts(world, "c#1", "a#1")[1] == "Different venues: Dunes / Tides."


def test_apart_by_a_rival_a_rule_or_for_want_of_evidence(world):
    found = explain(world.graph, world.ids["d"], "a#1")
    assert not found.together and found.probability == 0.2
    assert "Both are authors of a" in texts(world, "a#1", "a#2")[0]
    assert texts(world, "d#1", "a#3")[0] == "The names Wei Wang and Bo Ek cannot be one person's."
    unweighed, shared = explain(world.graph, "d#1", "e#1").reasons
    assert "too little" in unweighed.text and (shared.text, shared.weight) == ("Shared co-authors: Kim Oh.", None)


def test_a_correction_comes_first_and_the_resolver_is_still_heard(world):
    old = world.ids
    c.merge(world.graph, [old["a"], old["d"]], c.Signature("Kim", "her CV"))
    found = explain(world.graph, old["a"], old["d"])
    assert "correction 1 (merge" in found.reasons[0].text and "her CV" in found.reasons[0].text
    assert found.together and found.probability == 0.2
    c.split(world.graph, ["c#1"], c.Signature(overrule=True))
    found = explain(world.graph, "a#1", "c#1")
    assert not found.together and "correction 2 (split c#1" in found.reasons[0].text and found.probability == 0.7


def test_a_confirmed_or_renamed_author_keeps_its_evidence(world):
    evidence = texts(world, "a#1", "c#1")
    c.rename(world.graph, "a#1", "Wei V. Wang")
    assert texts(world, "a#1", "c#1") == evidence
    c.undo(world.graph)
    c.confirm(world.graph, "a#1")
    ruling, *rest = texts(world, "a#1", "c#1")
    assert "correction 2 (confirm" in ruling and rest == evidence


def test_a_hidden_name_is_not_given_as_a_reason(world):
    c.rename(world.graph, "a#2", "Robin Soto", True)
    found = explain(world.graph, "a#1", "c#1")
    assert found.reasons[0].text == "Shared co-authors: Robin Soto." and "Ana" not in repr(found)


def test_a_method_without_reasons_says_so(world):
    world.trees, world.rivals = False, {}
    world.resolve("a b c", "d", "e", method="topic")
    found = explain(world.graph, "a#1", "b#1")
    assert "topic method put them together" in found.reasons[0].text
    assert all(reason.weight is None for reason in found.reasons)
