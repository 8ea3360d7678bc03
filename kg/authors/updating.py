"""Laying the resolver's new decisions over the stored ones."""

from collections.abc import Container, Hashable, Sequence

from msgspec.structs import replace

from kg.authors.enforcement import DisjointSets
from kg.authors.stored import Decision, StoredAuthors


def affected(decided: Sequence[Decision], stored: dict[str, str], wanted: Container[str]) -> list[Decision]:
    """The decisions whose cluster has a wanted mention, or overlaps one that has by way of `stored` clusters."""
    parts = DisjointSets()
    for decision in decided:
        if before := stored.get(decision.mention):
            parts.join(f"new {decision.cluster}", before)
    touched = {parts.root(f"new {decision.cluster}") for decision in decided if decision.mention in wanted}
    return [decision for decision in decided if parts.root(f"new {decision.cluster}") in touched]


def updated(stored: StoredAuthors, decided: Sequence[Decision]) -> dict[str, Decision]:
    """Every decision as it now stands. A stored cluster goes whole wherever a pinned mention of it does."""
    old = stored.decisions
    pinned = [decision for decision in decided if decision.pinned and decision.mention in old]
    if not pinned:
        return old | {decision.mention: decision for decision in decided if not decision.pinned}
    # A stored cluster may reach into several blocks, and then ties their new clusters together.
    parts = DisjointSets()
    for decision in pinned:
        parts.join(f"new {decision.cluster}", str(old[decision.mention].cluster))

    def now(cluster: Hashable, prefix: str = "") -> str:
        return parts.root(f"{prefix}{cluster}")

    decisions = {mention: replace(each, cluster=now(each.cluster)) for mention, each in old.items()}
    for new in decided:
        before = decisions.get(new.mention)
        if not new.pinned:
            decisions[new.mention] = replace(new, cluster=now(new.cluster, "new "))
            # A mention that stays keeps its place in the cluster's tree, since other mentions hang on it.
            if before and before.cluster == now(new.cluster, "new ") and not before.stale and before.join:
                decisions[new.mention].join = before.join
        elif before:
            before.join, before.rivals = _both(before.join, new.join), _both(before.rivals, new.rivals)
    return decisions


def _both(first: bytes | None, second: bytes | None) -> bytes | None:
    return first + second if first and second and second not in first else first or second
