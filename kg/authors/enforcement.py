"""From the resolver's clusters to people: Kruskal's algorithm with cannot-links.

Joins are tried in order of rank (corrections, the staff list, rules, scores), and one that would bring together what
must stay apart is skipped. So a cluster is cut at its weakest link, and a new mention follows its closest one.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence

from kg.authors.links import heads, strength
from kg.authors.log import Correction
from kg.authors.stored import Decision


class DisjointSets:
    """Union-find with cannot-links. Sets carry tags, and two stay apart if they share a tag's key and no value."""

    def __init__(self) -> None:
        self._parent: dict[str, str] = {}
        self._tags: dict[str, dict[Hashable, frozenset[Hashable]]] = defaultdict(dict)

    def root(self, item: str) -> str:
        while (parent := self._parent.get(item, item)) != item:
            self._parent[item] = self._parent.get(parent, parent)
            item = self._parent[item]
        return item

    def tag(self, item: str, key: Hashable, value: Hashable) -> None:
        tags = self._tags[self.root(item)]
        tags[key] = tags.get(key, frozenset()) | {value}

    def join(self, first: str, second: str, force: bool = False) -> bool:
        small, large = self.root(first), self.root(second)
        if small == large:
            return True
        if len(self._tags[small]) > len(self._tags[large]):
            small, large = large, small
        few, many = self._tags[small], self._tags[large]
        if not force and any(key in many and values.isdisjoint(many[key]) for key, values in few.items()):
            return False
        for key, values in self._tags.pop(small).items():
            many[key] = values | many.get(key, values)
        self._parent[small] = large
        return True

    def sets(self, decisions: Iterable[Decision]) -> list[list[Decision]]:
        found = defaultdict(list)
        for decision in decisions:
            found[self.root(decision.mention)].append(decision)
        return list(found.values())


def enforce(
    decisions: Iterable[Decision], facts: Sequence[Correction], previous: Mapping[str, str]
) -> list[list[Decision]]:
    """The people among whole clusters. `previous` is the author that each mention has had so far, if any."""
    ordered = sorted(decisions, key=lambda decision: decision.mention)
    clusters, listed = defaultdict(list), defaultdict(list)
    parts = DisjointSets()
    for decision in ordered:
        clusters[decision.cluster].append(decision)
        parts.tag(decision.mention, ("paper", decision.paper), decision.mention)
    for fact in facts:
        for side, mentions in enumerate((fact.mentions, fact.different) if fact.different else ()):
            for mention in mentions:
                parts.tag(mention, fact.number, side)
        for mention in fact.mentions if fact.kind == "untie" else ():
            parts.tag(mention, ("staff", fact.staff), False)
        together = fact.together
        for mention in together:
            parts.join(together[0], mention, force=True)
    for decision in ordered:
        if decision.staff:
            parts.tag(decision.mention, "staff", decision.staff)
            parts.tag(decision.mention, ("staff", decision.staff), True)
            listed[decision.staff].append(decision)
    for seeds in listed.values():
        _gather(parts, seeds)
    _protect_corrected(parts, ordered, clusters, facts, previous)

    for _, mention, other in sorted((join for cluster in clusters.values() for join in _joins(cluster)), reverse=True):
        parts.join(mention, other)
    for cluster in clusters.values():
        # Mentions that were held together only through one that has left stay together.
        by_author = defaultdict(list)
        for decision in cluster:
            by_author[previous.get(decision.mention)].append(decision)
        local_ids = sorted({decision.staff for decision in cluster if decision.staff})
        seeds = [seed for local_id in local_ids for seed in listed[local_id]]
        for author, group in by_author.items():
            _gather(parts, group + [seed for seed in seeds if author and previous.get(seed.mention) == author])
        if not any(decision.join for decision in cluster):
            _gather(parts, cluster)
    return parts.sets(ordered)


def _joins(cluster: list[Decision]) -> list[tuple[tuple[bool, float], str, str]]:
    inside = {decision.mention for decision in cluster}
    return [
        (strength(probability, rule), decision.mention, other)
        for decision in cluster
        for other, probability, rule, _ in heads(decision.join)
        if other in inside
    ]


def _gather(parts: DisjointSets, decisions: list[Decision]) -> None:
    """Join each set among the decisions to the largest, or the surest, that will have it."""
    kept: list[str] = []
    for piece in sorted(parts.sets(decisions), key=lambda piece: (-len(piece), -piece[0].confidence)):
        if not any(parts.join(earlier, piece[0].mention) for earlier in kept):
            kept.append(piece[0].mention)


def _protect_corrected(
    parts: DisjointSets,
    decisions: list[Decision],
    clusters: Mapping[Hashable, list[Decision]],
    facts: Sequence[Correction],
    previous: Mapping[str, str],
) -> None:
    """Keep a corrected person from dragging in other authors.

    A mention that a curator placed may lie in any cluster, and would bring all of it along. So only the cluster that
    holds most of the person may add mentions of other authors, and for a confirmed person none may.
    """
    placed = {parts.root(mention) for fact in facts for mention in fact.together}
    confirmed = {parts.root(fact.mentions[0]) for fact in facts if fact.kind == "confirm"}
    people = [person for person in parts.sets(decisions) if parts.root(person[0].mention) in placed]
    related = DisjointSets()
    for person in people:
        for decision in person:
            if decision.mention in previous:
                related.join(person[0].mention, previous[decision.mention])
    for person in people:
        first = person[0].mention
        parts.tag(first, first, "within")
        for key, count in Counter(decision.cluster for decision in person).items():
            if 2 * count <= len(person) or parts.root(first) in confirmed:
                for decision in clusters[key]:
                    if decision.mention in previous and related.root(previous[decision.mention]) != related.root(first):
                        parts.tag(decision.mention, first, "outside")
