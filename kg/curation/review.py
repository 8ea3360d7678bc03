"""The review queue: the stored decisions that an answer is expected to improve most.

A question is about two mentions, one from each side of a decision. Its answer is a `same` or a `different` between the
two, and the other mentions follow as their links lead.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kg.authors.doubt import LEAST_GAIN, at_stake, prominence
from kg.authors.links import heads
from kg.authors.log import Log
from kg.authors.naming import Shown, may_pair
from kg.authors.stored import Decision, StoredAuthors
from kg.corpus.reasons import Rule
from kg.curation.references import Card, cards, find
from kg.curation.staff_proposals import Namesakes, namesakes
from kg.store.authors import read_authors, read_log
from kg.store.graph import Graph, Row

_FIRST_PAGE = 100
# The chance that two authors are one if both bear a listed person's name at their institution.
_NAMESAKES = 0.5


@dataclass(frozen=True)
class Question:
    """Are `first` and `second` one person? `sizes` are the numbers of mentions that would go with each."""

    first: Card
    second: Card
    together: bool  # as things stand
    probability: float  # that they are one person
    gain: float  # the error, in mentions, that an answer is expected to remove, times the author's prominence
    sizes: tuple[int, int]


@dataclass(frozen=True)
class OpenQuestion:
    authors: tuple[str, str]  # the same twice where the mentions are together
    probability: float
    part: set[str]  # the mentions that would go with the first


class _Doubt(NamedTuple):
    first: str
    second: str
    together: bool
    probability: float
    sizes: tuple[int, int]

    @property
    def gain(self) -> float:
        wrong, own = (1 - self.probability, sum(self.sizes)) if self.together else (self.probability, self.sizes[0])
        return wrong * at_stake(*self.sizes) * prominence(own)


def questions(graph: Graph, limit: int = 20, author: str | None = None) -> list[Question]:
    """The questions with the highest gain, or those about one author, who may be named by a mention.

    Authors are read in the order of their bounds, until none can add a question.
    """
    log, only = read_log(graph), None if author is None else [find(graph, author).author]
    found: dict[frozenset[str], _Doubt] = {}
    best: list[_Doubt] = []
    pairs = namesakes(graph)
    skip, size = 0, max(_FIRST_PAGE, limit)
    while limit > 0:
        least = best[-1].gain if len(best) == limit else LEAST_GAIN
        ids = only or graph.read("review/doubtful", least=least, skip=skip, size=size)[0]["ids"]
        read_authors(graph, stored := StoredAuthors(), ids if only or skip else [*ids, *pairs])
        best = _best(found, _doubts(graph, log, stored, pairs))[:limit]
        if len(ids) < size:
            break
        skip, size = skip + size, 2 * size
    return _asked(graph, best)


def about(graph: Graph, author: str, others: Sequence[str]) -> list[Question]:
    """The questions about an author that are stored with it or with one of the others, the highest gain first."""
    read_authors(graph, stored := StoredAuthors(), [author, *others])
    own = set(stored.members.get(author, ()))
    doubts = _doubts(graph, read_log(graph), stored, namesakes(graph, own))
    return _asked(graph, _best({}, ((key, doubt) for key, doubt in doubts if own.intersection(doubt[:2]))))


def _best(found: dict[frozenset[str], _Doubt], doubts: Iterator[tuple[frozenset[str], _Doubt]]) -> list[_Doubt]:
    """Keeps in `found` the best doubt about each thing, and returns them all in order."""
    for key, doubt in doubts:
        if doubt.gain >= LEAST_GAIN and (key not in found or _order(doubt) < _order(found[key])):
            found[key] = doubt
    return sorted(found.values(), key=_order)


def _asked(graph: Graph, best: list[_Doubt]) -> list[Question]:
    shown = cards(graph, (mention for doubt in best for mention in doubt[:2]))
    return [
        Question(shown[d.first], shown[d.second], d.together, d.probability, round(d.gain, 2), d.sizes)
        for d in best
        if d.first in shown and d.second in shown
    ]


def open_question(graph: Graph, first: str, second: str) -> OpenQuestion | None:
    """The question about two mentions, by their ids in the queue's order, or None if it is asked no longer."""
    authors = {id: row["id"] for row in graph.read("review/sides", ids=[first, second]) for id in row["asked"]}
    if authors.keys() != {first, second} or first == second:
        return None
    log, stored = read_log(graph), StoredAuthors()
    read_authors(graph, stored, [authors[first]])
    doubts = _doubts(graph, log, stored, namesakes(graph, [first]), second)
    doubt = next((d for _, d in doubts if d[:2] == (first, second)), None)
    if doubt is None:
        return None
    part = set(stored.members[authors[first]])
    if doubt.together:
        _, edges = _ties([stored.decisions[mention] for mention in stored.members[authors[first]]], log)
        part &= _reached([edge for edge in edges if set(edge) != {first, second}], first)
    return OpenQuestion((authors[first], authors[second]), doubt.probability, part)


def _order(doubt: _Doubt) -> tuple[float, str, str]:
    return -doubt.gain, doubt.first, doubt.second


def _doubts(
    graph: Graph, log: Log, stored: StoredAuthors, pairs: Namesakes, rival: str | None = None
) -> Iterator[tuple[frozenset[str], _Doubt]]:
    """Each doubt with what it is about: two authors, or two mentions of one. `rival` is the only outsider to try."""
    across = []
    for author, members in stored.members.items():
        person = [stored.decisions[mention] for mention in members]
        yield from ((frozenset(doubt[:2]), doubt) for doubt in _wrongly_joined(person, log))
        across += [
            (author, decision.mention, other, probability)
            for decision in person
            for packed in (decision.join, decision.rivals)
            for other, probability, rule, _ in heads(packed)
            if rule != Rule.SAME_PAPER and probability * 2 * len(person) * prominence(len(person)) >= LEAST_GAIN
            if other not in stored.assignments or stored.assignments[other].author != author
        ]
        across += [(author, mention, other, _NAMESAKES) for mention, other in pairs.get(author, ())]
    rows = graph.read("review/sides", ids=sorted({other for _, _, other, _ in across if rival in (None, other)}))
    sides = {mention: row for row in rows for mention in row["asked"]}
    for author, mention, other, probability in across:
        if (side := sides.get(other)) and _may_ask(stored, log, author, side):
            sizes = len(stored.members[author]), len(side["mentions"])
            yield frozenset((author, side["id"])), _Doubt(mention, other, False, probability, sizes)


def _may_ask(stored: StoredAuthors, log: Log, author: str, other: Row) -> bool:
    """Not if the staff list or a correction says that they are two people, or asking would give a hidden name away."""
    node = stored.authors[author]
    if (other["localId"] and node.local_id) or not may_pair(node.shown, Shown(other["name"], other["hidden"])):
        return False
    return not log.parting(stored.members[author], other["mentions"])


def _wrongly_joined(person: Sequence[Decision], log: Log) -> Iterator[_Doubt]:
    """A doubt for each link of the tree, unless curators or the staff list hold its two sides together."""
    inside = {decision.mention for decision in person}
    links, edges = _ties(person, log)
    for near, far, beyond in _bridges(edges, inside):
        for mention, other, size in ((far, near, beyond), (near, far, len(inside) - beyond)):
            if (mention, other) in links:
                yield _Doubt(mention, other, True, links[mention, other], (size, len(inside) - size))


def _ties(person: Sequence[Decision], log: Log) -> tuple[dict[tuple[str, str], float], list[tuple[str, str]]]:
    """The probability of each link of the tree, and all edges that hold the person together."""
    inside = {decision.mention for decision in person}
    links = {(d.mention, link[0]): link[1] for d in person for link in heads(d.join) if link[0] in inside}
    if not any(decision.join for decision in person):
        surest = max(person, key=lambda decision: decision.confidence, default=None)
        links = {(d.mention, surest.mention): d.confidence for d in person if surest and d is not surest}

    # A correction or a local id is one more node, tied to each of its mentions.
    edges = list(links)
    edges += [(decision.mention, f"staff {decision.staff}") for decision in person if decision.staff]
    for fact in log.about(inside):
        edges += [(mention, f"correction {fact.number}") for mention in fact.mentions if fact.together]
    return links, edges


def _neighbours(edges: list[tuple[str, str]]) -> dict[str, list[str]]:
    neighbours = defaultdict(list)
    for one, other in edges:
        neighbours[one].append(other)
        neighbours[other].append(one)
    return neighbours


def _reached(edges: list[tuple[str, str]], start: str) -> set[str]:
    neighbours, reached, stack = _neighbours(edges), {start}, [start]
    while stack:
        fresh = set(neighbours[stack.pop()]) - reached
        reached |= fresh
        stack += fresh
    return reached


def _bridges(edges: list[tuple[str, str]], counted: set[str]) -> Iterator[tuple[str, str, int]]:
    """The edges whose removal disconnects the graph, by Tarjan's algorithm, each with the counted nodes beyond it."""
    neighbours = _neighbours(edges)
    parent: dict[str, str | None] = {}
    stack: list[tuple[str, str | None]] = [(node, None) for node in neighbours]
    while stack:
        node, source = stack.pop()
        if node not in parent:
            parent[node] = source
            stack += [(other, node) for other in neighbours[node]]
    order = {node: at for at, node in enumerate(parent)}
    lowest, size = dict(order), {node: int(node in counted) for node in parent}
    for node, source in reversed(parent.items()):
        if source:
            lowest[node] = min([lowest[node], *(order[other] for other in neighbours[node] if other != source)])
            if lowest[node] == order[node]:
                yield source, node, size[node]
            lowest[source] = min(lowest[source], lowest[node])
            size[source] += size[node]
