"""The main job: import, resolve and export. The demo is the same job on invented papers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from kg.adversarial import device as devices
from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.exports import targets
from kg.jobs import exporting, importing, resolving
from kg.sources import demo as sample
from kg.sources.reading import Input
from kg.store.graph import Graph, Row

DEMO_NAME = "Wei Wang"


@dataclass(frozen=True)
class Job:
    items: Iterable[importing.Item]
    export: exporting.Export | None
    device: str


@dataclass(frozen=True)
class Ran:
    imported: importing.Imported
    resolved: resolving.Resolved
    exported: exporting.Exported | None


def prepare(
    inputs: Sequence[Input],
    *,
    out: Path | None = None,
    format: str | None = None,
    source: str | None = None,
    device: str = "auto",
) -> Job:
    """Refuses what cannot work. It needs no graph, so a mistake makes no workspace."""
    devices.check(device)
    paths = [Path(each) for each in inputs if isinstance(each, str | Path)]
    export = exporting.prepare(out, inputs=paths) if out else None
    return Job(importing.opened(inputs, format, source), export, device)


def run(
    graph: Graph,
    job: Job,
    *,
    method: str | None = None,
    seed: int | None = None,
    source_ids: bool | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
    on_import: Callable[[importing.Imported], object] | None = None,
) -> Ran:
    """`on_import` hears of the import before the longer resolve starts."""
    with resolving.cluster_at(scheduler, graph) as cluster:
        if job.export:
            targets.check_not_imported(graph, job.export.path)
        imported = importing.add(graph, job.items, progress)
        if on_import:
            on_import(imported)
        resolved = resolving.run(
            graph,
            method=method,
            seed=seed,
            source_ids=source_ids,
            device=job.device,
            workers=workers,
            cluster=cluster,
            progress=progress,
        )
        return Ran(imported, resolved, exporting.run(graph, job.export, progress=progress) if job.export else None)


def demo(graph: Graph, progress: Progress = silent) -> tuple[Ran, list[Row]]:
    """Runs on the invented papers, and also gives the authors called `DEMO_NAME`. Refuses a graph with other papers."""
    with graph.lease("demo"):
        if graph.read("records/other_sources", source=sample.SOURCE)[0]["found"]:
            place = f"The workspace {graph.workspace.home}" if graph.workspace else "The graph"
            raise BylineError(f"{place} holds other papers.", "demo_occupied")
        ran = run(graph, prepare([sample.PAPERS], source=sample.SOURCE), progress=progress)
        return ran, graph.read("exports/namesakes", name=DEMO_NAME)
