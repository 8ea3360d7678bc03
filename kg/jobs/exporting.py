"""Checking an export before any work is done, and running it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.exports import assignment, authors, tables, targets
from kg.exports.kinds import MAX_AUTHORS, Kind
from kg.sources.records import Problem
from kg.store import copies
from kg.store.connection import Graph

_NETWORKS = (".gexf", ".json")


@dataclass(frozen=True)
class Export:
    path: Path
    kind: Kind
    # A user's file, to be written back in place of any kind of export.
    original: Path | None = None


@dataclass(frozen=True)
class Report:
    file: Path
    kind: str
    # Mentions, authors or records.
    rows: int
    unresolved: int = 0
    links: int = 0
    large_papers: int = 0
    problems: Sequence[Problem] = ()


def prepare(path: Path, kind: Kind | None = None, inputs: Iterable[Path] = ()) -> Export:
    """Refuses what cannot be written. It needs no graph."""
    targets.check(path, inputs)
    suffix = path.suffix.lower()
    kind = kind or (Kind.NETWORK if suffix == ".gexf" else Kind.ASSIGNMENT)
    if kind is Kind.NETWORK and suffix not in _NETWORKS:
        raise BylineError(f"A network cannot be written as {path.name}. Use .gexf for Gephi or .json for VOSviewer.")
    if kind is not Kind.NETWORK and suffix not in (*tables.SEPARATORS, *tables.JSON_LINES):
        raise BylineError(f"A table cannot be written as {path.name}. Use .csv, which Excel opens, .tsv or .jsonl.")
    targets.check_holds_no_papers(path)
    return Export(path, kind)


def prepare_relabelling(path: Path, original: Path) -> Export:
    from kg.exports import relabelling

    targets.check(path, [original])
    suffix = ".csv" if relabelling.format_of(original) == "scopus" else ".txt"
    if path.suffix.lower() not in (suffix, original.suffix.lower()) or path.suffix.lower() == ".gz":
        raise BylineError(f"The copy of {original.name} keeps its format, so give it a name that ends in {suffix}.")
    return Export(path, Kind.AUTHORS, original)


def run(graph: Graph, export: Export, *, max_authors: int = MAX_AUTHORS, progress: Progress = silent) -> Report:
    path, kind = export.path, export.kind
    # No writer may change the graph between two pages.
    with graph.lease("export"):
        targets.check_not_imported(graph, path)
        [state] = graph.read("exports/state")
        unresolved = state["mentions"] - state["resolved"]
        # Only the assignment can show what is missing. Counts would just be wrong.
        if unresolved and (kind is not Kind.ASSIGNMENT or not state["resolved"]):
            raise BylineError(f"{unresolved:,} mentions have no author yet.", "unresolved")
        if export.original:
            from kg.exports import relabelling

            progress("Relabelling records", 0, None)
            records, problems = relabelling.write(graph, export.original, path)
            copies.remember(graph, path)
            return Report(path, "relabelled", records, problems=problems)
        if kind is Kind.NETWORK:
            from kg.exports import network

            size = network.write(graph, path, max_authors, progress)
            return Report(path, kind, size.authors, links=size.links, large_papers=size.large_papers)
        write = assignment.write if kind is Kind.ASSIGNMENT else authors.write
        return Report(path, kind, write(graph, path, progress), unresolved)
