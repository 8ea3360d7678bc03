"""`byline institutions`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.output import Json, note, plain, progress, show_json, table
from kg.text.plurals import counted

if TYPE_CHECKING:
    from kg.store.graph import Row
    from kg.text.institutions import Organisation

app = typer.Typer()


@app.command()
def institutions(
    name: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]", help="Words of a name, an acronym, or an id.")
    ] = None,
    ror: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Load this dump of the ROR register: its .zip or .json.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000_000, help="How many institutions to show.")] = 50,
    json: Json = False,
) -> None:
    """Find institutions, those with most papers first, or load the ROR register.

    Example: byline institutions "Cape Town"
    """
    from kg.lookup.institutions import matches
    from kg.lookup.reading import consistently
    from kg.store.connection import connect

    if ror:
        from kg.sources.ror import read_register

        with progress() as report_progress:
            organisations = read_register(ror, report_progress)
        load(organisations, json, quiet=bool(name))
        if not name:
            return
    text = " ".join(name or ())
    with connect(create=False) as graph:
        found, total = consistently(graph, lambda reader: matches(reader, text, limit))
    if json:
        show_json(found)
    elif found:
        _show(found)
    if not found:
        note(
            f"No institution matches {text!r}. Fewer words, or their starts, find more."
            if text
            else "No institutions. They come from affiliations, so export your records with those."
        )
    elif total > len(found):
        note(f"These are the first {len(found):,} of {total:,}. See all with --limit {total}.")


def load(organisations: "list[Organisation]", json: bool, quiet: bool = False) -> None:
    """With `quiet`, the outcome is only a remark beside another result."""
    from kg.jobs import register
    from kg.store.connection import connect

    with connect() as graph, progress() as report_progress:
        report = register.load(graph, organisations, report_progress)
    if json and not quiet:
        return show_json(report)
    say = note if quiet else plain
    size = counted(report.organisations, "organisation")
    say(f"Loaded the ROR register, with {size}." if report.changed else f"The graph has this register of {size}.")
    if report.institutions:
        say(f"With a ROR id: {report.linked:,} of the graph's {counted(report.institutions, 'institution')}.")
    if report.changed and report.institutions:
        note("Next: byline institutions. To use the links as evidence for authors: byline resolve --full")


def _show(found: "list[Row]") -> None:
    columns = {
        "Id": [row["id"] for row in found],
        "Name": [row["name"] for row in found],
        "Country": [row["country"] for row in found],
        "Papers": [row["papers"] for row in found],
        "With parts": [row["papers_with_parts"] if row["papers_with_parts"] > row["papers"] else None for row in found],
        "Authors": [row["authors"] or None for row in found],
        "Part of": ["; ".join(parent["name"] for parent in row["parents"]) for row in found],
    }
    shown = {heading: cells for heading, cells in columns.items() if any(cells) or heading == "Papers"}
    table(list(shown), zip(*shown.values(), strict=True))
