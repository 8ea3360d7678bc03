"""The methods that write files, and that measure."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from byline import frames
from byline.advice import warn, worded
from byline.frames import File, Input
from byline.session import Session
from kg.exports.kinds import MAX_AUTHORS

if TYPE_CHECKING:
    from kg.jobs.evaluating import Assessment
    from kg.jobs.exporting import Exported
    from kg.jobs.plotting import Plot


class Exporting(Session):
    def export(
        self,
        file: File,
        what: Literal["assignment", "authors", "network"] | None = None,
        *,
        max_authors: int = MAX_AUTHORS,
    ) -> Exported:
        """Write a table (.csv, .tsv, .jsonl) or the co-author network (.gexf, .json). By default the assignment."""
        from kg.jobs import exporting

        with self._job() as (store, progress):
            prepared = exporting.prepare(frames.path_of(file), what)
            return exporting.run(store, prepared, max_authors=max_authors, progress=progress)

    def relabel(self, originals: File | Iterable[File], out: File) -> Exported:
        """Copy imported Scopus or Web of Science files into one, with one label for each person."""
        from kg.jobs import exporting

        with self._job() as (store, progress):
            paths = [Path(str(each)) for each in frames.flattened([originals])]
            report = exporting.run(store, exporting.prepare_relabelling(frames.path_of(out), paths), progress=progress)
        warn(*worded(report.problems))
        return report

    def plot(self, name: str, out: File | None = None, *, seed: int = 0, device: str = "auto") -> Plot:
        """Draw one name's papers, coloured by author, into a .png, .svg or .pdf file."""
        from kg.jobs import plotting

        with self._job() as (store, progress):
            file = plotting.default_file(name) if out is None else frames.path_of(out)
            return plotting.run(store, name, file, seed, device, progress)

    def evaluate(
        self, labels: Input | None = None, *, source: str | None = None, source_ids: bool = False
    ) -> Assessment:
        """Score the authors against a table of paper, position, person and group, or else against hidden identifiers.

        Those are ORCIDs, or with `source_ids` the author ids of Scopus or another source.
        """
        from kg.jobs import evaluating
        from kg.sources.labels import read_labels

        with self._job() as (store, progress):
            if labels is None:
                return evaluating.against_identifiers(store, not source_ids, progress)
            with frames.as_file(labels) as path:
                return evaluating.against_labels(store, read_labels(path, warn), source, progress)
