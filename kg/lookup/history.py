"""The log of corrections, as it is shown."""

from collections.abc import Collection

from msgspec.structs import replace

from kg.authors.log import Correction, Log
from kg.store.authors import read_log
from kg.store.graph import Graph


def history(graph: Graph) -> list[Correction]:
    """Every correction, oldest first, those undone included. Names that are hidden now are left out."""
    log = read_log(graph)
    [found] = graph.read("corrections/present", ids=list(log.index))
    present, masked = set(found["ids"]), dict(found["masked"])
    return [
        replace(
            entry,
            name="" if entry.name and _is_hidden(entry, log, masked) else entry.name,
            waiting=number in log.facts and _waits(log.facts[number], present),
        )
        for number, entry in log.entries.items()
    ]


def _is_hidden(entry: Correction, log: Log, masked: dict[str, str]) -> bool:
    """Whether a later rename hides this one's name, or it came with an author that was merged into a hidden one."""
    mentions = [log.former_ids.get(mention, mention) for mention in entry.same]
    if not entry.hide and any(masked.get(mention, entry.name) != entry.name for mention in mentions):
        return True
    return any(fact.hide and (fact.number > entry.number or entry.undone_by) for fact in log.about(mentions))


def _waits(fact: Correction, present: Collection[str]) -> bool:
    """Whether too little of what it names is in the graph for it to have any effect."""
    subject, same, different = (
        sum(id in present for id in side) for side in (fact.mentions, fact.same, fact.different)
    )
    if fact.kind == "rename":
        return bool(fact.same) and not same
    needs_two = fact.kind != "confirm" and len(fact.named) > 1
    return not subject or (needs_two and not (same or different or (fact.together and subject > 1)))
