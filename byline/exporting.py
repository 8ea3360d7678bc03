"""The methods that write files, and that measure."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from byline import frames
from byline.advice import warn, warn_untied, worded
from byline.frames import File, Input
from byline.session import Session
from kg.exports.kinds import MAX_AUTHORS

if TYPE_CHECKING:
    from kg.jobs.evaluating import Assessment
    from kg.jobs.exporting import Exported
    from kg.jobs.plotting import Plot
    from kg.jobs.reporting import Reported
    from kg.lookup.selection import Limits


class Exporting(Session):
    def export(
        self,
        file: File,
        what: str | None = None,
        *,
        by: str | Iterable[str] = (),
        max_authors: int = MAX_AUTHORS,
        min_papers: int = 0,
        **limits: Unpack[Limits],
    ) -> Exported:
        """Write a table (.csv, .xlsx, .tsv, .jsonl), papers (also .bib, .ris) or the network (.gexf, .json).

        `what` is as for the command: the assignment by default, or `authors`, `papers`, `profiles` and so on.
        """
        from kg.jobs import exporting
        from kg.lookup.selection import Selection

        with self._job() as (store, progress):
            prepared = exporting.prepare(frames.path_of(file), what, selection=Selection.of(**limits), by=by)
            report = exporting.run(store, prepared, max_authors=max_authors, min_papers=min_papers, progress=progress)
        warn_untied(report.untied)
        return report

    def relabel(self, originals: File | Iterable[File], out: File, **limits: Unpack[Limits]) -> Exported:
        """Copy imported Scopus or Web of Science files into one, with one label for each person."""
        from kg.jobs import exporting
        from kg.lookup.selection import Selection

        with self._job() as (store, progress):
            paths = [Path(str(each)) for each in frames.flattened([originals])]
            prepared = exporting.prepare_relabelling(frames.path_of(out), paths, Selection.of(**limits))
            report = exporting.run(store, prepared, progress=progress)
        warn(*worded(report.problems))
        warn_untied(report.untied)
        return report

    def report(self, file: File, *, title: str | None = None, **limits: Unpack[Limits]) -> Reported:
        """Write a report on the corpus, a department or a person, as one HTML file that prints well."""
        from kg.jobs import reporting
        from kg.lookup.selection import Selection

        with self._job() as (store, progress):
            reporting.check(path := frames.path_of(file))
            written = reporting.run(store, path, Selection.of(**limits), title=title, progress=progress)
        warn_untied(written.untied)
        return written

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
