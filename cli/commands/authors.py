"""`byline authors` and `byline show`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from cli.output import Json, note, plain, show_json, table
from kg.text.plurals import counted

if TYPE_CHECKING:
    from kg.store.connection import Row

app = typer.Typer()

_LISTED = 10


@app.command()
def authors(
    name: Annotated[list[str], typer.Argument(metavar="NAME", help="A name in any form, a part of one, or an ORCID.")],
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many authors to show.")] = 50,
    json: Json = False,
) -> None:
    """Find people by name or ORCID, the best matches first.

    Example: byline authors "Wei Wang"
    """
    from kg.lookup import catalogue, summaries
    from kg.lookup.reading import Reader, consistently
    from kg.store.connection import connect

    text = " ".join(name)
    with connect(create=False) as graph:
        found, total = consistently(graph, lambda reader: summaries.matches(reader, text, limit))
        pending = catalogue.is_pending(Reader(graph))
    if json:
        show_json(found)
    elif found:
        rows = [
            (a["id"], a["name"], a["paper_count"], _years(a), _names(a["institutions"][:1]), _names(a["coauthors"]))
            for a in found
        ]
        table(("Id", "Name", "Papers", "Years", "Institution", "Co-authors"), rows)
    if not found:
        note(f"No author matches {text!r}. A family name alone, or its start, finds more.")
    elif total > len(found):
        note(f"These are the first {len(found):,} of {total:,}. See all with --limit {total}.")
    if pending:
        note("Some changes to the papers are not resolved yet. Run `byline resolve`.")


@app.command()
def show(
    id: Annotated[str, typer.Argument(metavar="ID", help="An author's id, or one of its mentions.")],
    json: Json = False,
) -> None:
    """Show one author, with papers, co-authors and namesakes.

    Example: byline show A3f09c2d41b7e
    """
    from kg.lookup import summaries
    from kg.lookup.reading import consistently
    from kg.store.connection import connect

    with connect(create=False) as graph:
        author = consistently(graph, lambda reader: summaries.summary(reader, id))
    if author["retired_id"]:
        note(f"{author['retired_id']} is retired. Its successor is {author['id']}.")
    if json:
        return show_json(author)
    span = ", ".join(filter(None, (counted(author["paper_count"], "paper"), _years(author))))
    plain(f"{author['name']}  ({author['id']}, {span})")
    facts = {
        "Variants": author["variants"],
        "ORCIDs": author["orcids"],
        "Staff id": [author["local_id"]] if author["local_id"] else [],
        "Institutions": _with_papers(author["institutions"]),
        "Groups": _with_papers(author["groups"]),
        "Co-authors": _with_papers(author["coauthors"]),
        "Namesakes": [f"{other['id']} ({other['paper_count']})" for other in author["namesakes"]],
    }
    for heading, values in facts.items():
        if values:
            more = f"; and {len(values) - _LISTED:,} more" if len(values) > _LISTED else ""
            plain(f"  {heading + ':':<14}{'; '.join(values[:_LISTED])}{more}")
    plain()
    rows = [(p["mention"], p["confidence"], p["year"], p["name"], p["title"], p["venue"]) for p in author["papers"]]
    table(("Mention", "Confidence", "Year", "Written as", "Title", "Venue"), rows)


def _years(author: "Row") -> str:
    return "-".join(str(year) for year in dict.fromkeys((author["first_year"], author["last_year"])) if year)


def _names(rows: Sequence["Row"]) -> str:
    return "; ".join(row["name"] for row in rows)


def _with_papers(rows: Sequence["Row"]) -> list[str]:
    return [f"{row['name']} ({row['papers']})" for row in rows]
