"""`byline duplicates`, `byline join` and `byline part`: which records are one paper."""

from typing import TYPE_CHECKING, Annotated

import typer

from cli.commands.curate import Note, Overrule, Who, correct
from cli.output import Json, note, plain, show_json
from kg.text.plurals import counted

if TYPE_CHECKING:
    from kg.lookup.duplicates import RecordCard

app = typer.Typer()


@app.command()
def duplicates(
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many pairs to show.")] = 20, json: Json = False
) -> None:
    """List the pairs of papers that may be one, the likeliest first.

    Example: byline duplicates --limit 50
    """
    from kg.lookup.duplicates import doubtful_pairs
    from kg.store.connection import connect

    with connect(create=False) as graph:
        pairs = doubtful_pairs(graph)
    if json:
        return show_json(pairs[:limit])
    if not pairs:
        return plain("No doubtful pair of papers.")
    for place, pair in enumerate(pairs[:limit]):
        differences = f" They differ in {', '.join(pair.differences)}." if pair.differences else ""
        plain("\n" * bool(place) + f"Now {'one paper' if pair.together else 'two papers'}.{differences}")
        for card in (pair.first, pair.second):
            plain(f"  {card.record}  {card.title}\n    {_facts(card)}")
    if len(pairs) > limit:
        note(f"These are the first {limit:,} of {len(pairs):,}. See all with --limit {len(pairs)}.")
    note("Answer with `byline join A B` or `byline part A B`, and the pair does not come back.")


@app.command()
def join(
    papers: Annotated[list[str], typer.Argument(metavar="PAPER PAPER...", help="Each an id, SOURCE:ID or a DOI.")],
    who: Who = "",
    why: Note = "",
    overrule: Overrule = False,
    json: Json = False,
) -> None:
    """Make two or more papers one.

    Example: byline join scopus:2-s2.0-85041234567 wos:WOS:000423456700001
    """
    correct("join", (papers,), (who, why, overrule), json)


@app.command()
def part(
    record: Annotated[str, typer.Argument(metavar="RECORD", help="A record's id, SOURCE:ID or DOI.")],
    other: Annotated[
        str | None, typer.Argument(metavar="[OTHER]", help="Another. By default, the paper's other records.")
    ] = None,
    who: Who = "",
    why: Note = "",
    overrule: Overrule = False,
    json: Json = False,
) -> None:
    """Take a record out of its paper, or record that two papers are two.

    Example: byline part wos:WOS:000423456700001
    """
    correct("part", (record, other), (who, why, overrule), json)


def _facts(card: "RecordCard") -> str:
    authors = counted(card.authors, "author")
    return ", ".join(str(fact) for fact in (card.venue, card.year, authors, card.doi) if fact)
