"""Imports, removals, corrections, undos and reruns in any order, on the real graph."""

from contextlib import suppress
from itertools import combinations

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from kg.authors.log import Contradiction
from kg.core.errors import BylineError
from kg.jobs import corrections as c

PAPERS = "abcdefgh"
papers = st.sampled_from(PAPERS)
labels = st.lists(st.integers(0, 3), min_size=len(PAPERS), max_size=len(PAPERS))


class Curating(RuleBasedStateMachine):
    """The model is the pairs that each standing correction made same or different, in its own plain terms."""

    def __init__(self, world):
        super().__init__()
        self.world, self.graph = world, world.graph
        self.present, self.unresolved, self.seen = set(), set(), set()
        # By correction: its pairs, and what it overruled with its subject.
        self.same, self.different, self.given = {}, {}, {}
        self.last = None  # the ids before the latest correction, while nothing else has happened

    @initialize(decided=labels)
    def start(self, decided):
        self.add(set(PAPERS[:6]))
        self.resolve(decided, True, True)

    @rule(new=st.sets(papers, min_size=1, max_size=3))
    def add(self, new):
        self.world.add(" ".join(sorted(new)))
        self.unresolved |= new - self.present
        self.present |= new
        self.last = None

    @rule(paper=papers)
    def remove(self, paper):
        if paper in self.present:
            self.world.remove(paper)
            self.present.remove(paper)
            self.unresolved.discard(paper)
            self.last = None

    @rule(decided=labels, full=st.booleans(), trees=st.booleans())
    def resolve(self, decided, full, trees):
        self.world.trees = trees
        clusters = [" ".join(p for p, own in zip(PAPERS, decided, strict=True) if own == n) for n in range(4)]
        self.world.resolve(*clusters, full=full)
        self.unresolved, self.last = set(), None
        if full:
            assert self.world.resolve(*clusters).changes.moved == 0

    @rule(
        kind=st.sampled_from(["merge", "split", "move", "different", "same", "confirm"]),
        one=papers,
        other=papers,
        overrule=st.booleans(),
    )
    def correct(self, kind, one, other, overrule):
        ids = self.world.ids
        if one not in ids or other not in ids or one == other:
            return
        own, theirs = ({paper for paper in ids if ids[paper] == ids[asked]} for asked in (one, other))
        if (kind in ("merge", "move") and own == theirs) or (kind == "split" and len(own) == 1):
            return
        a, b = f"{one}#1", f"{other}#1"
        arguments, subject, together, apart = {
            "merge": (([a, b],), own | theirs, own | theirs, ()),
            "split": (([a],), {one}, (), own - {one}),
            "move": (([a], b), {one}, theirs | {one}, own - {one}),
            "different": ((a, b), {one, other}, (), {other}),
            "same": ((a, b), {one, other}, {one, other}, ()),
            "confirm": ((a,), own, own, ()),
        }[kind]
        before = self.world.snapshot()
        try:
            entry = getattr(c, kind)(self.graph, *arguments, c.Signature(overrule=overrule)).correction
        except Contradiction:
            assert not overrule and self.world.snapshot() == before
            return
        self.same[entry.number] = set(combinations(together, 2))
        self.different[entry.number] = {(one, paper) for paper in apart}
        self.given[entry.number] = (entry.overrules, subject)
        self.last = ids

    @rule(number=st.integers(0, 4))
    def undo(self, number):
        if self.same:
            chosen = sorted(self.same)[-1 - number % len(self.same)]
            is_latest = chosen == max(self.given) and self.last
            with suppress(BylineError):
                c.undo(self.graph, chosen)
                del self.same[chosen], self.different[chosen]
            if is_latest:
                assert self.world.ids == self.last
            self.last = None

    def _standing(self, pairs):
        for number, made in pairs.items():
            freed = {p for later in pairs if number in self.given[later][0] for p in self.given[later][1]}
            # A correction that has lost its whole subject to later ones says nothing more.
            if not self.given[number][1] <= freed:
                yield from (pair for pair in made if freed.isdisjoint(pair))

    @invariant()
    def holds(self):
        rows = self.world.cypher(
            "MATCH (m:Mention)-[:ON]->(p) RETURN p.id AS paper, [(m)-[:IS]->(a:Author) | a.id] AS authors"
        )
        assert {row["paper"]: len(row["authors"]) for row in rows} == {
            paper: int(paper not in self.unresolved) for paper in self.present
        }
        ids = {row["paper"]: row["authors"][0] for row in rows if row["authors"]}
        assert all(ids[a] == ids[b] for a, b in self._standing(self.same) if a in ids and b in ids)
        assert all(ids[a] != ids[b] for a, b in self._standing(self.different) if a in ids and b in ids)

        self.seen |= set(ids.values())
        nodes = self.world.cypher(
            "MATCH (n:Author|RetiredAuthor) RETURN n.id AS id, n.paperCount AS papers, n.mentions AS had, "
            "[(n)-[:BECAME]->(a) | labels(a)] AS to, EXISTS { (m:Mention)-[:IS]->() WHERE m.id IN n.mentions } AS lives"
        )
        assert sorted(node["id"] for node in nodes) == sorted(self.seen)
        for node in nodes:
            if node["had"] is None:
                assert node["papers"] == list(ids.values()).count(node["id"])
            else:
                assert node["to"] == [["Author"]] or (node["to"] == [] and not node["lives"])


def test_authors_last(new_world):
    limits = settings(
        max_examples=6, stateful_step_count=20, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(lambda: Curating(new_world()), settings=limits)
