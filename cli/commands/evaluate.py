"""`byline evaluate` and `byline train`."""

from pathlib import Path
from typing import Annotated

import typer

from cli.output import Json, note, plain, progress, show_json, table
from kg.core.errors import BylineError

app = typer.Typer()


@app.command()
def evaluate(
    labels: Annotated[Path | None, typer.Argument(help="A table of paper, position, person and group.")] = None,
    orcid: Annotated[bool, typer.Option("--orcid", help="Hide the papers' ORCIDs, and score against them.")] = False,
    source_ids: Annotated[
        bool, typer.Option("--source-ids", help="Hide Scopus's or another source's author ids, and score against them.")
    ] = False,
    source: Annotated[str | None, typer.Option(help="The source whose records the labels name.")] = None,
    json: Json = False,
) -> None:
    """Measure how right the authors are.

    Example: byline evaluate --orcid
    """
    from kg.jobs import evaluating
    from kg.sources.labels import read_labels
    from kg.store.connection import connect

    if orcid + source_ids + (labels is not None) != 1:
        raise BylineError("Give either a labels file, --orcid or --source-ids, as in `byline evaluate labels.csv`.")
    rows = read_labels(labels, note) if labels else []
    with connect(create=False) as graph, progress() as report:
        if labels is None:
            found = evaluating.against_identifiers(graph, orcid, report)
        else:
            found = evaluating.against_labels(graph, rows, source, report)
    if found.missing:
        note(f"Left out {found.missing:,} labels of mentions that are not in this workspace.")
    if json:
        show_json(
            found.scores._asdict() | {"mentions": found.mentions, "people": found.people, "missing": found.missing}
        )
        return
    plain(f"Scored {found.mentions:,} mentions of {found.people:,} people.")
    table(["Measure", "Precision", "Recall", "F1"], [("Pairwise", *found.scores[:3]), ("B-cubed", *found.scores[3:6])])
    top = min(found.people, 100)
    plain(f"Of the {top} most published people, {found.scores.top_right:.0f}% came out whole and unmixed.")


@app.command()
def train(
    sets: Annotated[list[Path], typer.Argument(help="Folders, each with papers.jsonl and labels.csv.")],
    out: Annotated[Path, typer.Option(help="Where to save the model.")] = Path("byline-model.npz"),
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1, help="One seed gives one model.")] = 0,
    json: Json = False,
) -> None:
    """Fit the scorer on labelled sets of your own.

    Example: byline train physics/ medicine/ --out mine.npz
    """
    from kg.jobs.training import train_to_file

    with progress() as report:
        train_to_file(sets, out, seed, report)
    if json:
        show_json({"model": out})
    else:
        plain(f"Saved the model. To use it, set BYLINE_MODEL to {out.resolve()} and run `byline resolve --full`.")
