"""The co-author map: few enough people and links that every name can be read."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from kg.exports.kinds import MAX_AUTHORS
from kg.exports.report import layout
from kg.lookup import figures
from kg.lookup.counting import Credit
from kg.lookup.figures import Credits
from kg.lookup.selection import Scope

WIDTH = 760
PEOPLE = 42
# Around one person, whose links all run to the middle.
COAUTHORS = 26
# A link is drawn if it is among so many strongest of either of its people.
LINKS_EACH = 3
_FONT = 11
_LONGEST_NAME = 26


@dataclass(frozen=True)
class Node:
    label: str
    name: str
    papers: int
    x: float
    y: float
    radius: float
    community: int
    selected: bool


@dataclass(frozen=True)
class Link:
    one: Node
    other: Node
    papers: int
    width: float


@dataclass(frozen=True)
class CoauthorMap:
    width: float
    height: float
    nodes: list[Node]
    links: list[Link]


def coauthors(author: str, own: Iterable[Credit], largest_team: float = MAX_AUTHORS) -> Counter[str]:
    """The number of papers shared with each other author."""
    teams = (paper.authors for paper, *_ in own if len(paper.authors) <= largest_team)
    return Counter(other for team in teams for other in sorted(set(team)) if other != author)


def draw(scope: Scope, credits: Credits, leaders: list[str]) -> CoauthorMap | None:
    """The leaders with their closest co-authors, or None if they have none. `credits` has all on the papers."""
    people = _chosen(credits, leaders)
    if not people:
        return None
    partners = [coauthors(author, credits[author]) for author in people]
    shared = np.array([[own[other] for other in people] for own in partners], float)
    strongest = np.zeros(shared.shape, bool)
    np.put_along_axis(strongest, np.argsort(-shared, axis=1, kind="stable")[:, :LINKS_EACH], True, axis=1)
    drawn = shared * (strongest | strongest.T)

    names, papers = figures.author_names(scope.graph, people), np.array([len(credits[id]) for id in people])
    labels = [_shortened(names[author]) for author in people]
    radii = 3.5 + 11 * np.sqrt(papers / max(papers.max(), 8))
    boxes = np.column_stack([[max(_text_width(label), 30) + 10 for label in labels], 2 * radii + _FONT + 12])
    centres, height = layout.place(drawn, boxes, WIDTH)
    # One person's co-authors fall into circles only without that person.
    among = shared.copy()
    if len(leaders) == 1:
        among[0] = among[:, 0] = 0
    communities = layout.communities(among)
    nodes = [
        Node(label, names[author], int(count), x, y - _FONT / 2, radius, community, scope.has_author(author))
        for author, label, count, (x, y), radius, community in zip(
            people, labels, papers, centres.tolist(), radii.tolist(), communities, strict=True
        )
    ]
    links = [
        Link(nodes[one], nodes[other], int(drawn[one, other]), 0.5 + 3.5 * drawn[one, other] / max(drawn.max(), 6))
        for one, other in zip(*np.nonzero(np.triu(drawn)), strict=True)
    ]
    return CoauthorMap(WIDTH, height, nodes, links)


def _chosen(credits: Credits, leaders: list[str]) -> list[str]:
    """Leaders in order. One with few links to those before brings its closest co-authors, other leaders first."""
    wanted = COAUTHORS if len(leaders) == 1 else max(2, PEOPLE // max(len(leaders), 1) - 1)
    chosen: dict[str, None] = {}
    leading = set(leaders)
    for author in leaders:
        if not (partners := coauthors(author, credits[author])) or len(chosen) > PEOPLE - 2:
            continue
        closest = sorted(partners, key=lambda other: (other not in leading, -partners[other], -len(credits[other])))
        lacking = wanted - sum(other in chosen for other in partners)
        new = [other for other in closest if other not in chosen][: max(lacking, 0)]
        chosen |= dict.fromkeys([author, *new][: PEOPLE - len(chosen)])
    return list(chosen)


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1].rstrip()}…"


def _text_width(text: str) -> float:
    """Enough for the widest of the usual fonts."""
    wide = (unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw" for letter in text)
    return _FONT * sum(1 if is_wide else 0.72 if c.isupper() else 0.56 for c, is_wide in zip(text, wide, strict=True))
