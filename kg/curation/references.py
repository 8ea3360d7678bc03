"""How curators name things: an author by its id, a mention as PAPER#POSITION, a paper by its id or DOI."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from kg.core.errors import BylineError
from kg.store.graph import Graph
from kg.text.identifiers import doi_in, is_doi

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
class PaperTarget:
    """A paper with the keys of its records, and of those among them that the curator's text names."""

    id: str
    title: str
    records: tuple[str, ...]
    named: tuple[str, ...]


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
    found = graph.read("lookup/author", id=text.capitalize())
    if not found:
        raise BylineError(f"There is no author {text}, and a mention is written PAPER#POSITION.", "unknown_author")
    if not (author := found[0]["author"]):
        raise BylineError(f"The author {text} was removed with its papers.", "removed_author")
    return Target(author["id"], author["id"], None, tuple(found[0]["former"]))


def find_paper(graph: Graph, text: str) -> PaperTarget:
    """The one paper with this id or DOI, or with a record of this id or SOURCE:ID."""
    found = papers_called(graph, text)
    if not found:
        raise BylineError(f"There is no paper {text[:_LONGEST]}. Use its id, SOURCE:ID or its DOI.", "unknown_paper")
    if len(found) > 1:
        choices = ", ".join(f'{paper.records[0]} ("{paper.title[:40]}")' for paper in found[:5])
        raise BylineError(f"{text} fits {len(found)} papers. Name the one that you mean: {choices}.", "ambiguous_paper")
    return found[0]


def papers_called(graph: Graph, text: str) -> list[PaperTarget]:
    text = storable(text).strip()[:_LONGEST]
    return msgspec.convert(graph.read("papers/find", id=text, doi=_doi(text)), list[PaperTarget])


def _doi(text: str) -> str | None:
    return doi_in(text) if is_doi(text) else None


def _mention(graph: Graph, text: str) -> Target:
    paper, mark, position = (part.strip() for part in text.rpartition("#"))
    mention = text
    if mark:
        if not re.fullmatch(r"[0-9]{1,9}", position) or int(position) < 1:
            raise BylineError(f"In {text}, the position after # must be a number from 1, as in {paper}#1.")
        tails = [paper[colon.end() :] for colon in re.finditer(":", paper)]  # in case it is SOURCE:ID
        lists = graph.read("corrections/author_lists", paper=paper, tails=tails, doi=_doi(paper))
        if not lists:
            raise BylineError(
                f"There is no paper {paper}. Use the id in the export's `paper` column, or the DOI.", "unknown_paper"
            )
        nearest, at = [entry for entry in lists if entry["rank"] == lists[0]["rank"]], int(position) - 1
        meant = {entry["mentions"][at]: entry["name"] for entry in nearest if at < len(entry["mentions"])}
        if len(meant) > 1 or len({entry["paper"] for entry in nearest}) > 1:
            names = " or ".join(f"{entry['name']}#{position}" for entry in nearest[:3])
            raise BylineError(f"{paper} fits several author lists. Write {names}.", "ambiguous_paper")
        if not meant:
            last = max(len(entry["mentions"]) for entry in nearest)
            raise BylineError(f"There is no {text}: the last author of {paper} is {paper}#{last}.", "unknown_mention")
        [mention] = meant
    found = graph.read("corrections/mention", id=mention)
    if not found:
        raise BylineError(f"There is no mention {text}. Write it as PAPER#POSITION.", "unknown_mention")
    if found[0]["collective"]:
        raise BylineError(f"{text} is a body and not a person, so it has no author.")
    if found[0]["author"] is None:
        raise BylineError(f"{text} has no author yet.", "unresolved")
    return Target(text if mark else cards(graph, [mention])[mention].label, found[0]["author"], mention)


def cards(graph: Graph, mentions: Iterable[str]) -> dict[str, Card]:
    rows = graph.read("review/cards", ids=sorted(set(mentions)))
    return {card.id: card for card in msgspec.convert(rows, list[Card])}


def storable(text: str) -> str:
    """A command line may hold bytes that are not text, and the graph may not."""
    return text.encode(errors="replace").decode()
