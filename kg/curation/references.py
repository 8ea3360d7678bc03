"""How curators name things: an author by its id, a mention as PAPER#POSITION or by its own id."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from kg.core.errors import BylineError
from kg.store.connection import Graph

_MENTION_ID = re.compile(r"[0-9a-f]{16}")
_LONGEST = 1300


@dataclass(frozen=True)
class Target:
    """An author or one mention. A retired id stands for its successor, and `former` are the mentions that it had."""

    label: str
    author: str
    mention: str | None = None
    former: tuple[str, ...] = ()


@dataclass(frozen=True)
class Card:
    """A mention as a curator sees it. Hidden names are already replaced."""

    id: str
    label: str
    name: str
    author: str | None
    paper: str
    title: str
    year: int | None
    venue: str
    affiliations: list[str]
    coauthors: list[str]


def find(graph: Graph, text: str) -> Target:
    text = storable(text).strip()
    if len(text) > _LONGEST:
        raise BylineError(f"{text[:40]}... is too long to be an author's id or a mention.")
    if "#" in text or _MENTION_ID.fullmatch(text):
        return _mention(graph, text)
    found = graph.read("corrections/author", id=text.capitalize())
    if not found:
        raise BylineError(
            f"There is no author {text}. Find ids with `byline authors NAME`; a mention is written PAPER#POSITION."
        )
    if found[0]["id"] is None:
        raise BylineError(f"The author {text} was removed with its papers.")
    return Target(found[0]["id"], found[0]["id"], None, tuple(found[0]["former"]))


def _mention(graph: Graph, text: str) -> Target:
    paper, mark, position = (part.strip() for part in text.rpartition("#"))
    mention = text
    if mark:
        if not re.fullmatch(r"[0-9]{1,9}", position) or int(position) < 1:
            raise BylineError(f"In {text}, the position after # must be a number from 1, as in {paper}#1.")
        tails = [paper[colon.end() :] for colon in re.finditer(":", paper)]  # in case it is SOURCE:ID
        lists = graph.read("corrections/author_lists", paper=paper, tails=tails)
        if not lists:
            raise BylineError(f"There is no paper {paper}. Use the id in the export's `paper` column, or the DOI.")
        nearest = [entry for entry in lists if entry["rank"] == lists[0]["rank"]]
        if len({entry["paper"] for entry in nearest}) > 1:
            names = " or ".join(f"{entry['name']}#{position}" for entry in nearest[:3])
            raise BylineError(f"Several papers have the id {paper}. Write {names}.")
        mentions = nearest[0]["mentions"]
        if int(position) > len(mentions):
            raise BylineError(f"There is no {text}: the last author of {paper} is {paper}#{len(mentions)}.")
        mention = mentions[int(position) - 1]
    found = graph.read("corrections/mention", id=mention)
    if not found:
        raise BylineError(f"There is no mention {text}. Write it as PAPER#POSITION.")
    if found[0]["collective"]:
        raise BylineError(f"{text} is a body and not a person, so it has no author.")
    if found[0]["author"] is None:
        raise BylineError(f"{text} has no author yet. Run `byline resolve` first.")
    return Target(text if mark else cards(graph, [mention])[mention].label, found[0]["author"], mention)


def cards(graph: Graph, mentions: Iterable[str]) -> dict[str, Card]:
    rows = graph.read("review/cards", ids=sorted(set(mentions)))
    return {card.id: card for card in msgspec.convert(rows, list[Card])}


def storable(text: str) -> str:
    """A command line may hold bytes that are not text, and the graph may not."""
    return text.encode(errors="replace").decode()
