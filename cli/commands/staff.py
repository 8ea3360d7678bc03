"""`byline staff`, `byline tie` and `byline untie`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.advice import advised
from cli.commands.curate import Author, Note, Overrule, Who, conclude, describe, report
from cli.commands.resolve import tell
from cli.commands.review import typed_answer
from cli.output import Json, note, plain, progress, show_json, table
from kg.core.errors import BylineError
from kg.text.plurals import counted

if TYPE_CHECKING:
    from kg.curation.staff_proposals import Proposal
    from kg.jobs.staff import StaffOutcome
    from kg.store.graph import Graph

app = typer.Typer()

StaffId = Annotated[str, typer.Argument(metavar="STAFF_ID", help="A person's id in the staff list.")]

_SHOWN = 20
_NEXT = "Confirm or reject proposals with `byline staff --ask`, or in a spreadsheet with `byline staff --out FILE.csv`."


@app.command()
def staff(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A table with ids and names. It replaces any earlier list.")
    ] = None,
    affiliation: Annotated[str, typer.Option(help="An affiliation that everyone in FILE has.")] = "",
    clear: Annotated[bool, typer.Option("--clear", help="Drop the stored list.")] = False,
    department: Annotated[str | None, typer.Option(help="Show or ask only about this department's people.")] = None,
    ask: Annotated[bool, typer.Option("--ask", help="Confirm or reject proposed authors here, one by one.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write proposals to a table to fill in.")] = None,
    apply: Annotated[Path | None, typer.Option(metavar="FILE", help="Record the answers in a filled-in file.")] = None,
    who: Who = "",
    json: Json = False,
) -> None:
    """Tie authors to the people in a staff list, or show who is tied and who is proposed.

    Example: byline staff staff.csv --affiliation "University of Eastmere"
    """
    from kg.curation import answers, staff_table
    from kg.jobs import staff as jobs
    from kg.store.connection import connect

    if sum(map(bool, (file, clear, ask, out, apply))) > 1 or (ask and json):
        raise BylineError("Give only one of a staff list, --clear, --ask, --out and --apply, and --ask without --json.")
    if (affiliation and not file) or (department is not None and (file or clear or apply)):
        raise BylineError("--affiliation goes with a staff list, and --department with --ask, --out or nothing else.")
    people = staff_table.parse(file, affiliation) if file else []
    with connect(create=False) as graph:
        if file or clear:
            outcome = jobs.set_staff(graph, people)
            return show_json(outcome) if json else _tell(outcome)
        if apply:
            with progress() as report_progress:
                result = jobs.answer(graph, answers.parse_proposals(apply), who, report_progress)
            return conclude(apply, result, "answer", json)
        if ask:
            return _ask(graph, department, who)
        return _write(graph, department, out, json) if out else _list(graph, department, json)


@app.command()
def tie(
    staff_id: StaffId, author: Author, who: Who = "", why: Note = "", overrule: Overrule = False, json: Json = False
) -> None:
    """Record that an author is a person of the staff list.

    Example: byline tie E1042 A3f09c2d41b7e
    """
    _correct("tie", staff_id, author, (who, why, overrule), json)


@app.command()
def untie(
    staff_id: StaffId, author: Author, who: Who = "", why: Note = "", overrule: Overrule = False, json: Json = False
) -> None:
    """Record that an author is not a person of the staff list.

    Example: byline untie E1042 A71c5e0b9d2a4
    """
    _correct("untie", staff_id, author, (who, why, overrule), json)


def _correct(action: str, staff_id: str, author: str, signature: tuple[str, str, bool], json: bool) -> None:
    from kg.curation.entries import Signature
    from kg.jobs import staff as jobs
    from kg.store.connection import connect

    with connect(create=False) as graph:
        outcome = getattr(jobs, action)(graph, staff_id, author, Signature(*signature))
    report(outcome, json)


def _tell(outcome: "StaffOutcome") -> None:
    tied = f"Tied {len(outcome.authors):,} of {outcome.people:,} listed people to an author."
    plain(tied if outcome.people else "List dropped.")
    tell(outcome.changes)
    for notice in outcome.notices:
        note(notice)
    if outcome.unmatched:
        note("A sure tie needs an ORCID, an e-mail address, a source's id, or an affiliation (see --affiliation).")
    firsts = [each for each in outcome.proposals if each.rank == 1 and not each.tied]
    if firsts:
        rows = [(p.staff_id, p.name, p.author, p.author_name, p.papers) for p in firsts[:_SHOWN]]
        title = f"Proposed an author for {len(firsts):,}:"
        table(("Staff id", "Listed as", "Author", "Name", "Papers"), rows, title)
        if len(firsts) > _SHOWN:
            note(f"`byline staff` shows the other {len(firsts) - _SHOWN:,} too.")
    if further := {each.staff_id for each in outcome.proposals if each.tied}:
        plain(f"Proposed a further author for {len(further):,} of those who are tied.")
    if unfound := sorted(set(outcome.unmatched) - {each.staff_id for each in firsts}):
        more = f" and {len(unfound) - 10:,} more" if len(unfound) > 10 else ""
        note(f"No author fits {', '.join(unfound[:10])}{more}.")
    if outcome.proposals:
        note(_NEXT)


def _list(graph: "Graph", department: str | None, json: bool) -> None:
    from kg.lookup.staff import members, proposals, tied_authors

    people, proposed = members(graph, department), proposals(graph, department)
    if json:
        return show_json({"members": people, "proposals": proposed})
    tied, firsts = tied_authors(graph), {each.staff_id: each for each in proposed if each.rank == 1}
    rows = []
    for person in people:
        author: tuple[object, ...] = ("", None, None, None)
        if own := tied.get(person.staff_id):
            state = "tied, more proposed" if person.staff_id in firsts else "tied"
            author = state, own["id"], own["name"], own["papers"]
        elif first := firsts.get(person.staff_id):
            author = "proposed", first.author, first.author_name, first.papers
        rows.append((person.staff_id, person.name, person.department, *author))
    table(("Staff id", "Listed as", "Department", "State", "Author", "Name", "Papers"), rows)
    if proposed:
        note(_NEXT)


def _write(graph: "Graph", department: str | None, out: Path, json: bool) -> None:
    from kg.exports.proposals import write
    from kg.lookup.staff import proposals

    count = write(out, proposals(graph, department))
    show_json({"written": count}) if json else plain(f"Wrote {counted(count, 'proposal')} to {out}.")
    note(f"Put yes or no in the `answer` column, then run: byline staff --apply {out}")


def _ask(graph: "Graph", department: str | None, who: str) -> None:
    """Each answer is saved at once, and the person's next proposal is chosen in its light."""
    from kg.curation import staff_proposals
    from kg.curation.entries import Signature
    from kg.jobs import staff as jobs
    from kg.lookup.staff import proposals

    for staff_id in dict.fromkeys(each.staff_id for each in proposals(graph, department)):
        while fresh := staff_proposals.proposals(graph, [staff_id]):
            _card(fresh[0])
            if (word := typed_answer("Is this the listed person?")) == "q":
                return
            if word == "s":
                break
            try:
                describe((jobs.tie if word == "y" else jobs.untie)(graph, staff_id, fresh[0].author, Signature(who)))
            except BylineError as error:
                note(advised(error))
                break
    plain("Nothing more to confirm.")


def _card(proposal: "Proposal") -> None:
    tied = f", tied to {proposal.tied} already" if proposal.tied else ""
    plain(f"\n{', '.join(filter(None, (proposal.staff_id, proposal.name, proposal.department)))}{tied}")
    years = "-".join(dict.fromkeys(str(year) for year in (proposal.first_year, proposal.last_year) if year))
    facts = filter(None, (proposal.author_name, counted(proposal.papers, "paper"), years))
    plain(f"  {proposal.author}  {', '.join(facts)}")
    for word, items in (("as", proposal.variants), ("at", proposal.institutions), ("with", proposal.coauthors)):
        if items:
            plain(f"    {word} {'; '.join(items)}")
    for title in proposal.titles:
        plain(f"    {title}")
