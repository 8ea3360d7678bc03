"""What curators can do. Each call takes the lease, and writes its log entry and its authors in one transaction.

Authors and mentions are named as `kg.curation.references` reads them. Where an author is meant, a mention stands for
its author.
"""

import getpass
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

import msgspec
from msgspec.structs import asdict, replace

from kg.authors.ids import Claims
from kg.authors.log import Correction, Ids, Kind, Log
from kg.authors.plan import Changes, Plan
from kg.authors.stored import Stored
from kg.core.errors import BylineError
from kg.curation import staff
from kg.curation.references import Target, find, storable
from kg.store.authors import around, read_log
from kg.store.connection import Graph, Transaction
from kg.store.writeback import write_batch

LONGEST_TEXT = 1000


@dataclass(frozen=True)
class Signature:
    """`who` is by default the user's login. With `overrule`, earlier corrections give way where they disagree."""

    who: str = ""
    note: str = ""
    overrule: bool = False


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    paper_count: int


@dataclass(frozen=True)
class Outcome:
    """`authors` are those that the correction speaks of as they now stand, its subject's first."""

    correction: Correction
    authors: list[Person]
    changes: Changes
    warnings: list[str]


@dataclass(frozen=True)
class StaffOutcome:
    people: int
    authors: dict[str, str]  # by local id
    unmatched: list[str]
    changes: Changes


_UNSIGNED = Signature()


def merge(graph: Graph, authors: Sequence[str], signature: Signature = _UNSIGNED) -> Outcome:
    """All mentions of these authors are one person. The largest keeps its id, or the first of equals."""
    with graph.lease("merge"):
        members = _members(graph, [find(graph, text) for text in authors])
        if len(members) < 2:
            raise BylineError("A merge needs two different authors.", "one_author")
        mentions = _all(members.values())
        entry = _entry("merge", f"merge {_listed(members)}", signature, mentions=mentions)
        return _make(graph, entry, signature, {max(members, key=lambda author: len(members[author])): mentions})


def split(graph: Graph, mentions: Sequence[str], signature: Signature = _UNSIGNED) -> Outcome:
    """These mentions are one person, and not that of their author's other mentions. The larger part keeps the id."""
    with graph.lease("split"):
        targets = _mentions(graph, mentions)
        members = _members(graph, targets.values())
        if len(members) > 1:
            raise BylineError(f"These mentions belong to several authors ({_listed(members)}). Split one at a time.")
        [(author, own)] = members.items()
        if not (rest := tuple(mention for mention in own if mention not in targets)):
            raise BylineError(f"{author} has no other mentions, so there is nothing to split from.")
        summary = f"split {_listed(target.label for target in targets.values())} from {author}"
        entry = _entry("split", summary, signature, mentions=tuple(sorted(targets)), different=rest)
        return _make(graph, entry, signature, {author: rest} if len(rest) >= len(targets) else {})


def move(graph: Graph, mentions: Sequence[str], author: str, signature: Signature = _UNSIGNED) -> Outcome:
    """These mentions belong to that author, and not to those that they have now. Both sides keep their ids."""
    with graph.lease("move"):
        to = find(graph, author)
        targets = {mention: found for mention, found in _mentions(graph, mentions).items() if found.author != to.author}
        if not targets:
            raise BylineError(f"Nothing to move: {to.author} already has {_listed(mentions)}.")
        members = _members(graph, [to, *targets.values()])
        joined, moved = members.pop(to.author), tuple(sorted(targets))
        rests = {left: rest for left, own in members.items() if (rest := tuple(sorted(set(own) - set(moved))))}
        summary = f"move {_listed(target.label for target in targets.values())} to {to.author}"
        entry = _entry("move", summary, signature, mentions=moved, same=joined, different=_all(rests.values()))
        return _make(graph, entry, signature, {**rests, to.author: joined + moved})


def different(graph: Graph, first: str, second: str, signature: Signature = _UNSIGNED) -> Outcome:
    """Two authors or mentions are two people. An author that has both mentions is cut at its weakest link."""
    with graph.lease("different"):
        return _make(graph, pair(graph, "different", [find(graph, first), find(graph, second)], signature), signature)


def same(graph: Graph, first: str, second: str, signature: Signature = _UNSIGNED) -> Outcome:
    """Two mentions are one person. Their authors become one, and unlike in a merge the rest is not vouched for."""
    with graph.lease("same"):
        return _make(graph, pair(graph, "same", [find(graph, first), find(graph, second)], signature), signature)


def confirm(graph: Graph, author: str, signature: Signature = _UNSIGNED) -> Outcome:
    """The author's mentions are one person. From now on the resolver may only add new papers to it."""
    with graph.lease("confirm"):
        [(found, mentions)] = _members(graph, [find(graph, author)]).items()
        return _make(graph, _entry("confirm", f"confirm {found}", signature, mentions=mentions), signature)


def rename(graph: Graph, author: str, name: str, hide: bool = False, signature: Signature = _UNSIGNED) -> Outcome:
    """Show the author under this name, and with `hide` show it in place of every name on the author's papers."""
    if not (name := " ".join(_checked(name, "name").split())):
        raise BylineError("The name is empty. To go back to the name on the papers, undo the rename.")
    with graph.lease("rename"):
        [(found, mentions)] = _members(graph, [find(graph, author)]).items()
        # The summary has no name in it, because a later rename may hide this one.
        entry = _entry("rename", f"rename {found}", signature, same=mentions, author=found, name=name, hide=hide)
        return _make(graph, entry, signature)


def history(graph: Graph) -> list[Correction]:
    """Every correction, oldest first, those undone included. Names that a later rename hides are left out."""
    log = read_log(graph)

    def is_hidden(entry: Correction) -> bool:
        return any(fact.hide and (fact.number > entry.number or entry.undone_by) for fact in log.about(entry.same))

    return [replace(entry, name="") if entry.name and is_hidden(entry) else entry for entry in log.entries.values()]


def undo(graph: Graph, number: int | None = None, signature: Signature = _UNSIGNED) -> Outcome:
    """Take a correction back, by default the latest. It stays in the history, marked as undone."""
    with graph.lease("undo"):
        log = read_log(graph)
        if number is None:
            number = max((entry.number for entry in log.entries.values() if not entry.undone_by), default=None)
            if number is None:
                raise BylineError("There is no correction to undo.")
        if number not in log.entries:
            raise BylineError(f"There is no correction {number}.", "unknown_correction")
        if (entry := log.entries[number]).undone_by:
            raise BylineError(f"Correction {number} was already undone, by {entry.undone_by}.")
        entry = replace(entry, undone_by=_who(signature), undone_when=_now())
        after = log.without(entry)
        [row] = graph.read("corrections/before", number=number)
        before = msgspec.json.decode(row["before"], type=dict[str, list[str]])
        mentions = [log.heirs.get(mention, mention) for mention in (*entry.named, *_all(before.values()))]
        plan = _plan(graph, around(graph, after, mentions), after, before)
        _save(graph, plan, "corrections/undo", number=number, who=entry.undone_by, when=entry.undone_when)
        held = after.chain(entry.mentions[:1], entry.together[1:]) if entry.kind in ("merge", "same") else []
        return _outcome(entry, plan, log, [f"These mentions stay together under {fact}." for fact in held[:1]])


def set_staff(graph: Graph, members: Sequence[staff.Member]) -> StaffOutcome:
    """Replace the staff list. Mentions that are not resolved yet are tied by the next resolve."""
    with graph.lease("staff"):
        log = read_log(graph)
        ties, changed = staff.ties(graph, members, {})
        stored = around(graph, log, {*ties, *changed})
        staff.tie(stored.decisions, ties, changed)
        plan = _plan(graph, stored, log, {})
        _save(graph, plan, "staff/replace", members=[asdict(member) for member in members])
    authors = {local_id: author for author, local_id in sorted(plan.local_ids.items(), key=lambda pair: pair[1])}
    return StaffOutcome(len(members), authors, [m.id for m in members if m.id not in authors], plan.changes())


def pair(graph: Graph, kind: Kind, targets: Sequence[Target], signature: Signature) -> Correction:
    """A `same` or a `different` between two authors or mentions."""
    first, second = ((t.mention,) if t.mention else _members(graph, [t])[t.author] for t in targets)
    if not set(first).isdisjoint(second):
        raise BylineError(f"{targets[0].label} and {targets[1].label} name the same mention or author.", "same_author")
    summary = f"{kind} {targets[0].label} {targets[1].label}"
    if kind == "same":
        return _entry(kind, summary, signature, mentions=_all([first, second]))
    return _entry(kind, summary, signature, mentions=first, different=second)


def record(
    graph: Graph, log: Log, entry: Correction, may_overrule: Container[int] = (), claims: Claims | None = None
) -> Outcome:
    """Add a correction to `log` and to the graph. The caller holds the lease, and has read the log under it."""
    entry = log.admit(entry, may_overrule)
    stored = around(graph, log, log.facts[entry.number].named)
    plan = _plan(graph, stored, log, claims or {})
    now = {author: [decision.mention for decision in person] for author, person in plan.people.items()}
    before = {author: mentions for author, mentions in stored.members.items() if mentions != now.get(author)}
    values = {key: value for key, value in asdict(entry).items() if not key.startswith("undone")}
    _save(graph, plan, "corrections/add", values=values | {"before": msgspec.json.encode(before).decode()})

    warnings = [f"This overrules part of {log.entries[number]}." for number in entry.overrules]
    papers = Counter(stored.decisions[mention].paper for mention in entry.together if mention in stored.decisions)
    if entry.kind in ("merge", "move") and (twice := [paper for paper, count in papers.items() if count > 1]):
        warnings.append(f"This person now stands twice on {_listed(twice)}. If that is wrong, undo it.")
    return _outcome(entry, plan, log, warnings)


def _make(graph: Graph, entry: Correction, signature: Signature, claims: Claims | None = None) -> Outcome:
    log = read_log(graph)
    return record(graph, log, entry, set(log.entries) if signature.overrule else (), claims)


def _plan(graph: Graph, stored: Stored, log: Log, claims: Claims) -> Plan:
    return Plan(
        stored, stored.decisions.values(), log, lambda id: graph.read("authors/taken", id=id)[0]["taken"], claims
    )


def _save(graph: Graph, plan: Plan, query: str, **params: object) -> None:
    batches = [batch for batch, _ in plan.batches()]

    def work(tx: Transaction) -> None:
        tx.run(query, **params)
        for batch in batches:
            write_batch(batch, tx)

    graph.atomically(work)


def _outcome(entry: Correction, plan: Plan, log: Log, warnings: list[str]) -> Outcome:
    authors = dict.fromkeys(filter(None, (plan.author_of(log.heirs.get(m, m)) for m in entry.named)))
    profiles = {author: plan.profile(author) for author in authors}
    people = [Person(author, profile.name, profile.paper_count) for author, profile in profiles.items()]
    return Outcome(entry, people, plan.changes(), warnings)


def _mentions(graph: Graph, texts: Sequence[str]) -> dict[str, Target]:
    targets = [find(graph, text) for text in texts]
    if not targets:
        raise BylineError("Name at least one mention, as PAPER#POSITION.")
    if author := next((target.label for target in targets if not target.mention), None):
        raise BylineError(f"{author} is an author, and a mention is needed.", "not_a_mention", author=author)
    return {target.mention: target for target in targets if target.mention}


def _members(graph: Graph, targets: Iterable[Target]) -> dict[str, Ids]:
    authors = list(dict.fromkeys(target.author for target in targets))
    return {row["id"]: tuple(sorted(row["mentions"])) for row in graph.read("corrections/members", ids=authors)}


def _all(lists: Iterable[Sequence[str]]) -> Ids:
    return tuple(sorted({mention for mentions in lists for mention in mentions}))


def _listed(items: Iterable[str]) -> str:
    first = list(items)
    return " ".join(first[:4]) + (f" and {len(first) - 4} more" if len(first) > 4 else "")


def _entry(kind: Kind, summary: str, signature: Signature, **facts: object) -> Correction:
    note = _checked(signature.note, "note")
    return replace(Correction(kind=kind, summary=summary, who=_who(signature), when=_now(), note=note), **facts)


def _checked(text: str, what: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise BylineError(f"The {what} has {len(text):,} characters, and may have {LONGEST_TEXT:,}. Shorten it.")
    return storable(text).strip()


def _who(signature: Signature) -> str:
    if who := _checked(signature.who, "curator's name"):
        return who
    with suppress(OSError, KeyError):  # a container's user may have no name
        return getpass.getuser()
    return "unknown"


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
