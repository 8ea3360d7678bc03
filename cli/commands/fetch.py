"""`byline fetch`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from cli.commands import institutions, papers
from cli.output import Json, note, plain, progress, show_json
from kg.sources.limits import MAX_WORKS
from kg.text.plurals import counted

app = typer.Typer()
fetch = typer.Typer(
    help="Download works from OpenAlex, or the ROR register.\n\nExample: byline fetch ror", no_args_is_help=True
)
app.add_typer(fetch, name="fetch")


def _repeated(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=f"{help} Repeat for more.")


@fetch.command()
def openalex(
    institution: Annotated[list[str] | None, _repeated("ID", "An institution's ROR id or OpenAlex id.")] = None,
    units: Annotated[bool, typer.Option(help="Count an institution's hospitals and other units too.")] = True,
    author: Annotated[list[str] | None, _repeated("ID", "An author's OpenAlex id.")] = None,
    orcid: Annotated[list[str] | None, _repeated("ID", "An author's ORCID.")] = None,
    doi: Annotated[list[str] | None, _repeated("ID", "A work's DOI.")] = None,
    dois: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A list of DOIs, or a table with a DOI column.")
    ] = None,
    filter: Annotated[str, typer.Option(help="A filter in OpenAlex's syntax, such as type:article.")] = "",
    from_year: Annotated[int | None, typer.Option(metavar="YEAR", help="The first year.")] = None,
    to_year: Annotated[int | None, typer.Option(metavar="YEAR", help="The last year.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the works in this .jsonl file, not in openalex-….jsonl.")
    ] = None,
    max_works: Annotated[int, typer.Option(min=1, help="Refuse a search with more works.")] = MAX_WORKS,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count the works.")] = False,
    json: Json = False,
) -> None:
    """Download works from OpenAlex and import them. Run it again to go on where it stopped.

    Example: byline fetch openalex --institution 042nb2s44 --from-year 2024
    """
    from kg.jobs import fetching, importing
    from kg.sources.fetching import Search, count_works, read_dois
    from kg.store.connection import connect

    listed = [*(doi or ()), *(read_dois(dois) if dois else ())]
    search = Search(institution or [], units, author or [], orcid or [], listed, filter, from_year, to_year)
    if dry_run:
        count = count_works(search)
        return show_json(fetching.Works(count)) if json else plain(_counted(count))
    with progress() as report_progress:
        works = fetching.works(search, out, max_works, report_progress, lambda count: note(_counted(count)))
    assert works.fetched
    if not json:
        plain(f"Fetched {counted(works.fetched.works, 'work')} into {works.fetched.path}.")
    for gap in (gaps := fetching.gaps(works.fetched)):
        note(gap)
    items = importing.opened([works.fetched.path])
    with connect() as graph, progress() as report_progress:
        imported = importing.add(graph, items, report_progress)
    papers.tell(imported, replace(works, imported=imported) if json else None)
    raise typer.Exit(papers.SKIPPED if gaps or imported.problems else 0)


@fetch.command()
def ror(json: Json = False) -> None:
    """Download the newest ROR register, and link institutions to it.

    Example: byline fetch ror
    """
    from kg.jobs import fetching

    with progress() as report_progress:
        organisations = fetching.register(report_progress)
    institutions.load(organisations, json)


def _counted(count: int) -> str:
    return f"OpenAlex has {counted(count, 'work')} for this search."
