"""`byline explain` and `byline review`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.advice import advised
from cli.commands.curate import Either, Who, conclude, describe
from cli.output import Json, note, plain, progress, show_json, table
from kg.core.errors import BylineError
from kg.text.plurals import counted

if TYPE_CHECKING:
    from kg.curation.explanation import Explanation
    from kg.curation.references import Card
    from kg.store.connection import Graph

app = typer.Typer()


@app.command()
def explain(first: Either, second: Either, json: Json = False) -> None:
    """Say why two mentions or authors are together or apart.

    Example: byline explain 'p17#2' 'p21#1'
    """
    from kg.curation import explanation
    from kg.store.connection import connect

    with connect(create=False) as graph:
        try:
            found = explanation.explain(graph, first, second)
        except BylineError as error:
            if error.code != "hidden_name":
                raise
            # That is an answer, and no mistake.
            return show_json({"together": False, "verdict": str(error), "reasons": []}) if json else plain(str(error))
    if json:
        return show_json(found)
    plain(found.verdict)
    if found.link and found.probability is not None:
        one, other = found.link
        chance = min(max(found.probability, 0.01), 0.99)
        plain(f"The resolver's chance of one person: {chance:.0%}, weighed between {one.label} and {other.label}.")
    plain()
    _reasons(found)


@app.command()
def review(
    limit: Annotated[int, typer.Option(min=1, max=100_000, help="How many questions.")] = 20,
    author: Annotated[str | None, typer.Option(metavar="ID", help="Only the questions about this author.")] = None,
    ask: Annotated[bool, typer.Option("--ask", help="Answer them here, one by one.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write them to a CSV file to fill in.")] = None,
    apply: Annotated[Path | None, typer.Option(metavar="FILE", help="Record the answers in a filled-in file.")] = None,
    who: Who = "",
    json: Json = False,
) -> None:
    """List the doubtful decisions, those that matter most first.

    Example: byline review --limit 100 --out questions.csv
    """
    from kg.curation.review import questions
    from kg.store.connection import connect

    if sum(map(bool, (ask, out, apply))) > 1 or (ask and json):
        raise BylineError("Give only one of --ask, --out and --apply, and --ask without --json.")
    with connect(create=False) as graph:
        if ask:
            return _ask(graph, limit, author, who)
        if apply:
            from kg.curation import answers
            from kg.jobs import transfer

            with progress() as report_progress:
                result = transfer.answer(graph, answers.parse(apply), who, report_progress)
            return conclude(apply, result, "answer", json)
        queue = questions(graph, limit, author)
    if out:
        from kg.exports.questions import write

        count = write(out, queue)
        show_json({"written": count}) if json else plain(f"Wrote {counted(count, 'question')} to {out}.")
        note(f"Put same or different in the `answer` column, then run: byline review --apply {out}")
    elif json:
        show_json(queue)
    elif not queue:
        plain("Nothing to review.")
    else:
        rows = []
        for q in queue:
            name = " / ".join(dict.fromkeys((q.first.name, q.second.name)))
            now, sizes = "together" if q.together else "apart", f"{q.sizes[0]}+{q.sizes[1]}"
            rows.append((q.gain, now, q.probability, sizes, name, q.first.label, q.second.label))
        table(("Gain", "Now", "P(same)", "Mentions", "Name", "First", "Second"), rows)
        note("Answer with `byline review --ask`, or in a spreadsheet with `byline review --out questions.csv`.")


def _ask(graph: "Graph", limit: int, author: str | None, who: str) -> None:
    """Each answer is saved at once, and the next question is chosen in its light."""
    from kg.curation import explanation
    from kg.curation.review import questions
    from kg.jobs import corrections

    passed: set[tuple[str, str]] = set()
    for number in range(1, limit + 1):
        fresh = (q for q in questions(graph, len(passed) + 1, author) if (q.first.id, q.second.id) not in passed)
        if not (question := next(fresh, None)):
            return plain("Nothing more to review.")
        passed.add((question.first.id, question.second.id))
        plain(f"\nQuestion {number}: now {'together' if question.together else 'apart'}")
        for card, size in zip((question.first, question.second), question.sizes, strict=True):
            _card(card, size)
        _reasons(explanation.explain(graph, question.first.id, question.second.id))
        if (word := typed_answer("One person?")) == "q":
            return
        if word != "s":
            correct = corrections.same if word == "y" else corrections.different
            try:
                describe(correct(graph, question.first.id, question.second.id, corrections.Signature(who)))
            except BylineError as error:
                note(advised(error))


def typed_answer(question: str) -> str:
    words = {"y": "y", "yes": "y", "same": "y", "n": "n", "no": "n", "different": "n", "s": "s", "skip": "s", "": "s"}
    while True:
        try:
            typed = input(f"{question} [y]es, [n]o, [s]kip, [q]uit: ").strip().lower()
        except EOFError:
            return "q"
        if typed in ("q", "quit") or typed in words:
            return words.get(typed, "q")


def _card(card: "Card", size: int) -> None:
    plain(f"  {card.name}, {card.label}" + (f", with {counted(size - 1, 'other mention')}" if size > 1 else ""))
    paper = ", ".join(str(part) for part in (card.title, card.venue, card.year) if part)
    for line in (paper, "; ".join(card.affiliations), card.coauthors and f"with {', '.join(card.coauthors)}"):
        if line:
            plain(f"    {line}")


def _reasons(found: "Explanation") -> None:
    for reason in found.reasons:
        side = {True: "for", False: "against", None: "noted"}[reason.supports]
        plain(f"  {side:<7} {'' if reason.weight is None else f'{reason.weight:+.1f}':>5}  {reason.text}")
