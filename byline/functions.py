"""The calls that need no open graph."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from byline import frames
from byline.advice import warn, worded
from byline.frames import File, Input
from byline.graph import Graph
from byline.resolving import Method
from byline.session import working

if TYPE_CHECKING:
    from pandas import DataFrame

    from kg.store.backups import Totals


def resolve(
    *papers: Input,
    format: str | None = None,
    source: str | None = None,
    method: Method = "auto",
    seed: int = 0,
    source_ids: bool = True,
    device: str = "auto",
    workers: int | None = None,
    progress: bool = True,
) -> DataFrame:
    """The assignment of these frames, files and folders: a row for each personal author of each record.

    The authors and their ids are those that a first `byline run` gives. It starts no database, and keeps nothing.
    """
    from kg.jobs import in_memory, running
    from kg.jobs.settings import check

    with working(progress) as report:
        check(method, seed, workers)
        job = running.prepare(frames.flattened(papers), format=format, source=source, device=device)
        table, problems = in_memory.resolve(
            job.items, method=method, seed=seed, source_ids=source_ids, device=device, workers=workers, progress=report
        )
        found = frames.frame(*table)
    warn(*worded(problems))
    return found


def open(home: File | None = None, *, create: bool = True, progress: bool = True) -> Graph:
    """The graph in the workspace `home`. By default the command's: NEO4J_URI, BYLINE_HOME or ./byline-data.

    Without `create`, a missing workspace is an error. The graph may be used in a `with` block, or closed when done.
    """
    from kg.store.connection import connect

    with working(progress) as report, ExitStack() as closing:
        store = closing.enter_context(connect(create, None if home is None else Path(home), progress=report))
        return Graph(store, closing.pop_all(), progress)


def demo(home: File = "byline-demo", *, progress: bool = True) -> Graph:
    """A small invented corpus, resolved, in a workspace of its own."""
    from kg.jobs import running

    with ExitStack() as closing:
        graph = closing.enter_context(open(home, progress=progress))
        with graph._job() as (store, report):
            running.demo(store, report)
        closing.pop_all()
    return graph


def restore(backup: File, home: File | None = None, *, replace: bool = False, progress: bool = True) -> Totals:
    """Make a backup the graph of a workspace. With `replace` one that is there gives way, and is kept in a folder."""
    from kg.jobs import backup as backups

    with working(progress) as report:
        workspace = backups.local_workspace(None if home is None else Path(home))
        totals, kept = backups.restore(workspace, frames.path_of(backup), replace, report)
    if kept:
        warn(f"The graph that it replaced is kept in {kept}. Delete that folder when you are sure.")
    return totals


def train(*sets: File, out: File = "byline-model.npz", seed: int = 0, progress: bool = True) -> Path:
    """Fit the scorer on folders that each have papers.jsonl and labels.csv. BYLINE_MODEL names the file to use it."""
    from kg.jobs.training import train_to_file

    with working(progress) as report:
        train_to_file(list(map(frames.path_of, sets)), frames.path_of(out), seed, report)
    return frames.path_of(out)
