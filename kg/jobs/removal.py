"""Taking records out of the graph, with everything that only they gave it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.curation.references import find_paper, papers_called
from kg.papers import regrouping
from kg.papers.index import PaperIndex
from kg.papers.merging import stored_name
from kg.store import citations, institutions, writing
from kg.store import papers as stored_papers
from kg.store.authors import read_log
from kg.store.graph import Graph


@dataclass(frozen=True)
class Removed:
    records: int
    papers: int
    # Records that stay, counted under another file that they came from too.
    kept: dict[str, int] = field(default_factory=dict)


def remove(graph: Graph, targets: Sequence[str], *, dry_run: bool = False, progress: Progress = silent) -> Removed:
    """Each target is a paper's id or DOI, a record's id, or an imported file or folder, which need not exist any more.

    Nothing is removed unless every target is found.
    """
    with graph.lease("remove"):
        index = stored_papers.start_index(graph, read_log(graph))
        stored_papers.cover_all(graph, index)
        imported = {file for listing in index.records.values() for file in listing.files}
        papers: set[str] = set()
        files: set[str] = set()
        for target in targets:
            found_papers, found_files = papers_called(graph, target), _files(imported, target)
            if found_papers and not Path(target).exists():
                found_files = set()
            if not found_papers and not found_files:
                raise BylineError(f"{target} is no paper's id or DOI, and no imported file. {_known(imported)}")
            if found_files:
                files |= found_files
            else:
                papers.add(find_paper(graph, target).id)

        gone, staying = [], {}
        left: dict[str, bool] = defaultdict(bool)
        for key, listing in index.records.items():
            others = tuple(file for file in listing.files if file not in files)
            if listing.paper in papers or not others:
                gone.append(key)
            elif others != listing.files:
                staying[key] = others
            left[listing.paper] |= listing.paper not in papers and bool(others)
        if not dry_run:
            _remove(graph, index, gone, staying, progress)
    kept: dict[str, int] = defaultdict(int)
    for others in staying.values():
        kept[others[0]] += 1
    return Removed(len(gone), len(left) - sum(left.values()), dict(kept))


def _remove(
    graph: Graph, index: PaperIndex, keys: list[str], staying: dict[str, tuple[str, ...]], progress: Progress
) -> None:
    done = 0
    for stored, batch in stored_papers.linked(graph, index, dict.fromkeys(keys)):
        progress("Removing records", done, len(keys))
        writing.rewrite(graph, regrouping.regroup(index, stored, batch, set()))
        done += len(batch)
    writing.refile(graph, staying)
    citations.link(graph, progress)
    institutions.link(graph, progress)


def _files(imported: Collection[str], target: str) -> set[str]:
    if not target.strip():
        return set()
    path = Path(stored_name(Path(target)))
    found = {file for file in imported if Path(file).is_relative_to(path)}
    if found or path.exists():
        return found
    # The file may have been imported from another folder.
    named = {file for file in imported if Path(file).name == target}
    if len(named) > 1:
        raise BylineError(f"Several imported files are called {target}. Name one of: {', '.join(sorted(named))}")
    return named


def _known(imported: Collection[str]) -> str:
    shown = sorted(imported)[:5]
    more = f" and {len(imported) - len(shown)} more" if len(imported) > len(shown) else ""
    return f"Imported: {', '.join(shown)}{more}" if shown else "The graph has no papers."
