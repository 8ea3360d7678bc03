"""`byline groups`."""

from typing import Annotated

import typer

from cli.output import Json, note, plain, show_json

app = typer.Typer()

_MEMBERS_SHOWN = 8


@app.command()
def groups(
    about: Annotated[str, typer.Option(help="Only groups with these words in their name or a main topic's.")] = "",
    author: Annotated[str | None, typer.Option(metavar="ID", help="Only this author's groups.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many groups to show.")] = 10,
    json: Json = False,
) -> None:
    """Show who works together, and on what.

    Example: byline groups --about translation
    """
    from kg.lookup.groups import largest
    from kg.store.connection import connect

    with connect(create=False) as graph:
        found = largest(graph, author=author, about=about, limit=limit)
    if json:
        show_json(found)
        return
    if not found:
        if about or author:
            note("No group matches. See the largest ones with: byline groups")
        else:
            note("No groups. `byline resolve --full` finds them. A group has at least two members and three papers.")
    for place, group in enumerate(found):
        members = [f"{member['name']} ({member['papers']})" for member in group["members"]]
        more = f" and {len(members) - _MEMBERS_SHOWN:,} more" if len(members) > _MEMBERS_SHOWN else ""
        if place:
            plain()
        plain(f"{group['name']}  ({group['papers']:,} papers, {group['id']})")
        plain(f"  Members: {', '.join(members[:_MEMBERS_SHOWN])}{more}")
        for topic in group["topics"]:
            plain(f"  {topic['share']:>7.0%}  {topic['name']}")
