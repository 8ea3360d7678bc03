"""The report's sections on output by year, collaboration, doubt and methods."""

import statistics
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import PureWindowsPath

from kg.core.version import VERSION
from kg.exports.report.charts import BarChart, bar_chart
from kg.lookup.counting import CountedPaper
from kg.lookup.hidden import HiddenNames
from kg.store.graph import Graph

WIDTH = 760
# A chart has a bar for each of the latest years, and one for all before them.
YEARS = 40
_TYPES = 4
# The largest team of each bar.
_TEAMS = {"1": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6–10": 10, "11–25": 25, "26+": float("inf")}
# A mention is sure from the first confidence on, and doubtful under the second.
SURE, DOUBTFUL = 0.9, 0.5
_TO_CHECK = 8


@dataclass(frozen=True)
class Share:
    """So many of the papers of which it is known."""

    count: int
    among: int


@dataclass(frozen=True)
class Collaboration:
    teams: BarChart | None
    median_team: float
    coauthored: Share
    several_institutions: Share
    international: Share
    # With someone who is not selected. None where everyone is.
    with_others: Share | None


@dataclass(frozen=True)
class Doubt:
    """Counts of the selected authors' mentions, by confidence."""

    sure: int
    likely: int
    doubtful: int
    expected_wrong: float
    # The name, the id, the mentions that are not sure, and all mentions.
    to_check: list[tuple[str, str, int, int]]
    # The ids of the papers with a mention that is not sure.
    papers: frozenset[str]


@dataclass(frozen=True)
class Methods:
    """All but `uncounted` is about the whole graph."""

    version: str
    day: date
    method: str | None
    seed: int | None
    pending: bool
    # A file's name, its source and its records.
    inputs: list[tuple[str, str, int]]
    records: int
    papers: int
    mentions: int
    authors: int
    corrections: dict[str, int]
    uncounted: int


def papers_by_year(papers: Sequence[CountedPaper]) -> BarChart | None:
    types = [type for type, _ in Counter(sorted(paper.type for paper in papers)).most_common()]
    if len(types) > _TYPES + 1:
        types[_TYPES:] = ["all others"]
    series = {type: at for at, type in enumerate(types)}
    return _by_year(papers, types, lambda paper: (series.get(paper.type, _TYPES), 1), 230)


def citations_by_year(papers: Sequence[CountedPaper]) -> BarChart | None:
    if not any(paper.citations for paper in papers):
        return None
    return _by_year(papers, ["citations"], lambda paper: (0, paper.citations or 0), 150)


def _by_year(
    papers: Sequence[CountedPaper], series: list[str], value: Callable[[CountedPaper], tuple[int, int]], height: int
) -> BarChart | None:
    """`value` gives a paper's series, and what it adds to it."""
    if not (years := {paper.year for paper in papers if paper.year is not None}):
        return None
    first = max(min(years), max(years) - YEARS)
    bars = {year: [0] * len(series) for year in range(first, max(years) + 1)}
    for paper in papers:
        if paper.year is not None:
            at, amount = value(paper)
            bars[max(paper.year, first)][at] += amount
    labelled = {f"≤{year}" if year == first > min(years) else str(year): bar for year, bar in bars.items()}
    return bar_chart(labelled, series, WIDTH, height)


def collaboration(
    papers: Sequence[CountedPaper], countries: Sequence[set[str]], selected: frozenset[str] | None
) -> Collaboration:
    """`countries` has those of each paper."""

    def several(sizes: Sequence[int]) -> Share:
        return Share(sum(size > 1 for size in sizes), sum(size > 0 for size in sizes))

    teams, largest = [len(paper.authors) for paper in papers if paper.authors], list(_TEAMS.values())
    counts = Counter(bisect_left(largest, size) for size in teams)
    bars = {label: [counts[at]] for at, label in enumerate(_TEAMS)}
    outside = selected and Share(sum(not selected.issuperset(paper.authors) for paper in papers), len(papers))
    return Collaboration(
        teams=bar_chart(bars, ["papers"], 400, 170) if teams else None,
        median_team=statistics.median(teams or [0]),
        coauthored=several(teams),
        several_institutions=several([len(set().union(*paper.institutions)) for paper in papers]),
        international=several(list(map(len, countries))),
        with_others=outside or None,
    )


def doubt(papers: Sequence[CountedPaper], selected: frozenset[str] | None, leaders: Mapping[str, str]) -> Doubt:
    """`leaders` has the names of the authors whom it may single out."""
    mentions, unsure, marked = Counter[str](), Counter[str](), set()
    total = doubtful = 0
    wrong = 0.0
    for paper in papers:
        for author, confidence in zip(paper.authors, paper.confidences, strict=True):
            if selected is None or author in selected:
                total += 1
                wrong += 1 - confidence
                if author in leaders:
                    mentions[author] += 1
                if confidence < SURE:
                    unsure[author] += 1
                    doubtful += confidence < DOUBTFUL
                    marked.add(paper.id)
    worst = sorted((id for id in leaders if unsure[id]), key=lambda id: -unsure[id])[:_TO_CHECK]
    to_check = [(leaders[id], id, unsure[id], mentions[id]) for id in worst]
    return Doubt(total - unsure.total(), unsure.total() - doubtful, doubtful, wrong, to_check, frozenset(marked))


def methods(graph: Graph, uncounted: int) -> Methods:
    """A report is passed on, so it has no folder of the user's, and no curator's name or note."""
    [found], hidden = graph.read("report/methods"), HiddenNames(graph)
    # Windows's rule knows both kinds of slash.
    named = ((PureWindowsPath(file).name, source, records) for file, source, records in found["inputs"])
    inputs = [("a file" if hidden.reveals_any(name) else name, source, records) for name, source, records in named]
    corrections = dict(Counter(sorted(found["corrections"])).most_common())
    found |= {"inputs": inputs, "corrections": corrections}
    return Methods(version=VERSION, day=date.today(), uncounted=uncounted, **found)
