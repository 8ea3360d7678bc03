"""The commands that make, list, undo and carry corrections."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.commands.papers import SKIPPED
from cli.output import Json, note, plain, progress, show_json, table
from kg.text.plurals import counted

if TYPE_CHECKING:
    from kg.jobs.recording import Applied, Outcome

app = typer.Typer()

Author = Annotated[str, typer.Argument(metavar="ID", help="An author's id, or one of its mentions.")]
Either = Annotated[str, typer.Argument(metavar="ID|MENTION", help="An author's id, or a mention as PAPER#POSITION.")]
Mentions = Annotated[list[str], typer.Argument(metavar="MENTION...", help="Mentions, each as PAPER#POSITION.")]
Who = Annotated[
    str, typer.Option(envvar="BYLINE_CURATOR", help="Who says so. By default, your login.", show_default=False)
]
Note = Annotated[str, typer.Option("--note", help="Why, for the history.", show_default=False)]
Overrule = Annotated[bool, typer.Option("--overrule", help="Let earlier corrections give way where they disagree.")]


@app.command()
def merge(
    authors: Annotated[list[str], typer.Argument(metavar="ID ID...", help="Authors' ids, or a mention of each.")],
    who: Who = "",
    why: Note = "",
    overrule: Overrule = False,
    json: Json = False,
) -> None:
    """Make two or more authors one.

    Example: byline merge A3f09c2d41b7e A71c5e0b9d2a4
    """
    correct("merge", (authors,), (who, why, overrule), json)


@app.command()
def split(mentions: Mentions, who: Who = "", why: Note = "", overrule: Overrule = False, json: Json = False) -> None:
    """Take mentions out of their author, as a person of their own.

    Example: byline split 'p17#2' 'p21#1'
    """
    correct("split", (mentions,), (who, why, overrule), json)


@app.command()
def move(
    mentions: Mentions, author: Author, who: Who = "", why: Note = "", overrule: Overrule = False, json: Json = False
) -> None:
    """Give mentions to another author.

    Example: byline move 'p17#2' A71c5e0b9d2a4
    """
    correct("move", (mentions, author), (who, why, overrule), json)


@app.command()
def different(
    first: Either, second: Either, who: Who = "", why: Note = "", overrule: Overrule = False, json: Json = False
) -> None:
    """Record that two authors or mentions are different people.

    Example: byline different A3f09c2d41b7e A71c5e0b9d2a4
    """
    correct("different", (first, second), (who, why, overrule), json)


@app.command()
def confirm(author: Author, who: Who = "", why: Note = "", json: Json = False) -> None:
    """Record that an author is right as it stands.

    Example: byline confirm A3f09c2d41b7e
    """
    correct("confirm", (author,), (who, why), json)


@app.command()
def rename(
    author: Author,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The name to show.")],
    hide: Annotated[
        bool, typer.Option("--hide-former", help="Show it in place of the names on the papers too.")
    ] = False,
    show: Annotated[bool, typer.Option("--show-former", help="Show the names on the papers again.")] = False,
    who: Who = "",
    why: Note = "",
    json: Json = False,
) -> None:
    """Set the name under which an author is shown.

    Example: byline rename A3f09c2d41b7e "Robin Soto" --hide-former
    """
    correct("rename", (author, name, hide), (who, why), json, show=show)


@app.command()
def undo(
    number: Annotated[
        int | None, typer.Argument(metavar="[NUMBER]", help="From `byline history`. By default, the latest.")
    ] = None,
    who: Who = "",
    json: Json = False,
) -> None:
    """Take a correction back.

    Example: byline undo 3
    """
    correct("undo", (number,), (who,), json)


@app.command()
def history(
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the standing corrections for `byline apply`.")
    ] = None,
    json: Json = False,
) -> None:
    """List the corrections, or export them.

    Example: byline history --out corrections.jsonl
    """
    from kg.lookup import history
    from kg.store.connection import connect

    with connect(create=False) as graph:
        if out:
            from kg.jobs import transfer

            count = transfer.export(graph, out)
            return show_json({"written": count}) if json else plain(f"Wrote {counted(count, 'correction')} to {out}.")
        entries = history.history(graph)
    if json:
        show_json(entries)
    elif not entries:
        plain("No corrections yet.")
    else:
        rows = []
        for entry in entries:
            named = f" ({entry.name})" if entry.staff else f" to {entry.name}"
            what = entry.summary + (named if entry.name else "") + ", hiding former names" * entry.hide
            remarks = [
                entry.waiting and "waiting for its papers" + " or its listed person" * bool(entry.staff),
                entry.show and "shows former names again",
                entry.note,
                entry.overrules and f"overrules {', '.join(map(str, entry.overrules))}",
                entry.undone_by and f"undone by {entry.undone_by} on {entry.undone_when[:10]}",
            ]
            rows.append((entry.number, entry.when, entry.who, what, "; ".join(map(str, filter(None, remarks)))))
        table(("Number", "When", "Who", "Correction", "Remarks"), rows)


@app.command()
def apply(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From `byline history --out`.")], json: Json = False
) -> None:
    """Apply the corrections of another workspace.

    Example: byline apply corrections.jsonl
    """
    from kg.curation.transfer import parse
    from kg.jobs import transfer
    from kg.store.connection import connect

    entries = parse(file)
    with connect(create=False) as graph, progress() as report_progress:
        result = transfer.apply(graph, entries, report_progress)
    conclude(file, result, "correction", json)


def correct(action: str, arguments: tuple, signature: tuple, json: bool, **options: bool) -> None:
    from kg.jobs import corrections
    from kg.store.connection import connect

    with connect(create=False) as graph:
        outcome = getattr(corrections, action)(graph, *arguments, corrections.Signature(*signature), **options)
    report(outcome, json)


def report(outcome: "Outcome", json: bool) -> None:
    if json:
        show_json(outcome)
    else:
        describe(outcome)
    for warning in outcome.warnings:
        note(warning)


def describe(outcome: "Outcome") -> None:
    entry = outcome.correction
    plain(f"{'Undid correction' if entry.undone_by else 'Correction'} {entry.number}: {entry.summary}")
    for person in outcome.authors:
        plain(f"  {person.id}  {person.name}, {counted(person.paper_count, 'paper')}")
    for old, new in outcome.changes.merged.items():
        plain(f"  {old} now leads to {new}")
    for paper in outcome.papers:
        plain(f"  {paper.id}  {paper.title} ({', '.join(paper.records)})")
    if outcome.papers:
        note("Next: byline resolve")


def conclude(file: Path, result: "Applied", noun: str, json: bool) -> None:
    """Report on a file of corrections or answers, and end the command."""
    for refusal in result.refused:
        note(f"Skipped {file}, {refusal}.")
    if json:
        show_json(result)
    else:
        others = {"already made": result.already, "skipped": len(result.refused)}
        plain(
            ", ".join([f"Applied {counted(result.applied, noun)}", *(f"{n:,} {w}" for w, n in others.items() if n)])
            + "."
        )
        if result.waiting:
            note(f"{result.waiting:,} will take effect when their papers are imported and resolved.")
    raise typer.Exit(SKIPPED if result.refused else 0)
