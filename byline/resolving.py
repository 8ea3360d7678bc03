"""The methods that add, remove and resolve papers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from byline import frames
from byline.advice import warn, worded
from byline.frames import File, Input
from byline.session import Session

if TYPE_CHECKING:
    from kg.jobs.importing import Imported
    from kg.jobs.removal import Removed
    from kg.jobs.resolving import Resolved
    from kg.jobs.running import Ran

Method = Literal["auto", "adversarial", "topic"]


class Resolving(Session):
    def add(self, *papers: Input, format: str | None = None, source: str | None = None) -> Imported:
        """Import frames, files and folders. `source` is the collection within which their ids are unique."""
        from kg.jobs import importing

        with self._job() as (store, progress):
            report = importing.add(store, importing.opened(frames.flattened(papers), format, source), progress)
        warn(*worded([*report.notices, *report.problems]))
        return report

    def remove(self, *targets: File, dry_run: bool = False) -> Removed:
        """Take out papers by id or DOI, or the records of imported files and folders."""
        from kg.jobs import removal

        with self._job() as (store, progress):
            return removal.remove(store, list(map(str, targets)), dry_run=dry_run, progress=progress)

    def resolve(
        self,
        *,
        full: bool = False,
        dry_run: bool = False,
        name: str | None = None,
        method: Method | None = None,
        seed: int | None = None,
        source_ids: bool | None = None,
        device: str = "auto",
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> Resolved:
        """Work out the authors of new and changed papers, of one `name`, or with `full` of all.

        `method`, `seed` and whether sources' author ids are evidence are by default as in the last full run.
        `scheduler` is the address of a Dask cluster.
        """
        from kg.jobs import resolving

        with self._job() as (store, progress), resolving.cluster_at(scheduler, store) as cluster:
            return resolving.run(
                store,
                full=full,
                dry_run=dry_run,
                name=name,
                method=method,
                seed=seed,
                source_ids=source_ids,
                device=device,
                workers=workers,
                cluster=cluster,
                progress=progress,
            )

    def run(
        self,
        *papers: Input,
        out: File | None = None,
        format: str | None = None,
        source: str | None = None,
        method: Method | None = None,
        seed: int | None = None,
        source_ids: bool | None = None,
        device: str = "auto",
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> Ran:
        """`add` and `resolve` in one, and with `out` an export of the assignment."""
        from kg.jobs import running

        with self._job() as (store, progress):
            path = None if out is None else frames.path_of(out)
            job = running.prepare(frames.flattened(papers), out=path, format=format, source=source, device=device)
            ran = running.run(
                store,
                job,
                method=method,
                seed=seed,
                source_ids=source_ids,
                workers=workers,
                scheduler=scheduler,
                progress=progress,
            )
        warn(*worded([*ran.imported.notices, *ran.imported.problems]))
        return ran
