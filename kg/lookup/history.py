"""The log of corrections, as it is shown."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain

from msgspec.structs import replace

from kg.authors.log import Correction, Log
from kg.authors.naming import Shown, may_pair
from kg.curation.roster import Roster, read_roster
from kg.curation.staff import applies
from kg.store.authors import read_log
from kg.store.graph import Graph, Row

_TITLES = 3


@dataclass(frozen=True)
class Subject:
    """What a correction is about, as things stand."""

    authors: list[Row]  # with `id` and `name`
    papers: list[tuple[str, str]]  # the first few, each with its id and title


def history(graph: Graph, author: str | None = None) -> list[Correction]:
    """Every correction, or those that name a mention of an author: oldest first, those undone included.

    Names that are hidden now are left out.
    """
    log = read_log(graph)
    own = {id for row in graph.read("corrections/members", ids=[author]) for id in row["mentions"]} if author else None
    [found] = graph.read("corrections/present", ids=list(log.index))
    present, masked = set(found["ids"]), dict(found["masked"])
    roster = read_roster(graph) if any(fact.staff for fact in log.facts.values()) else Roster(())
    return [
        replace(
            entry,
            name="" if entry.name and _is_hidden(entry, log, masked) else entry.name,
            waiting=number in log.facts and _waits(log.facts[number], present, roster),
        )
        for number, entry in log.entries.items()
        if own is None or any(log.former_ids.get(mention, mention) in own for mention in entry.named)
    ]


def subjects(graph: Graph, entries: Sequence[Correction]) -> list[Subject]:
    """Of two authors that may not be shown side by side, it gives the one whose names are hidden."""
    firsts = [[*entry.mentions[:_TITLES], *entry.same[:1], *entry.different[:1]] for entry in entries]
    rows = {row["id"]: row for row in graph.read("corrections/subjects", ids=sorted(set(chain(*firsts))))}
    found = []
    for entry, ids in zip(entries, firsts, strict=True):
        authors: list[Row] = []
        named_authors = (rows[id]["author"] for id in ids if id in rows and rows[id]["author"])
        for author in sorted(named_authors, key=lambda author: not author["hidden"]):
            if author not in authors and all(may_pair(_shown(author), _shown(other)) for other in authors):
                authors.append(author)
        # A correction of whole authors has too many papers to name.
        few = entry.kind in ("split", "move", "same", "join", "part") or len(entry.named) == 2
        named = [id for id in (entry.subject if entry.kind != "part" else entry.named)[:_TITLES] if few and id in rows]
        found.append(Subject(authors, list(dict.fromkeys((rows[id]["paper"], rows[id]["title"]) for id in named))))
    return found


def confirmed(graph: Graph, mentions: Collection[str]) -> int:
    """How many of an author's mentions a curator has confirmed."""
    facts = [fact for fact in read_log(graph).about(mentions) if fact.kind == "confirm"]
    return len({mention for fact in facts for mention in fact.mentions}.intersection(mentions))


def _shown(author: Row) -> Shown:
    return Shown(author["name"], author["hidden"])


def _is_hidden(entry: Correction, log: Log, masked: dict[str, str]) -> bool:
    """Whether a later rename hides this one's name, or it came with an author that was merged into a hidden one."""
    mentions = [log.former_ids.get(mention, mention) for mention in (entry.named if entry.staff else entry.same)]
    if not entry.hide and any(masked.get(mention, entry.name) != entry.name for mention in mentions):
        return True
    return any(
        fact.hide and (fact.number > entry.number or entry.undone_by or entry.staff) for fact in log.about(mentions)
    )


def _waits(fact: Correction, present: Collection[str], roster: Roster) -> bool:
    """Whether too little of what it names is in the graph for it to have any effect."""
    subject, same, different = (
        sum(id in present for id in side) for side in (fact.mentions, fact.same, fact.different)
    )
    if fact.staff:
        return not (subject and applies(fact, roster))
    if fact.kind == "rename":
        return bool(fact.same) and not same
    needs_two = fact.kind != "confirm" and len(fact.named) > 1
    return not subject or (needs_two and not (same or different or (fact.together and subject > 1)))
