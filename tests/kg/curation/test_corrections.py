import pytest

from kg.authors.log import Contradiction
from kg.core.errors import BylineError
from kg.curation.transfer import parse
from kg.jobs import corrections as c
from kg.jobs import recording, transfer
from kg.jobs.corrections import Signature

OVERRULE = Signature(overrule=True)


@pytest.fixture
def world(world):
    world.add("a b c d e f")
    world.resolve("a b c", "d e", "f")
    return world


ACTIONS = {
    "merge": (lambda g, ids: c.merge(g, [ids["d"], ids["a"]]), ["a b c d e", "f"]),
    "split": (lambda g, ids: c.split(g, ["b#1"]), ["a c", "b", "d e", "f"]),
    "split most": (lambda g, ids: c.split(g, ["a#1", "c#1"]), ["a c", "b", "d e", "f"]),
    "split half": (lambda g, ids: c.split(g, ["d#1"]), ["a b c", "d", "e", "f"]),
    "move": (lambda g, ids: c.move(g, ["b#1"], ids["d"]), ["a c", "b d e", "f"]),
    "move most": (lambda g, ids: c.move(g, ["a#1", "b#1"], ids["f"]), ["a b f", "c", "d e"]),
    "move all": (lambda g, ids: c.move(g, ["f#1"], ids["d"]), ["a b c", "d e f"]),
    "different": (lambda g, ids: c.different(g, "d#1", "e#1"), ["a b c", "d", "e", "f"]),
    "same": (lambda g, ids: c.same(g, "c#1", "d#1"), ["a b c d e", "f"]),
    "confirm": (lambda g, ids: c.confirm(g, ids["a"]), ["a b c", "d e", "f"]),
    "rename": (lambda g, ids: c.rename(g, ids["a"], "Robin Wang", True), ["a b c", "d e", "f"]),
}


@pytest.mark.parametrize("action", ACTIONS)
def test_a_correction_acts_at_once_lasts_and_is_undone_exactly(world, action):
    make, people = ACTIONS[action]
    before = world.snapshot()
    make(world.graph, world.ids)
    assert world.people == people and len(world.calls) == 1
    corrected = world.snapshot()
    assert corrected != before
    world.resolve("a b c", "d e", "f")
    assert world.snapshot() == corrected
    c.undo(world.graph)
    assert world.snapshot() == before


def test_an_undone_merge_gives_the_groups_back(world):
    world.cypher(
        "MATCH (a:Author {id: $id}) CREATE (a)-[:MEMBER_OF {papers: 2}]->(:Group {id: 'g'})", id=world.ids["d"]
    )
    c.merge(world.graph, ["a#1", "d#1"])
    c.undo(world.graph)
    members = world.cypher("MATCH (a)-[member:MEMBER_OF]->() RETURN a.id AS id, member.papers AS papers")
    assert members == [{"id": world.ids["d"], "papers": 2}]


def test_a_correction_that_is_cut_off_leaves_nothing(world, monkeypatch):
    before, write = world.snapshot(), recording.write_batch

    def write_and_stop(batch, tx):
        write(batch, tx)
        raise KeyboardInterrupt

    monkeypatch.setattr(recording, "write_batch", write_and_stop)
    with pytest.raises(KeyboardInterrupt):
        c.merge(world.graph, ["a#1", "d#1"])
    assert world.snapshot() == before and c.history(world.graph) == []


def test_a_correction_passes_to_the_mention_that_took_another_ones_place(world):
    c.merge(world.graph, ["d#1", "f#1"])
    world.cypher("MATCH (m)-[:ON]->(:Paper {id: 'f'}), (heir)-[:ON]->(:Paper {id: 'c'}) SET heir.formerIds = [m.id]")
    world.remove("f")
    world.resolve("a b", "c", "d e")
    assert world.people == ["a b", "c d e"]


def test_who_keeps_the_id(world):
    old = world.ids
    c.split(world.graph, ["d#1"])
    assert world.ids["e"] == old["e"]
    c.move(world.graph, ["a#1", "b#1"], old["f"])
    assert (world.ids["a"], world.ids["c"]) == (old["f"], old["c"])
    outcome = c.merge(world.graph, [old["e"], old["f"]])
    assert outcome.changes.merged == {old["e"]: old["f"]} and outcome.authors[0].paper_count == 4


@pytest.mark.parametrize("trees", [True, False])
def test_corrections_hold_whatever_a_method_decides(world, trees):
    c.merge(world.graph, ["d#1", "f#1"])
    c.split(world.graph, ["b#1"])
    world.trees = trees
    world.resolve("a", "b", "c", "d", "e", "f")
    assert world.people == ["a", "b", "c", "d e f"]
    world.resolve("a b c d e f")
    ids = world.ids
    assert ids["d"] == ids["e"] == ids["f"] and ids["b"] not in (ids["a"], ids["c"])


def test_a_moved_mention_drags_no_other_author_along(world):
    c.move(world.graph, ["b#1"], world.ids["f"])
    world.resolve("a c", "d e b", "f")
    assert world.people == ["a c", "b f", "d e"]


def test_a_new_paper_follows_its_closest_mention(world):
    c.split(world.graph, ["c#1"])
    world.add("g h")
    world.resolve("h a b c g", "d e", "f", full=False)
    assert world.people == ["a b h", "c g", "d e", "f"]
    c.undo(world.graph)
    assert world.people == ["a b c g h", "d e", "f"]


def test_different_cuts_the_weakest_link(world):
    world.chances = {"b c": 0.6}
    world.resolve("a b c d e", "f")
    c.different(world.graph, "a#1", "e#1")
    assert world.people == ["a b", "c d e", "f"]


def test_a_confirmed_author_gains_only_new_papers(world):
    c.confirm(world.graph, "a#1")
    world.add("g")
    world.resolve("g a b d e", "c", "f")
    assert world.people == ["a b c g", "d e", "f"]


def test_a_merge_spans_names_and_outlasts_removal(world):
    world.add("x", name="Ana Soto")
    world.resolve("a b c", "d e", "f", "x")
    c.merge(world.graph, ["x#1", "d#1"])
    world.remove("x")
    world.resolve("a b c", "d e", "f", full=False)
    world.add("x", name="Ana Soto")
    world.resolve("a b c", "d e", "f", "x", full=False)
    assert world.people == ["a b c", "d e x", "f"]


def test_a_contradiction_is_refused_by_name_and_can_overrule(world):
    c.merge(world.graph, ["a#1", "d#1"], Signature("Kim"))
    with pytest.raises(Contradiction, match=r"correction 1 \(merge A\w+ A\w+, by Kim"):
        c.split(world.graph, ["d#1"])
    assert len(c.history(world.graph)) == 1
    assert c.split(world.graph, ["d#1"], OVERRULE).correction.overrules == (1,)
    world.resolve("a b c", "d e", "f")
    assert world.people == ["a b c e", "d", "f"]
    c.different(world.graph, "d#1", "a#1")
    with pytest.raises(BylineError, match=r"bring back correction 1 .* contradicts correction 3"):
        c.undo(world.graph, 2)


def test_a_contradiction_through_a_chain_names_every_link(world):
    c.same(world.graph, "a#1", "d#1")
    c.same(world.graph, "d#1", "f#1")
    with pytest.raises(Contradiction, match=r"correction 1 .* and correction 2"):
        c.different(world.graph, "a#1", "f#1")


def test_more_mentions_may_follow_a_split_one_but_not_all(world):
    c.split(world.graph, ["a#1"])
    c.move(world.graph, ["b#1"], "a#1")
    assert world.people == ["a b", "c", "d e", "f"]
    with pytest.raises(Contradiction):
        c.merge(world.graph, ["a#1", "c#1"])


def test_undoing_in_any_order_ends_where_it_began(world):
    before = world.snapshot()
    c.merge(world.graph, ["a#1", "d#1"])
    c.merge(world.graph, ["a#1", "f#1"])
    assert "stay together under correction 2" in c.undo(world.graph, 1).warnings[0]
    c.undo(world.graph, 2)
    assert world.snapshot() == before
    assert [bool(entry.undone_by) for entry in c.history(world.graph)] == [True, True]
    with pytest.raises(BylineError, match="no correction to undo"):
        c.undo(world.graph)


def test_a_hidden_name_stays_hidden(world):
    def shown(paper):
        query = "MATCH (a:Author {id: $id}) RETURN a.name AS name, a.hideVariants AS hidden"
        return tuple(world.cypher(query, id=world.ids[paper])[0].values())

    c.rename(world.graph, "d#1", "Wei W. Wang")
    c.rename(world.graph, "d#1", "Robin Wang", True)
    assert [entry.name for entry in c.history(world.graph)] == ["", "Robin Wang"]
    world.add("g")
    world.resolve("a b c", "d g", "e", "f")
    assert shown("d") == shown("e") == shown("g") == ("Robin Wang", True)
    c.merge(world.graph, ["a#1", "d#1"])
    assert shown("a") == ("Robin Wang", True)
    c.undo(world.graph)
    world.remove("d e")
    world.resolve("a b c", "g", "f", full=False)
    assert (shown("g"), shown("a")) == (("Robin Wang", True), ("Wei Wang", None))


def test_merging_two_authors_of_one_paper_warns(world):
    world.add("g", coauthors=["W. Wang"])
    world.resolve("a b c", "d e", "f", "g")
    outcome = c.merge(world.graph, ["g#1", "g#2"])
    assert "twice on g" in outcome.warnings[0] and outcome.authors[0].paper_count == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w: c.split(w.graph, ["z#1"]), "no paper z"),
        (lambda w: c.split(w.graph, ["a#2"]), "last author of a is a#1"),
        (lambda w: c.split(w.graph, ["a#0"]), "number from 1"),
        (lambda w: c.split(w.graph, ["f#1"]), "nothing to split"),
        (lambda w: c.split(w.graph, ["a#1", "d#1"]), "several authors"),
        (lambda w: c.split(w.graph, [w.ids["a"]]), "a mention is needed"),
        (lambda w: c.merge(w.graph, ["a#1", "b#1"]), "two different authors"),
        (lambda w: c.merge(w.graph, ["a#1", "'}) DELETE \udcff"]), "no author"),
        (lambda w: c.move(w.graph, ["a#1"], "b#1"), "Nothing to move"),
        (lambda w: c.different(w.graph, "a#1", w.ids["a"]), "same mention or author"),
        (lambda w: c.rename(w.graph, "a#1", " "), "name is empty"),
        (lambda w: c.rename(w.graph, "a#1", "x" * 9000), "Shorten"),
        (lambda w: c.undo(w.graph, 7), "no correction 7"),
        (lambda w: (w.add("g"), c.split(w.graph, ["g#1"])), "no author yet"),
    ],
)
def test_a_mistake_is_named_and_logs_nothing(world, call, message):
    with pytest.raises(BylineError, match=message):
        call(world)
    assert c.history(world.graph) == []


def test_corrections_carry_over_to_another_workspace(world, new_world, tmp_path):
    c.merge(world.graph, ["a#1", "d#1"], Signature("Kim", "asked her"))
    c.split(world.graph, ["e#1"], OVERRULE)
    c.merge(world.graph, ["a#1", "f#1"])
    c.undo(world.graph)
    people, path = world.people, tmp_path / "corrections.jsonl"
    assert transfer.export(world.graph, path) == 2

    other = new_world()
    other.add("f e", source="elsewhere")
    other.resolve("e f")
    assert transfer.apply(other.graph, parse(path)).applied == 2
    assert transfer.apply(other.graph, parse(path)) == transfer.Applied(already=2)
    other.add("d c b a", source="elsewhere")
    other.resolve("a b c", "d e", "f")
    assert other.people == people
    assert (c.history(other.graph)[0].who, c.history(other.graph)[0].note) == ("Kim", "asked her")


def test_an_applied_correction_never_overrules_a_local_one(world, new_world, tmp_path):
    c.merge(world.graph, ["a#1", "d#1"])
    transfer.export(world.graph, tmp_path / "c.jsonl")
    other = new_world()
    other.add("a d")
    other.resolve("a", "d")
    c.different(other.graph, "a#1", "d#1")
    [refusal] = transfer.apply(other.graph, parse(tmp_path / "c.jsonl")).refused
    assert "line 1" in refusal and "correction 1 (different a#1 d#1" in refusal and other.people == ["a", "d"]


def test_an_export_replaces_no_other_file(world, tmp_path):
    path = tmp_path / "papers.jsonl"
    path.write_text('{"title": "Mine", "authors": ["A. Soto"]}\n')
    with pytest.raises(BylineError, match="not an export of corrections"):
        transfer.export(world.graph, path)
    with pytest.raises(BylineError, match="line 1 is not a correction"):
        parse(path)
