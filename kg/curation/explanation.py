"""Why two mentions or authors are together or apart, from the decisions that the graph keeps."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass

from kg.authors.links import Link, strength, unpack
from kg.authors.log import Correction, Log
from kg.authors.naming import may_pair
from kg.authors.stored import StoredAuthors
from kg.core.errors import BylineError
from kg.curation import wording
from kg.curation.references import Card, Target, cards, find
from kg.curation.wording import Reason
from kg.store.authors import around, read_authors, read_log
from kg.store.graph import Graph
from kg.text import names

# Shared co-authors and the like are named from so many mentions of each side, the nearest first.
_SIDE = 150

# What ties two mentions: the resolver's link, a correction, or a local id of the staff list.
Tie = Link | Correction | str
Ties = dict[str, list[tuple[Tie, str]]]


@dataclass(frozen=True)
class Side:
    label: str
    author: str
    name: str
    paper_count: int  # the author's


@dataclass(frozen=True)
class Explanation:
    """`reasons` are strongest first. `link` is the pair of mentions at which the resolver weighed the two sides."""

    first: Side
    second: Side
    together: bool
    verdict: str
    probability: float | None  # the resolver's, that the sides are one person
    link: tuple[Card, Card] | None
    reasons: list[Reason]


def explain(graph: Graph, first: str, second: str) -> Explanation:
    """Each of the two is an author's id or a mention."""
    return between(graph, [find(graph, first), find(graph, second)])


def between(graph: Graph, targets: list[Target]) -> Explanation:
    """As `explain`, for two that are found already."""
    log = read_log(graph)
    members = {row["id"]: row["mentions"] for row in graph.read("corrections/members", ids=[t.author for t in targets])}
    stored = around(graph, log, [mention for mentions in members.values() for mention in mentions])
    if any(node.hide_variants for node in stored.authors.values()):
        # The way between two mentions may lead through a third author, whose name would then stand beside theirs.
        read_authors(graph, stored := StoredAuthors(), members)
    if any(t.author not in stored.members or (t.mention and t.mention not in stored.decisions) for t in targets):
        raise BylineError("These authors have just changed. Ask again.", "graph_changing")
    together = targets[0].author == targets[1].author
    if not may_pair(*(stored.authors[target.author].shown for target in targets)):
        raise BylineError(
            f"{targets[0].label} and {targets[1].label} are two people. No reasons are given between a person whose "
            "former names are hidden and a person of another name.",
            "hidden_name",
        )
    if together:
        asked = _within(stored, targets)
        rulings, link, sides = _together(stored, log, *asked)
    else:
        asked = [[t.mention] if t.mention else [] for t in targets]
        sides = [stored.members[target.author] for target in targets]
        rulings, link = _apart(stored, log, targets), _likeliest(stored, *sides)

    evidence = wording.evidence(graph, _nearest(asked[0], link, sides[0]), _nearest(asked[1], link, sides[1]), link)
    if link is None and not rulings:
        rulings = [_unlinked(graph, stored, together, sides)]
    shown = cards(graph, link[:2]) if link else {}
    left, right = (Side(t.label, t.author, *_named(stored, t.author)) for t in targets)
    if together:
        verdict = f"{left.label} and {right.label} are one person: {left.name} ({left.author})."
    else:
        verdict = f"{left.label} and {right.label} are two people: "
        verdict += f"{left.name} ({left.author}) and {right.name} ({right.author})."
    pair = (shown[link.mention], shown[link.other]) if link and len(shown) == 2 else None
    return Explanation(left, right, together, verdict, link.probability if link else None, pair, rulings + evidence)


def _nearest(asked: list[str], link: Link | None, side: list[str]) -> list[str]:
    """A side's mentions, starting with the one that was asked about and the one at the link."""
    ends = [mention for mention in side if link and mention in (link.mention, link.other)]
    return list(dict.fromkeys([*(asked if len(asked) == 1 else ()), *ends, *side]))[:_SIDE]


def _named(stored: StoredAuthors, author: str) -> tuple[str, int]:
    return stored.authors[author].name, stored.authors[author].paper_count


def _within(stored: StoredAuthors, targets: list[Target]) -> list[list[str]]:
    """Two sets of one author's mentions. Asked about as a whole, an author answers for its least sure mention."""
    members = stored.members[targets[0].author]
    sets = [[t.mention] if t.mention else sorted(set(t.former).intersection(members)) or members for t in targets]
    small, large = sorted(sets, key=len)
    if small == large:
        if len(small) == 1:
            raise BylineError(f"{targets[0].label} and {targets[1].label} are the same mention. Name two.")
        small = [min(small, key=lambda mention: stored.decisions[mention].confidence)]
    return [small, sorted(set(large) - set(small))]


def _together(
    stored: StoredAuthors, log: Log, first: list[str], second: list[str]
) -> tuple[list[Reason], Link | None, list[list[str]]]:
    """The rulings on the way from one to the other, the weakest link on it, and that link's two sides."""
    ties = _ties(stored, log)
    own = _path(ties, first, second, lambda tie: isinstance(tie, Link))
    path = own or _path(ties, first, second, lambda tie: True)
    # A rename holds an author together too, but is no reason while the resolver agrees.
    facts = [fact for fact in log.chain(first, second) if not (own and fact.kind == "rename")]
    rulings = [wording.ruling(tie, True) for tie in dict.fromkeys(facts or path) if not isinstance(tie, Link)]
    links = [tie for tie in path if isinstance(tie, Link)]
    if not links:
        # No score was needed. Where the resolver had one all the same, a curator wants to know it.
        clusters = _clusters(stored, first), _clusters(stored, second)
        sides = [first, second]
        if clusters[0].isdisjoint(clusters[1]):
            sides = [[m for m, d in stored.decisions.items() if d.cluster in keys] for keys in clusters]
        return rulings, _likeliest(stored, *sides), sides
    weakest = min(links, key=_strength)

    def is_earlier(tie: Tie) -> bool:
        return isinstance(tie, Link) and tie is not weakest and _strength(tie) >= _strength(weakest)

    sides = [list(_spread(ties, [end], is_earlier)) for end in weakest[:2]]
    # The end of the link that is nearer to `first` gives the first side.
    order = {node: at for at, node in enumerate(_spread(ties, first, lambda tie: not own or isinstance(tie, Link)))}
    return rulings, weakest, sorted(sides, key=lambda side: order[side[0]])


def _clusters(stored: StoredAuthors, mentions: list[str]) -> set[Hashable]:
    return {stored.decisions[mention].cluster for mention in mentions}


def _path(ties: Ties, first: list[str], second: list[str], follow: Callable[[Tie], bool]) -> list[Tie]:
    reached, goals = _spread(ties, first, follow), set(second)
    step = next((reached[mention] for mention in reached if mention in goals), None)
    path = []
    while step:
        path.append(step[0])
        step = reached[step[1]]
    return path


def _strength(link: Link) -> tuple[bool, float]:
    return strength(link.probability, link.rule)


def _ties(stored: StoredAuthors, log: Log) -> Ties:
    """Each mention's neighbours, strongest first. A correction or a local id is a node between its mentions."""
    ties: Ties = defaultdict(list)

    def add(tie: Tie, one: str, other: str) -> None:
        ties[one].append((tie, other))
        ties[other].append((tie, one))

    for fact in log.about(stored.decisions):
        for mention in fact.together:
            add(fact, mention, f"correction {fact.number}")
    for mention, decision in stored.decisions.items():
        if decision.staff:
            add(decision.staff, mention, f"staff {decision.staff}")
    joins = [link for mention, decision in stored.decisions.items() for link in unpack(mention, decision.join)]
    for link in sorted(joins, key=_strength, reverse=True):
        if link.other in stored.decisions:
            add(link, link.mention, link.other)
    return ties


def _spread(ties: Ties, start: Sequence[str], follow: Callable[[Tie], bool]) -> dict[str, tuple[Tie, str] | None]:
    """What the ties that pass `follow` reach, nearest first, with the tie and the node that lead to each."""
    reached: dict[str, tuple[Tie, str] | None] = dict.fromkeys(start)
    queue = deque(reached)
    while queue:
        node = queue.popleft()
        for tie, other in ties[node]:
            if other not in reached and follow(tie):
                reached[other] = tie, node
                queue.append(other)
    return reached


def _apart(stored: StoredAuthors, log: Log, targets: list[Target]) -> list[Reason]:
    first, second = (stored.members[target.author] for target in targets)
    rulings = [wording.ruling(fact, False) for fact in log.parting(first, second)]
    local_ids = [stored.authors[target.author].local_id for target in targets]
    if all(local_ids):
        rulings.append(
            Reason("staff", False, None, f"The staff list has them as two people, {' and '.join(map(str, local_ids))}.")
        )
    papers = {stored.decisions[m].paper for m in first} & {stored.decisions[m].paper for m in second}
    if papers:
        rulings.append(
            Reason("rule", False, None, f"Both are authors of {min(papers)}, and nobody is on a paper twice.")
        )
    if not rulings and _clusters(stored, first) & _clusters(stored, second):
        facts = log.about([*first, *second])
        cause = str(facts[-1]) if facts else "the staff list"
        text = f"The resolver would join them, but {cause} settled who one of them is."
        rulings.append(Reason("correction" if facts else "staff", False, None, text))
    return rulings


def _likeliest(stored: StoredAuthors, first: Collection[str], second: Collection[str]) -> Link | None:
    def links(own: Collection[str], others: set[str]) -> Iterator[Link]:
        for mention in own:
            for packed in (stored.decisions[mention].join, stored.decisions[mention].rivals):
                yield from (link for link in unpack(mention, packed) if link.other in others)

    found = [*links(first, set(second)), *links(second, set(first))]
    return max(found, key=lambda link: link.probability, default=None)


def _unlinked(graph: Graph, stored: StoredAuthors, together: bool, sides: list[list[str]]) -> Reason:
    if not (together or any(node.hide_variants for node in stored.authors.values())):
        one, other = ({names.parse(stored.decisions[mention].name): mention for mention in side} for side in sides)
        if pair := next(((one[a], other[b]) for a in one for b in other if not names.relation(a, b)), None):
            shown = " and ".join(card.name for card in map(cards(graph, pair).get, pair) if card)
            return Reason("rule", False, None, f"The names {shown} cannot be one person's.")
    method = graph.read("authors/method")[0]["method"]
    if method not in (None, "auto"):
        text = f"The {method} method put them {'together' if together else 'apart'}. It keeps no weights."
    elif together:
        text = "They were joined through a mention that has since been removed."
    else:
        text = "The resolver found too little in common to keep either among the other's likeliest matches."
    return Reason("method", together, None, text)
