"""The log of corrections, and the facts of same and different between mentions that follow from it."""

from collections import defaultdict, deque
from collections.abc import Collection, Container, Iterable, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from kg.core.errors import BylineError
from kg.papers.rulings import Rulings
from kg.sources.text import tidy

Kind = Literal["merge", "split", "move", "confirm", "same", "different", "rename", "join", "part", "tie", "untie"]
Ids = tuple[str, ...]


class Contradiction(BylineError):
    """A correction cannot hold together with an earlier one."""

    def __init__(self, against: "list[Correction]") -> None:
        self.others = " and ".join(map(str, against))
        super().__init__(f"That contradicts {self.others}.", "contradiction", number=against[0].number)


class Correction(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a curator said. Unless its kind is `different` or `part`, `mentions` and `same` are all one person.

    `mentions` are what it is about. `same` and `different` are the context: the author that they joined, and the
    mentions that they left. A later correction may take a few mentions out of that context without contradicting it.

    A `join` and a `part` say the same of papers, and have record keys in the place of mention ids.

    A `tie` says that `mentions` and `same` are the listed person `staff`, and an `untie` that `mentions` are not. They
    rank as the staff list does, below what curators say of who is who.
    """

    number: int = 0
    kind: Kind
    summary: str
    who: str = ""
    when: str = ""
    note: str = ""
    mentions: Ids = ()
    same: Ids = ()
    different: Ids = ()  # none of these is the person of any of `mentions`
    # A rename's author, the name to show, and whether it hides the names on the papers or shows them again.
    author: str = ""
    name: str = ""
    hide: bool = False
    show: bool = False
    # The local id of a tie or an untie. `name` is then the person's name in the list.
    staff: str = ""
    # Earlier corrections that no longer speak of this one's subject.
    overrules: tuple[int, ...] = ()
    undone_by: str = ""
    undone_when: str = ""
    # Only in the history: too little of what it names is in the graph for it to have any effect now.
    waiting: bool = False

    def __post_init__(self) -> None:
        # Curators' text reaches terminals, spreadsheets and XML, whether it was typed or came in a file.
        for field in ("summary", "who", "when", "note", "author", "name", "staff", "undone_by", "undone_when"):
            force_setattr(self, field, tidy(getattr(self, field)))

    @property
    def is_about_papers(self) -> bool:
        return self.kind in ("join", "part")

    @property
    def together(self) -> Ids:
        return () if self.kind in ("different", "part", "tie", "untie") else self.mentions + self.same

    @property
    def subject(self) -> Ids:
        return self.mentions + self.different if self.kind == "different" else self.mentions

    @property
    def named(self) -> Ids:
        return self.mentions + self.same + self.different

    def __str__(self) -> str:
        return f"correction {self.number} ({self.summary}, by {self.who} on {self.when[:10]})"


class Log:
    """`entries` are all corrections as they were made, and `facts` what still stands of them, both by number."""

    def __init__(self, entries: Iterable[Correction] = (), former_ids: Mapping[str, str] | None = None) -> None:
        self.entries: dict[int, Correction] = {}
        self.facts: dict[int, Correction] = {}
        # The present id of each mention that has had another: its paper was joined to one, or came again retitled.
        self.former_ids = former_ids or {}
        self.index: dict[str, set[int]] = defaultdict(set)
        for entry in entries:
            self.add(entry)

    def add(self, entry: Correction) -> None:
        self.entries[entry.number] = entry
        if not entry.undone_by:
            fact = self._current(entry)
            for number in entry.overrules:
                self._release(number, set(fact.subject))
            self._set(entry.number, fact)

    def about(self, mentions: Iterable[str]) -> list[Correction]:
        """The facts that name any of the mentions, oldest first."""
        numbers = {number for mention in mentions for number in self.index.get(mention, ())}
        return [self.facts[number] for number in sorted(numbers)]

    def named_mentions(self) -> dict[str, list[str]]:
        """For each mention that a standing correction names, the ids under which they name it."""
        found = defaultdict(list)
        entries = (entry for entry in self.entries.values() if not (entry.undone_by or entry.is_about_papers))
        for mention in sorted({mention for entry in entries for mention in entry.named}):
            found[self.former_ids.get(mention, mention)].append(mention)
        return dict(found)

    def rulings(self) -> Rulings:
        """What stands of the joins and parts of papers."""
        joins = [fact.mentions for fact in self.facts.values() if fact.kind == "join"]
        return Rulings(joins, [(fact.mentions, fact.different) for fact in self.facts.values() if fact.kind == "part"])

    def parting(self, first: Collection[str], second: Collection[str]) -> list[Correction]:
        """The facts that say that one of `first` is not the person of one of `second`."""
        facts = [fact for fact in self.about(first) if fact.different]
        sides = [(set(first), set(second)), (set(second), set(first))] if facts else []
        return [f for f in facts if any(a.intersection(f.mentions) and b.intersection(f.different) for a, b in sides)]

    def admit(self, entry: Correction, may_overrule: Container[int] = ()) -> Correction:
        """Number and add a correction. One that contradicts another raises, and leaves the log as it was."""
        entry = replace(entry, number=next(reversed(self.entries), 0) + 1, overrules=())
        fact = self._current(entry)
        subject = set(fact.subject)
        earlier: dict[int, Correction] = {}
        self._set(entry.number, fact)
        while against := self.clash(fact):
            yielding = [
                other
                for other in against
                if _yields(other, subject) or (other.number in may_overrule and not subject.isdisjoint(other.named))
            ]
            if not yielding:
                self._set(entry.number, None)
                for number, whole in earlier.items():
                    self._set(number, whole)
                raise Contradiction(against)
            earlier[yielding[0].number] = yielding[0]
            self._release(yielding[0].number, subject)
        self.entries[entry.number] = entry = replace(entry, overrules=tuple(earlier))
        return entry

    def without(self, undone: Correction) -> "Log":
        """The log once an entry is marked as undone. Raises if what it had overruled cannot stand again."""
        log = Log({**self.entries, undone.number: undone}.values(), self.former_ids)
        for number in undone.overrules:
            if number in log.facts and (against := log.clash(log.facts[number])):
                raise BylineError(
                    f"Undoing that would bring back {log.facts[number]}, which contradicts {against[0]}. "
                    "Undo one of those first."
                )
        return log

    def clash(self, fact: Correction) -> list[Correction]:
        """Other facts that together rule this one out, or none."""
        if fact.staff:
            return [other for other in self.about(fact.named) if other.staff and _are_at_odds(fact, other)][:1]
        if fact.different and (chain := self.chain(fact.mentions, fact.different)):
            return [other for other in chain if other is not fact]
        person = self._reach(fact.together)
        for other in self.about(person):
            if other is not fact and all(person.keys() & side for side in (other.mentions, other.different)):
                chain = self.chain(other.mentions, other.different)
                if fact in chain:
                    return [other, *(link for link in chain if link is not fact)]
        return []

    def chain(self, first: Iterable[str], second: Iterable[str]) -> list[Correction]:
        """The fewest facts that make one of `first` the same person as one of `second`, or none."""
        reached, goals = self._reach(first), set(second)
        step = next((reached[mention] for mention in reached if mention in goals), None)
        chain = []
        while step:
            chain.append(step[0])
            step = reached[step[1]]
        return chain[::-1]

    def _reach(self, mentions: Iterable[str]) -> dict[str, tuple[Correction, str] | None]:
        """Every mention that facts make the same person, nearest first, with the fact and mention that lead to it."""
        reached: dict[str, tuple[Correction, str] | None] = dict.fromkeys(mentions)
        queue, used = deque(reached), set[int]()
        while queue:
            mention = queue.popleft()
            for number in sorted(self.index.get(mention, set()) - used):
                if mention in (together := self.facts[number].together):
                    used.add(number)
                    fresh = [other for other in together if other not in reached]
                    reached.update(dict.fromkeys(fresh, (self.facts[number], mention)))
                    queue.extend(fresh)
        return reached

    def _current(self, entry: Correction) -> Correction:
        if self.former_ids.keys().isdisjoint(entry.named):
            return entry
        mentions, same, different = (
            tuple(dict.fromkeys(self.former_ids.get(mention, mention) for mention in side))
            for side in (entry.mentions, entry.same, entry.different)
        )
        different = tuple(sorted(set(different) - {*mentions, *same}))
        return replace(entry, mentions=mentions, same=same, different=different)

    def _release(self, number: int, freed: set[str]) -> None:
        if fact := self.facts.get(number):
            mentions, same, different = (
                tuple(mention for mention in side if mention not in freed)
                for side in (fact.mentions, fact.same, fact.different)
            )
            stands = mentions or fact.kind == "rename"
            self._set(number, replace(fact, mentions=mentions, same=same, different=different) if stands else None)

    def _set(self, number: int, fact: Correction | None) -> None:
        if old := self.facts.pop(number, None):
            for mention in old.named:
                self.index[mention].discard(number)
        if fact:
            self.facts[number] = fact
            for mention in fact.named:
                self.index[mention].add(number)


def _are_at_odds(one: Correction, other: Correction) -> bool:
    """Whether two facts give a mention to two listed people, or both give it to one and deny it."""
    if one.staff == other.staff:
        return one.kind != other.kind
    return one.kind == other.kind == "tie"


def _yields(fact: Correction, subject: set[str]) -> bool:
    """Whether the subject is only in the fact's context, and at most half of either side of it."""
    taken = [(len(subject.intersection(side)), len(side)) for side in (fact.same, fact.different)]
    return (
        subject.isdisjoint(fact.subject)
        and any(count for count, _ in taken)
        and all(2 * count <= size for count, size in taken)
    )
