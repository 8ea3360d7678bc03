"""The authors that follow from decisions and corrections, and how they differ from the stored ones."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import astuple

from kg.authors import ids, naming
from kg.authors.doubt import gain_bound
from kg.authors.enforcement import DisjointSets, enforce
from kg.authors.log import Correction, Log
from kg.authors.stored import Assignment, AuthorNode, Decision, StoredAuthors


@dataclass(frozen=True)
class Changes:
    """What happened to the ids."""

    created: int = 0
    revived: int = 0  # retired ids that came back
    moved: int = 0  # mentions that now have another author's id
    merged: dict[str, str] = field(default_factory=dict)  # a retired id, and its successor
    split: dict[str, list[str]] = field(default_factory=dict)  # an id, and the other authors that took some mentions
    removed: list[str] = field(default_factory=list)

    def then(self, later: "Changes") -> "Changes":
        """These changes and those of a later plan."""
        split = {old: sorted({*self.split.get(old, ()), *new}) for old, new in later.split.items()}
        counts = self.created + later.created, self.revived + later.revived, self.moved + later.moved
        merged = {old: later.merged.get(new, new) for old, new in self.merged.items()} | later.merged
        return Changes(*counts, merged, self.split | split, self.removed + later.removed)


@dataclass(frozen=True)
class Batch:
    """Differences that one transaction can write, as the parameters of the queries with these names."""

    create: list[tuple] = field(default_factory=list)
    put: list[tuple] = field(default_factory=list)
    assign: list[tuple] = field(default_factory=list)
    retire: list[tuple] = field(default_factory=list)


class Plan:
    """`decisions` hold whole clusters, and every mention of `stored`. `people` are the authors to be, by id."""

    def __init__(
        self,
        stored: StoredAuthors,
        decisions: Iterable[Decision],
        log: Log,
        taken: Callable[[str], bool],
        claims: ids.Claims | None = None,
    ) -> None:
        self.stored, self._log = stored, log
        clusters: dict[Hashable, list[Decision]] = defaultdict(list)
        for decision in sorted(decisions, key=lambda decision: decision.mention):
            clusters[decision.cluster].append(decision)
        people, corrected = [], []
        for cluster in clusters.values():
            if any(decision.staff or log.index.get(decision.mention) for decision in cluster):
                corrected += cluster
            else:
                people.append(cluster)
        # The key and the size of each cluster that corrections or the staff list may have changed.
        self._corrected = {d.cluster: (clusters[d.cluster][0].mention, len(clusters[d.cluster])) for d in corrected}
        previous = {
            d.mention: stored.assignments[d.mention].author for d in corrected if d.mention in stored.assignments
        }
        previous |= {mention: author for author, mentions in (claims or {}).items() for mention in mentions}
        people += enforce(corrected, _facts(log, corrected), previous)

        given, self.retired = ids.assign(people, stored, taken, claims or {}, log.former_ids)
        self.people = dict(zip(given, people, strict=True))
        self._author_of = {d.mention: author for author, person in self.people.items() for d in person}
        self._renames = self._renamed()
        self.local_ids = self._listed(corrected)

    def author_of(self, mention: str) -> str | None:
        return self._author_of.get(mention)

    def changes(self) -> Changes:
        stored, split, moved = self.stored, defaultdict(set), 0
        for mention, old in stored.assignments.items():
            if (new := self._author_of[mention]) != old.author:
                moved += 1
                if old.author in self.people or new != self.retired[old.author].successor:
                    split[old.author].add(new)
        gone = {author: self.retired[author].successor for author in sorted(stored.authors.keys() & self.retired)}
        revived = len(stored.retired.keys() & self.people)
        return Changes(
            created=len(self.people.keys() - stored.authors.keys()) - revived,
            revived=revived,
            moved=moved,
            merged={author: successor for author, successor in gone.items() if successor},
            split={author: sorted(split[author]) for author in sorted(split)},
            removed=[author for author, successor in gone.items() if not successor],
        )

    def batches(self, size: float = float("inf")) -> Iterator[Batch]:
        """Batches of about `size` rows. Ids that share a mention share a batch."""
        batch, rows = Batch(), 0
        for unit in self._units():
            for author in unit:
                rows += self._living(author, batch) if author in self.people else self._retiring(author, batch)
            if rows >= size:
                yield batch
                batch, rows = Batch(), 0
        if rows:
            yield batch

    def _units(self) -> Iterable[list[str]]:
        parts = DisjointSets()
        for mention, old in self.stored.assignments.items():
            if (new := self._author_of[mention]) != old.author:
                parts.join(new, old.author)
            if old.proposed:
                parts.join(new, old.proposed)
        for retired in (self.stored.retired, self.retired):
            for former, entry in retired.items():
                parts.join(former, entry.successor or former)
        for author, person in self.people.items() if self._corrected else ():
            for key in {decision.cluster for decision in person} & self._corrected.keys():
                parts.join(author, self._corrected[key][0])
        units = defaultdict(list)
        for author in (*self.people, *self.retired):
            units[parts.root(author)].append(author)
        return units.values()

    def _living(self, author: str, batch: Batch) -> int:
        person, stored = self.people[author], self.stored
        node = self.node(author)
        is_new = author not in stored.authors and author not in stored.retired
        plain = person[0].cluster not in self._corrected
        if is_new and plain and not any(decision.mention in stored.assignments for decision in person):
            members = [(d.mention, d.confidence, d.join, d.rivals) for d in person]
            batch.create.append((author, node.name, node.paper_count, node.doubt, members))
            return len(members) + 1
        before = len(batch.put) + len(batch.assign)
        if node != stored.authors.get(author):
            batch.put.append((author, *astuple(node)))
        for decision, new in zip(person, self._assignments(author, person, plain), strict=True):
            if new != stored.assignments.get(decision.mention):
                batch.assign.append((decision.mention, *astuple(new)))
        return len(batch.put) + len(batch.assign) - before

    def _retiring(self, author: str, batch: Batch) -> int:
        entry = self.retired[author]
        if entry == self.stored.retired.get(author):
            return 0
        batch.retire.append((author, entry.mentions, entry.successor))
        return 1

    def _assignments(self, author: str, person: list[Decision], plain: bool) -> Iterator[Assignment]:
        if plain:
            yield from (Assignment(author, d.confidence, d.join, d.rivals) for d in person)
            return
        is_cluster = len({d.cluster for d in person}) == 1 and self._corrected[person[0].cluster][1] == len(person)
        facts = self._log.about(decision.mention for decision in person)
        vouched = {mention for fact in facts if fact.together for mention in fact.mentions}
        for d in person:
            confidence, scored = (1.0, d.confidence) if d.mention in vouched else (d.confidence, None)
            proposed = None if is_cluster else self._corrected[d.cluster][0]
            yield Assignment(author, confidence, d.join, d.rivals, proposed, scored, d.staff)

    def shown(self, author: str) -> naming.Shown:
        return naming.shown([decision.name for decision in self.people[author]], self._renames.get(author, ()))

    def node(self, author: str) -> AuthorNode:
        person = self.people[author]
        name, hidden = self.shown(author)
        return AuthorNode(
            name=name,
            paper_count=len({decision.paper for decision in person}),
            doubt=gain_bound(person),
            local_id=self.local_ids.get(author),
            preferred_name=name if author in self._renames else None,
            hide_variants=hidden or None,
            stale=any(decision.stale for decision in person) or None,
        )

    def _renamed(self) -> dict[str, list[Correction]]:
        """Each author's renames, oldest first. One whose mentions have all been removed stays with its id."""
        found = defaultdict(list)
        for number in sorted(self._log.facts):
            if (fact := self._log.facts[number]).kind == "rename":
                author = next(filter(None, map(self._author_of.get, fact.same)), None)
                kept = self.stored.authors.get(fact.author)
                if author is None and kept and kept.preferred_name:
                    author = self.retired[fact.author].successor if fact.author in self.retired else fact.author
                if author:
                    found[author].append(fact)
        return found

    def _listed(self, corrected: list[Decision]) -> dict[str, str]:
        """A local id goes to the author with most of its mentions, and an author has one at most."""
        ties = Counter((self._author_of[d.mention], d.staff) for d in corrected if d.staff)
        found: dict[str, str] = {}
        used = set()
        for author, local_id in sorted(ties, key=lambda tie: (-ties[tie], -len(self.people[tie[0]]), tie)):
            if author not in found and local_id not in used:
                found[author] = local_id
                used.add(local_id)
        return found


def _facts(log: Log, decisions: list[Decision]) -> list[Correction]:
    """The facts about the decisions, and those that reach them through mentions that have been removed."""
    mentions = {decision.mention for decision in decisions}
    while True:
        facts = log.about(mentions)
        if not (more := {mention for fact in facts for mention in fact.together} - mentions):
            return facts
        mentions |= more
