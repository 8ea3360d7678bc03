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
from kg.store.graph import Graph

_NETWORKS = (".gexf", ".json")


@dataclass(frozen=True)
class Export:
    path: Path
    kind: Kind
    # The user's files, to be written back in place of any kind of export.
    originals: Sequence[Path] = ()


@dataclass(frozen=True)
class Exported:
    file: Path
    kind: str
    # Mentions, authors or records.
    rows: int
    unresolved: int = 0
    links: int = 0
    large_papers: int = 0
    problems: Sequence[Problem] = ()
    # Records that were not relabelled because another describes the same paper.
    duplicates: int = 0


def prepare(path: Path, what: str | None = None, inputs: Iterable[Path] = ()) -> Export:
    """Refuses what cannot be written. It needs no graph."""
    targets.check(path, inputs)
    suffix = path.suffix.lower()
    if what not in (None, *Kind):
        raise BylineError(f"There is no export of {what!r}. Choose one of: {', '.join(Kind)}.")
    kind = Kind(what or (Kind.NETWORK if suffix == ".gexf" else Kind.ASSIGNMENT))
    if kind is Kind.NETWORK and suffix not in _NETWORKS:
        raise BylineError(f"A network cannot be written as {path.name}. Use .gexf for Gephi or .json for VOSviewer.")
    if kind is not Kind.NETWORK and suffix not in (*tables.SEPARATORS, *tables.JSON_LINES):
        raise BylineError(f"A table cannot be written as {path.name}. Use .csv, which Excel opens, .tsv or .jsonl.")
    targets.check_holds_no_papers(path)
    return Export(path, kind)


def prepare_relabelling(path: Path, originals: Sequence[Path]) -> Export:
    """As `prepare`, for a copy of imported Scopus or Web of Science files."""
    from kg.exports import relabelling

    targets.check(path, originals)
    suffix = ".csv" if relabelling.format_of(originals) == "scopus" else ".txt"
    if path.suffix.lower() not in (suffix, originals[0].suffix.lower()) or path.suffix.lower() == ".gz":
        raise BylineError(f"The copy of {originals[0].name} keeps its format, so give it a name that ends in {suffix}.")
    return Export(path, Kind.AUTHORS, originals)


def run(graph: Graph, export: Export, *, max_authors: int = MAX_AUTHORS, progress: Progress = silent) -> Exported:
    path, kind = export.path, export.kind
    # No writer may change the graph between two pages.
    with graph.lease("export"):
        targets.check_not_imported(graph, path)
        unresolved = _unresolved(graph, kind)
        if export.originals:
            from kg.exports import relabelling

            progress("Relabelling records", 0, None)
            records, duplicates, problems = relabelling.write(graph, export.originals, path)
            copies.remember(graph, path)
            return Exported(path, "relabelled", records, problems=problems, duplicates=duplicates)
        if kind is Kind.NETWORK:
            from kg.exports import network

            size = network.write(graph, path, max_authors, progress)
            return Exported(path, kind, size.authors, links=size.links, large_papers=size.large_papers)
        found = _table(graph, kind, progress, tables.is_json(path))
        return Exported(path, kind, tables.write(path, *found), unresolved)


def table(graph: Graph, kind: Kind, progress: Progress = silent) -> tables.Table:
    """The rows that an export of the assignment or the authors would have."""
    with graph.lease("export"):
        _unresolved(graph, kind)
        columns, rows = _table(graph, kind, progress)
        return tables.Table(columns, list(rows))


def _table(graph: Graph, kind: Kind, progress: Progress, nested: bool = False) -> tables.Table:
    return (
        assignment.table(graph, progress) if kind is Kind.ASSIGNMENT else authors.table(graph, progress, nested=nested)
    )


def _unresolved(graph: Graph, kind: Kind) -> int:
    """The mentions without an author. Only the assignment can show them, and counts would just be wrong."""
    [state] = graph.read("exports/state")
    unresolved = state["mentions"] - state["resolved"]
    if unresolved and (kind is not Kind.ASSIGNMENT or not state["resolved"]):
        raise BylineError(f"{unresolved:,} mentions have no author yet.", "unresolved")
    return unresolved
