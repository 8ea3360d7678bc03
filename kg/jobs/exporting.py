"""Checking an export before any work is done, and running it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.exports import affiliations, assignment, authors, bibliographies, figures, papers, profiles, tables, targets
from kg.exports.kinds import MAX_AUTHORS, By, Kind, Level
from kg.lookup.selection import EVERYTHING, Scope, Selection
from kg.sources.records import Problem
from kg.store import copies
from kg.store.graph import Graph

_NETWORKS = (".gexf", ".json")
_BIBLIOGRAPHIES = (".bib", ".ris")
_IMPLIED = {".gexf": Kind.NETWORK, ".bib": Kind.PAPERS, ".ris": Kind.PAPERS}
# The kinds that count papers, and so can be broken down by year and type.
_COUNTING = (Kind.AUTHORS, Kind.DEPARTMENTS, Kind.INSTITUTIONS)
# The kinds that can show a mention without an author. In the others, counts would just be wrong.
_LISTING = (Kind.ASSIGNMENT, Kind.PAPERS)
_TABLES: dict[Kind, Callable[[Scope, Progress], tables.Table]] = {
    Kind.AFFILIATIONS: affiliations.table,
    Kind.ASSIGNMENT: assignment.table,
    Kind.AUTHORS: authors.table,
    Kind.PAPERS: papers.table,
    Kind.PROFILES: profiles.table,
}


@dataclass(frozen=True)
class Export:
    path: Path
    kind: Kind
    # The user's files, to be written back in place of any kind of export.
    originals: Sequence[Path] = ()
    selection: Selection = EVERYTHING
    by: Sequence[By] = ()


@dataclass(frozen=True)
class Exported:
    file: Path
    kind: str
    # A table's rows, a network's authors, or the records of a relabelled file.
    rows: int
    unresolved: int = 0
    links: int = 0
    large_papers: int = 0
    problems: Sequence[Problem] = ()
    # Records that were not relabelled because another describes the same paper.
    duplicates: int = 0
    # Selected members of staff who are tied to no author, and so have no papers here.
    untied: int = 0


def prepare(
    path: Path,
    what: str | None = None,
    inputs: Iterable[Path] = (),
    selection: Selection = EVERYTHING,
    by: str | Iterable[str] = (),
) -> Export:
    """Refuses what cannot be written. It needs no graph."""
    targets.check(path, inputs)
    suffix, splits = path.suffix.lower(), _splits(by)
    kind = _IMPLIED.get(suffix, Kind.ASSIGNMENT) if what is None else _chosen(Kind, what, "export of")
    if kind is Kind.NETWORK:
        if suffix not in _NETWORKS:
            raise BylineError(
                f"A network cannot be written as {path.name}. Use .gexf for Gephi or .json for VOSviewer."
            )
    elif kind is Kind.PAPERS:
        if suffix not in (*tables.SUFFIXES, *_BIBLIOGRAPHIES):
            raise BylineError(f"Papers cannot be written as {path.name}. Use .csv, .xlsx, .jsonl, .bib or .ris.")
    elif suffix not in tables.SUFFIXES:
        raise BylineError(f"A table cannot be written as {path.name}. Use .csv, .xlsx, .tsv or .jsonl.")
    if splits and kind not in _COUNTING:
        raise BylineError(f"Only figures are broken down by year or type: those of {', '.join(_COUNTING)}.")
    # Whether a file of papers is an earlier export, only the graph knows.
    if kind is not Kind.PAPERS:
        targets.check_holds_no_papers(path)
    return Export(path, kind, (), selection, splits)


def prepare_relabelling(path: Path, originals: Sequence[Path], selection: Selection = EVERYTHING) -> Export:
    """As `prepare`, for a copy of imported Scopus or Web of Science files."""
    from kg.exports import relabelling

    targets.check(path, originals)
    relabelling.format_for(path, originals)
    return Export(path, Kind.AUTHORS, originals, selection)


def run(
    graph: Graph,
    export: Export,
    *,
    max_authors: int = MAX_AUTHORS,
    min_papers: int = 0,
    wait: float | None = None,
    progress: Progress = silent,
) -> Exported:
    """Writes the file. `max_authors` and `min_papers` shape a network. It waits for a writer, or `wait` seconds."""
    if min_papers and (export.kind is not Kind.NETWORK):
        raise BylineError("A least number of papers can be set only for a network.")
    with reading(graph, export.selection, export.kind, wait) as (scope, unresolved):
        targets.check_not_imported(graph, export.path)
        written = _write(scope, export, max_authors, min_papers, progress)
        return replace(written, unresolved=unresolved, untied=scope.untied)


def table(
    graph: Graph, kind: Kind, selection: Selection = EVERYTHING, progress: Progress = silent
) -> tuple[tables.Table, int]:
    """The rows that an export of this kind would have, and its number of `untied` members of staff."""
    with reading(graph, selection, kind) as (scope, _):
        columns, rows = _table(scope, kind, (), progress)
        return tables.Table(columns, list(rows)), scope.untied


def figures_table(
    graph: Graph,
    of: str,
    selection: Selection = EVERYTHING,
    by: str | Iterable[str] = (),
    limit: int | None = None,
    progress: Progress = silent,
) -> figures.Ranking:
    """The figures of the leading authors, departments or institutions, or the total."""
    level, splits = _chosen(Level, of, "table of figures for"), _splits(by)
    if limit is not None and limit < 1:
        raise BylineError(f"The limit is {limit}, and must be at least 1.")
    with reading(graph, selection) as (scope, _):
        return figures.ranking(scope, level, splits, limit, progress)


@contextmanager
def reading(
    graph: Graph, selection: Selection, kind: Kind | None = None, wait: float | None = None
) -> Iterator[tuple[Scope, int]]:
    """The selection, and the number of mentions without an author. Meanwhile no writer changes the graph."""
    needs_authors = kind is not Kind.AFFILIATIONS or selection.limits_people
    with graph.lease("export", wait):
        [state] = graph.read("exports/state")
        unresolved = state["mentions"] - state["resolved"] if needs_authors else 0
        if unresolved and not (kind in _LISTING and state["resolved"]):
            raise BylineError(f"{unresolved:,} mentions have no author yet.", "unresolved")
        yield Scope(graph, selection), unresolved


def _write(scope: Scope, export: Export, max_authors: int, min_papers: int, progress: Progress) -> Exported:
    path, kind = export.path, export.kind
    if export.originals:
        from kg.exports import relabelling

        progress("Relabelling records", 0, None)
        records, duplicates, problems = relabelling.write(scope, export.originals, path)
        copies.remember(scope.graph, path)
        return Exported(path, "relabelled", records, problems=problems, duplicates=duplicates)
    if kind is Kind.NETWORK:
        from kg.exports import network

        size = network.write(scope, path, max_authors, min_papers, progress)
        return Exported(path, kind, size.authors, links=size.links, large_papers=size.large_papers)
    if kind is Kind.PAPERS:
        return Exported(path, kind, _write_papers(scope, path, progress))
    return Exported(path, kind, tables.write(path, *_table(scope, kind, export.by, progress)))


def _write_papers(scope: Scope, path: Path, progress: Progress) -> int:
    if not copies.is_copy(scope.graph, path):
        targets.check_holds_no_papers(path)
    if path.suffix.lower() in _BIBLIOGRAPHIES:
        count = bibliographies.write(path, papers.read(scope.graph, scope.papers, progress))
    elif tables.is_json(path):
        count = tables.write_json(path, papers.as_json(papers.read(scope.graph, scope.papers, progress, details=True)))
    else:
        count = tables.write(path, *papers.table(scope, progress))
    if count:
        copies.remember(scope.graph, path)
    return count


def _table(scope: Scope, kind: Kind, by: Sequence[By], progress: Progress) -> tables.Table:
    if by or kind not in _TABLES:
        return figures.ranking(scope, Level(kind), by, progress=progress).table
    return _TABLES[kind](scope, progress)


def _splits(by: str | Iterable[str]) -> list[By]:
    texts = ",".join([by] if isinstance(by, str) else by).split(",")
    return [_chosen(By, text, "breakdown by") for text in texts if text.strip()]


def _chosen[Choice: (By, Kind, Level)](choices: type[Choice], text: str, what: str) -> Choice:
    try:
        return choices(text.strip().lower())
    except ValueError:
        raise BylineError(f"There is no {what} {text!r}. Choose one of: {', '.join(choices)}.") from None
