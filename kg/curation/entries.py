"""Making the entries of the log: who says so and when, and of which mentions."""

import getpass
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from kg.authors.log import Correction, Ids, Kind
from kg.core.errors import BylineError
from kg.curation.references import Target, find
from kg.sources.text import tidy
from kg.store.graph import Graph

LONGEST_TEXT = 1000


@dataclass(frozen=True)
class Signature:
    """`who` is by default the user's login. With `overrule`, earlier corrections give way where they disagree."""

    who: str = ""
    note: str = ""
    overrule: bool = False

    @property
    def curator(self) -> str:
        if who := checked(self.who, "curator's name"):
            return who
        with suppress(OSError, KeyError):  # a container's user may have no name
            return getpass.getuser()
        return "unknown"


UNSIGNED = Signature()


def entry(kind: Kind, summary: str, signature: Signature, **facts: Any) -> Correction:
    note = checked(signature.note, "note")
    return Correction(kind=kind, summary=summary, who=signature.curator, when=now(), note=note, **facts)


def pair(graph: Graph, kind: Kind, texts: Sequence[str], signature: Signature) -> Correction:
    """A `same` or a `different` between two authors or mentions."""
    targets = [find(graph, text) for text in texts]
    first, second = ((t.mention,) if t.mention else members(graph, [t])[t.author] for t in targets)
    if not set(first).isdisjoint(second):
        raise BylineError(f"{targets[0].label} and {targets[1].label} name the same mention or author.", "same_author")
    summary = f"{kind} {targets[0].label} {targets[1].label}"
    if kind == "same":
        return entry(kind, summary, signature, mentions=union([first, second]))
    return entry(kind, summary, signature, mentions=first, different=second)


def mentions(graph: Graph, texts: Sequence[str]) -> dict[str, Target]:
    """The mentions that the texts name, by id. Raises if one names an author."""
    targets = [find(graph, text) for text in texts]
    if not targets:
        raise BylineError("Name at least one mention, as PAPER#POSITION.")
    if author := next((target.label for target in targets if not target.mention), None):
        raise BylineError(f"{author} is an author, and a mention is needed.", "not_a_mention", author=author)
    return {target.mention: target for target in targets if target.mention}


def members(graph: Graph, targets: Iterable[Target]) -> dict[str, Ids]:
    """All mentions of the targets' authors, by author."""
    authors = list(dict.fromkeys(target.author for target in targets))
    return {row["id"]: tuple(sorted(row["mentions"])) for row in graph.read("corrections/members", ids=authors)}


def union(lists: Iterable[Sequence[str]]) -> Ids:
    return tuple(sorted({mention for each in lists for mention in each}))


def listed(items: Iterable[str]) -> str:
    first = list(items)
    return " ".join(first[:4]) + (f" and {len(first) - 4} more" if len(first) > 4 else "")


def checked(text: str, what: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise BylineError(f"The {what} has {len(text):,} characters, and may have {LONGEST_TEXT:,}. Shorten it.")
    return tidy(text)


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
