"""Writing a report."""

from dataclasses import dataclass
from pathlib import Path

from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.curation.references import storable
from kg.exports import targets
from kg.exports.report import content, rendering
from kg.jobs import exporting
from kg.lookup.selection import EVERYTHING, Selection
from kg.sources.text import tidy
from kg.store.graph import Graph


@dataclass(frozen=True)
class Reported:
    file: Path
    title: str
    papers: int
    authors: int
    # Selected members of staff who are tied to no author, and so have no papers in it.
    untied: int


def check(path: Path) -> None:
    """Refuses what cannot be written. It needs no graph."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise BylineError(f"A report cannot be written as {path.name}. Use .html, which a browser can print as PDF.")
    targets.check(path)
    targets.check_holds_no_papers(path)


def run(
    graph: Graph,
    path: Path,
    selection: Selection = EVERYTHING,
    *,
    title: str | None = None,
    wait: float | None = None,
    progress: Progress = silent,
) -> Reported:
    """Writes the report to a path that has passed `check`. It waits for a writer, or `wait` seconds."""
    with exporting.reading(graph, selection, wait=wait) as (scope, _):
        targets.check_not_imported(graph, path)
        report = content.gather(scope, title and tidy(storable(title)), progress)
    with targets.replacing(path) as file:
        file.write(rendering.html(report))
    return Reported(path, report.title, report.total.papers, report.author_count, report.untied)
