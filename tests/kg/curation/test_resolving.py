import threading

import pytest

from kg.core.errors import BylineError
from kg.jobs import resolving
from kg.store import writeback


def test_first_run_gives_every_mention_one_named_author(world):
    world.add("a b", name="Wang, Wei", coauthors=["Ana Soto"])
    world.add("c", name="W. Wang")
    report = world.resolve("a b c", full=False)
    assert (report.full, report.mentions, report.authors, report.changes.created) == (True, 5, 2, 2)
    rows = world.cypher("MATCH (a:Author) RETURN a.name AS name, a.paperCount AS papers, COUNT { (a)<-[:IS]-() } AS n")
    assert sorted(tuple(row.values()) for row in rows) == [("Ana Soto", 2, 2), ("Wei Wang", 3, 3)]


def test_ids_do_not_depend_on_the_order_of_the_papers(new_world):
    found = []
    for order in ("a b c d", "d b a c"):
        world = new_world()
        for paper in order.split():
            world.add(paper)
        world.resolve("a b c", "d")
        found.append(world.snapshot())
    assert found[0] == found[1]


def test_nothing_pending_calls_no_resolver(world):
    assert world.resolve(full=False).mentions == 0
    world.add("a b")
    world.resolve("a b")
    report = world.resolve("a", "b", full=False)
    assert (report.mentions, report.authors, len(world.calls), world.people) == (0, 1, 1, ["a b"])


def test_a_rerun_that_changes_nothing_writes_no_author(world, monkeypatch):
    world.add("a b c", coauthors=["Ana Soto"])
    world.rivals = {"b c": 0.3}
    world.resolve("a b", "c")
    written = []
    monkeypatch.setattr(writeback, "write_batch", lambda batch, tx: written.append(batch))
    assert world.resolve("a b", "c").changes.moved == 0
    assert written == []


def test_the_larger_part_of_a_split_keeps_the_id(world):
    world.add("a b c d e")
    world.resolve("a b c d e")
    old = world.ids["a"]
    changes = world.resolve("a b", "c d e").changes
    assert world.ids["c"] == old != world.ids["a"]
    assert (changes.split, changes.moved, changes.created) == ({old: [world.ids["a"]]}, 2, 1)


def test_a_merged_id_leads_on_and_comes_back(world):
    world.add("a b c d e f")
    world.resolve("a", "b c", "d e f")
    first = world.ids
    assert world.resolve("a b c", "d e f").changes.merged == {first["a"]: first["b"]}
    world.resolve("a b c", "d e f")
    world.add("g")
    world.resolve("a b c", "d e f g")
    world.resolve("a b c d e f g")
    assert world.leads_to(first["a"]) == world.leads_to(first["b"]) == first["d"]
    assert world.resolve("a", "b c", "d e f g").changes.revived == 2
    assert world.ids == first | {"g": first["d"]}


def test_an_id_follows_most_of_its_mentions_and_is_not_left_to_the_rest(world):
    world.add("a b c d e f g")
    world.resolve("a b c", "d e f g")
    old = world.ids
    world.resolve("a", "b c d e f g")
    assert world.leads_to(old["a"]) == old["d"]
    assert world.ids["a"] not in old.values()


def test_a_removed_author_says_so_and_returns_with_its_papers(world):
    world.add("a b c")
    world.resolve("a b", "c")
    old = world.ids
    world.remove("a b")
    assert world.resolve("c", full=False).changes.removed == [old["a"]]
    assert world.leads_to(old["a"]) is None
    world.add("b")
    world.resolve("b", "c", full=False)
    assert world.ids == {"b": old["b"], "c": old["c"]}


def test_removing_everything_retires_everyone(world):
    world.add("a")
    world.resolve("a")
    world.remove("a")
    assert world.resolve(full=False).authors == 0
    assert world.snapshot() == []


def test_new_papers_leave_other_authors_alone(world):
    world.add("a b c d")
    world.resolve("a b", "c d")
    others = [row for row in world.snapshot() if row["author"]["id"] == world.ids["c"]]
    world.add("e")
    report = world.resolve("a b e", "c", "d", full=False)
    assert (report.full, report.mentions, world.people) == (False, 3, ["a b e", "c d"])
    assert all(row in world.snapshot() for row in others)
    assert len(world.calls[-1]["wanted"]) == 1 and not world.calls[-1]["refit"]


def test_an_author_that_lost_a_paper_is_decided_again(world):
    world.add("a b c")
    world.resolve("a b c")
    world.remove("b")
    world.resolve("a", "c", full=False)
    assert world.people == ["a", "c"]
    assert world.resolve(full=False).mentions == 0


def test_a_dry_run_reports_and_writes_nothing(world):
    world.add("a b")
    world.resolve("a", "b")
    before = world.snapshot()
    assert len(world.resolve("a b", dry_run=True).changes.merged) == 1
    assert world.snapshot() == before and not world.calls[-1]["keeps_fit"]


def test_one_name_leaves_the_rest_pending(world):
    world.add("a b", coauthors=["Ana Soto"])
    assert world.resolve("a b", full=False, name="wang, w.").mentions == 2
    assert world.resolve("a b", full=False).changes.created == 1
    with pytest.raises(BylineError, match="No paper has an author named Bo Ek"):
        world.resolve(full=False, name="Bo Ek")


def test_another_method_resolves_everything_and_new_papers_follow_it(world):
    world.add("a b")
    world.resolve("a b")
    assert world.resolve("a", "b", full=False, method="topic").full
    world.add("c")
    report = world.resolve("a", "b c", full=False)
    assert (report.method, report.full, world.people) == ("topic", False, ["a", "b c"])
    assert world.resolve("a b c").method == "auto"


def test_a_run_cut_off_between_transactions_is_whole_and_the_next_finishes_it(world, monkeypatch):
    world.add("a b c d e f")
    world.resolve("a", "b", "c", "d", "e", "f")
    monkeypatch.setattr(writeback, "ROWS_A_TRANSACTION", 1)
    monkeypatch.setattr(writeback, "WRITERS", 1)
    write, calls = writeback.write_batch, []

    def fail_from_the_second(batch, tx):
        write(batch, tx)
        calls.append(batch)
        if len(calls) > 1:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(writeback, "write_batch", fail_from_the_second)
        world.resolve("a b", "c d", "e f")
    assert sorted(map(len, world.people)) == [1, 1, 1, 1, 3]
    resolving.run(world.graph)
    assert world.people == ["a b", "c d", "e f"]


def test_a_reader_sees_the_old_authors_until_the_transaction_commits(world, monkeypatch):
    world.add("a b c d")
    world.resolve("a b", "c d")
    write, seen = writeback.write_batch, []

    def write_and_look(batch, tx):
        write(batch, tx)
        reader = threading.Thread(target=lambda: seen.append(world.people))
        reader.start()
        reader.join()

    monkeypatch.setattr(writeback, "ROWS_A_TRANSACTION", 1)
    monkeypatch.setattr(writeback, "write_batch", write_and_look)
    world.resolve("a", "b c", "d")
    assert seen == [["a b", "c d"]] and world.people == ["a", "b c", "d"]
