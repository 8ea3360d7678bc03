"""`byline recommend`."""

from typing import Annotated

import typer

from cli.output import Json, note, plain, progress, show_json
from kg.recommending.kinds import What

app = typer.Typer()

_HEADINGS = {
    What.COLLABORATORS: "New collaborators for",
    What.PAPERS: "Papers to read for",
    What.MENTORS: "Possible mentors for",
    What.PAST_MENTORS: "Probable past mentors of",
    What.STUDENTS: "Probable students of",
}
_WHY_NONE = {
    What.COLLABORATORS: "Nobody new shares co-authors, subjects, an institution or citations with this author.",
    What.PAPERS: "No other paper is close to this author's.",
    What.MENTORS: "Nobody close to this author began earlier, is established and has brought on a newcomer.",
    What.PAST_MENTORS: "No senior co-author stands out on this author's first papers.",
    What.STUDENTS: "This author does not stand out on anyone's first papers.",
}


@app.command()
def recommend(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Authors' ids, or mentions as PAPER#POSITION.")],
    what: Annotated[What, typer.Option(help="What to recommend, or whom to trace.")] = What.COLLABORATORS,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to show for each author.")] = 10,
    json: Json = False,
) -> None:
    """Recommend new collaborators, papers to read or mentors, or tell an author's past mentors and students.

    Example: byline recommend A3f09c2d41b7e --what papers
    """
    from kg.lookup import recommendations
    from kg.lookup.reading import consistently
    from kg.store.connection import connect

    with connect(create=False) as graph, progress() as shown:
        found = consistently(graph, lambda reader: recommendations.recommend(reader, ids, what, limit, shown))
    if json:
        keys = ("id", "name", "score", "reasons")
        show_json({id: [{key: getattr(one, key) for key in keys} for one in own] for id, (_, own) in found.items()})
        return
    for place, (author, own) in enumerate(found.values()):
        if place:
            plain()
        plain(f"{_HEADINGS[what]} {author['name']} ({author['id']})")
        if not own:
            note(f"None. {_WHY_NONE[what]}")
        for rank, one in enumerate(own, 1):
            about = ", ".join(str(part) for part in (one.row.get("year"), one.id, f"score {one.score:.2g}") if part)
            plain(f"{rank:>3}. {one.name or 'Untitled'}  ({about})")
            for reason in one.reasons:
                plain(f"       {reason}")
