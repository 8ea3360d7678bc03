"""Reasons in plain words. The weights are the resolver's; the names beside them are looked up in the graph."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from kg.authors.links import Link
from kg.authors.log import Correction
from kg.corpus.reasons import KINDS, Rule
from kg.store.graph import Graph, Row
from kg.text import names

_NAMED = 5
_FAINT = 0.15
_EMPTY_WORDS = {"about", "across", "among", "based", "between", "their", "through", "towards", "under", "using"}
_RULES = {
    Rule.ORCID: (True, "Both have the same ORCID{orcid}."),
    Rule.EMAIL: (True, "Both have the same e-mail address."),
    Rule.SAME_PAPER: (False, "The resolver's rule that two mentions on one paper are two people keeps them apart."),
    Rule.NAME_CONFLICT: (False, "A name on one side conflicts with a name on the other: {names}."),
    Rule.OTHER_ORCID: (False, "They have different ORCIDs."),
}

Side = list[Row]


@dataclass(frozen=True)
class Reason:
    """`kind` is one of `kg.corpus.reasons.KINDS`, or correction, staff, rule or method.

    `supports` says whether it speaks for one person, and is None for a fact that has no stored weight. `weight` is in
    log-odds, and is None for what outranks any score.
    """

    kind: str
    supports: bool | None
    weight: float | None
    text: str


def ruling(tie: Correction | str, supports: bool) -> Reason:
    if isinstance(tie, str):
        return Reason("staff", supports, None, f"The staff list ties them to one person, {tie}.")
    return Reason(
        "correction", supports, None, f"A curator decided it: {tie}." + (f" Note: {tie.note}" * bool(tie.note))
    )


def unsigned(reason: Reason) -> Reason:
    """The reason without a curator's name and note, for those who may not read them."""
    if reason.kind != "correction":
        return reason
    number = re.search(r"correction \d+", reason.text)
    return replace(reason, text=f"A curator decided it{f', in {number[0]}' if number else ''}.")


def evidence(graph: Graph, first: Sequence[str], second: Sequence[str], link: Link | None) -> list[Reason]:
    """The link's rule and weights, strongest first. Without a link, what the two sides can be seen to share."""
    rows = {row["id"]: row for row in graph.read("review/context", ids=[*first, *second])}
    one, other = ([rows[mention] for mention in side if mention in rows] for side in (first, second))
    if not one or not other:
        return []
    if link is None:
        found = {kind: _SHARED[kind](one, other) for kind in _SHARED}
        return [Reason(kind, None, None, text) for kind, text in found.items() if text]
    reasons = []
    if link.rule in _RULES:
        supports, text = _RULES[link.rule]
        orcids = _shared(one, other, lambda row: [(row["orcid"], row["orcid"])])
        text = text.format(orcid=f", {orcids[0]}" if orcids else "", names=_names(one, other))
        reasons.append(Reason("rule", supports, None, text))
    for kind, weight in sorted(zip(KINDS, link.weights, strict=False), key=lambda pair: -abs(pair[1])):
        if kind == "name" and link.rule == Rule.NAME_CONFLICT:
            continue
        # A faint weight is worth a line only where there is something to name.
        if abs(weight) >= _FAINT or (kind in _SHARED and kind != "source_ids" and _SHARED[kind](one, other)):
            reasons.append(
                Reason(kind, weight > 0 if weight else None, weight, _sentence(kind, weight > 0, one, other))
            )
    return reasons


def _sentence(kind: str, supports: bool, one: Side, other: Side) -> str:
    if kind in _SHARED and (shared := _SHARED[kind](one, other)):
        return shared if supports else f"{shared[:-1]}, which counts for little."
    if kind == "name":
        verdict = "speaks for one person" if supports else "is common enough, or loose enough a match, to be two people"
        return f"The name ({_names(one, other)}) {verdict}."
    if kind == "years":
        spans = [_span([row["year"] for row in side if row["year"]]) for side in (one, other)]
        return f"The years of the papers: {spans[0]} and {spans[1]}."
    if kind == "group":
        groups = _shared(one[:1], other[:1], lambda row: zip(row["groups"], row["groups"], strict=True))
        if supports:
            return "The topic model puts the papers in one research group" + (f": {groups[0]}." if groups else ".")
        if groups:
            return f"Both are in the research group {groups[0]}, which counts for little."
        return "The topic model puts the papers in different research groups."
    if kind == "network" and not supports and _SHARED["coauthors"](one, other):
        return "Beyond their shared co-authors, the co-author network adds nothing."
    if kind == "network" and supports and not _SHARED["coauthors"](one, other):
        return "Their co-authors or subjects are linked through other people's papers."
    if kind == "source_ids" and not supports:
        left, right = (_listed([text for row in side for text in row["source_ids"]], 2) for side in (one, other))
        return f"Their source has them under different ids: {left} / {right}."
    if kind in ("affiliation", "venue"):
        key = "institutions" if kind == "affiliation" else "venues"
        left, right = (_listed([name for row in side for name in row[key]], 2) for side in (one, other))
        if not left or not right:
            return f"The {kind} is not known on {'one side' if left or right else 'either side'}."
        return f"{'Related' if supports else 'Different'} {kind}s: {left} / {right.rstrip('.')}."
    return {
        "coauthors": ("Their co-authors are alike, though none is shared.", "No co-author in common."),
        "network": ("They are close in the co-author network.", "They are far apart in the co-author network."),
        "source_ids": ("Their source has them under one id.", ""),
        "text": ("The papers are on related subjects.", "The papers are on different subjects."),
        "references": ("The papers' references are related.", "No cited work in common."),
    }.get(kind, (f"The {kind} evidence speaks for one person.", f"The {kind} evidence speaks for two."))[not supports]


def _shared(one: Side, other: Side, items: Callable[[Row], Iterable[Sequence[str]]]) -> list[str]:
    """The labels of the (key, label) items on both sides: those of the two nearest mentions, then the commonest."""
    counts = [Counter(key for row in side for key, _ in items(row) if key) for side in (one, other)]
    labels = {key: label for row in reversed(one) for key, label in items(row)}
    near = {key for key, _ in items(one[0])} & {key for key, _ in items(other[0])}
    common = counts[0] & counts[1]
    return list(dict.fromkeys(labels[key] for key in sorted(common, key=lambda k: (k not in near, -common[k], k))))


def _saying(start: str, items: Callable[[Row], Iterable[Sequence[str]]]) -> Callable[[Side, Side], str]:
    return lambda one, other: f"{start}: {_listed(found).rstrip('.')}." if (found := _shared(one, other, items)) else ""


def _coauthors(row: Row) -> list[tuple[str, str]]:
    """The resolver compares co-authors by name, so one counts as shared by its name or by its author."""
    return [
        (key, name) for author, name in row["coauthors"] for key in (author, " ".join(sorted(names.fold(name).split())))
    ]


def _subjects(row: Row) -> list[tuple[str, str]]:
    words = {word for word in names.fold(row["title"]).split() if len(word) > 4} - _EMPTY_WORDS
    return [(text.lower(), text.lower()) for text in (*row["keywords"], *words)]


def _own(column: str) -> Callable[[Row], list[tuple[str, str]]]:
    return lambda row: [(text, text[:80]) for text in row[column]]


_SHARED = {
    "coauthors": _saying("Shared co-authors", _coauthors),
    "affiliation": _saying("The same affiliation", _own("institutions")),
    "venue": _saying("The same venue", _own("venues")),
    "text": _saying("Shared subject words", _subjects),
    "source_ids": _saying("Their source has them under one id", _own("source_ids")),
    "references": _saying("Both cite", _own("references")),
}


def _names(one: Side, other: Side) -> str:
    return _listed([row["name"] for row in (one[0], other[0], *one, *other)])


def _span(years: list[int]) -> str:
    return "unknown" if not years else str(years[0]) if min(years) == max(years) else f"{min(years)} to {max(years)}"


def _listed(items: Iterable[str], most: int = _NAMED) -> str:
    distinct = list(dict.fromkeys(items))
    return "; ".join(distinct[:most]) + (f" and {len(distinct) - most} more" if len(distinct) > most else "")
