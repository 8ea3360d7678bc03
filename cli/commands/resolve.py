"""`byline resolve`."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from cli.output import Json, note, plain, progress, show_json
from kg.text.plurals import counted

if TYPE_CHECKING:
    from kg.authors.plan import Changes
    from kg.jobs.resolving import Resolved

app = typer.Typer()

_LISTED = 10


class Methods(StrEnum):
    AUTO = "auto"
    ADVERSARIAL = "adversarial"
    TOPIC = "topic"


Method = Annotated[
    Methods | None,
    typer.Option(help="By default auto, or for new papers the last full run's. Another one resolves everything again."),
]
Seed = Annotated[
    int | None,
    typer.Option(min=0, max=2**31 - 1, help="By default 0, or for new papers the last full run's."),
]
SourceIds = Annotated[
    bool | None,
    typer.Option(
        "--source-ids/--no-source-ids",
        help="Whether Scopus's and other sources' author ids are evidence. By default yes, or as in the last full run.",
        show_default=False,
    ),
]
Device = Annotated[str, typer.Option(help="Where the neural model trains: auto, cpu, cuda or cuda:NUMBER.")]
Workers = Annotated[int | None, typer.Option(min=1, max=1024, help="How many cores to use. By default, all.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Compare mentions on this Dask cluster.")]


@app.command()
def resolve(
    full: Annotated[bool, typer.Option("--full", help="Fit the models again, and decide every mention.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would change, and change nothing.")] = False,
    name: Annotated[str | None, typer.Option(help="Decide only this name and its variants.")] = None,
    method: Method = None,
    seed: Seed = None,
    source_ids: SourceIds = None,
    device: Device = "auto",
    workers: Workers = None,
    scheduler: Scheduler = None,
    json: Json = False,
) -> None:
    """Work out the authors of new and changed papers.

    Example: byline resolve --full --dry-run
    """
    from kg.jobs import resolving
    from kg.store.connection import connect

    with (
        connect(create=False) as graph,
        resolving.cluster_at(scheduler, graph) as cluster,
        progress() as report_progress,
    ):
        report = resolving.run(
            graph,
            full=full,
            dry_run=dry_run,
            name=name,
            method=method and method.value,
            seed=seed,
            source_ids=source_ids,
            device=device,
            workers=workers,
            cluster=cluster,
            progress=report_progress,
        )
    if json:
        show_json(report)
    else:
        summarise(report)


def summarise(report: "Resolved") -> None:
    changes = report.changes
    if not (report.mentions or changes.removed or changes.merged):
        plain(f"Nothing is new or changed. The graph has {counted(report.authors, 'author')}.")
        return
    has = "would have" if report.dry_run else "has"
    decided = f"Decided {counted(report.mentions, 'mention')} by the {report.method} method."
    plain(f"{decided} The graph {has} {counted(report.authors, 'author')}.")
    tell(changes)
    if report.dry_run:
        note("This was a dry run: nothing was written.")


def tell(changes: "Changes") -> None:
    """Say what happened to the ids."""
    counts = {
        "new": changes.created,
        "back in use": changes.revived,
        "merged": len(changes.merged),
        "split": len(changes.split),
        "removed": len(changes.removed),
    }
    parts = ", ".join(f"{count:,} {word}" for word, count in counts.items() if count)
    moved = f" {counted(changes.moved, 'mention')} changed author." if changes.moved else ""
    plain(f"Author ids: {parts}.{moved}" if parts else "No author id changed.")
    lines = [f"{old} is now part of {new}" for old, new in changes.merged.items()]
    lines += [f"{old} gave mentions to {', '.join(others[:_LISTED])}" for old, others in changes.split.items()]
    lines += [f"{old} has no papers left" for old in changes.removed]
    for line in lines[:_LISTED]:
        plain(f"  {line}")
    if len(lines) > _LISTED:
        plain(f"  and {len(lines) - _LISTED:,} more; --json lists them all")
