"""`byline db`: the local Neo4j server."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.output import Json, note, plain, progress, show_json
from kg.text.plurals import counted

if TYPE_CHECKING:
    from kg.store.backups import Totals

app = typer.Typer()
db = typer.Typer(help="Manage the local Neo4j server.\n\nExample: byline db status", no_args_is_help=True)
app.add_typer(db, name="db")


@db.command()
def start(json: Json = False) -> None:
    """Start the server, and make the workspace if there is none.

    Example: byline db start
    """
    from kg.jobs.backup import local_workspace
    from kg.store.connection import connect

    with connect(home=local_workspace().home):
        status(json)


@db.command()
def stop(
    force: Annotated[bool, typer.Option("--force", help="Do not wait for a command that writes.")] = False,
) -> None:
    """Stop the server. The next command starts it again.

    Example: byline db stop
    """
    from kg.jobs import backup
    from kg.server import control

    workspace = backup.local_workspace()
    ran = control.stop(workspace) if force else backup.stop_after_writer(workspace)
    note("Neo4j has stopped." if ran else f"No Neo4j is running in {workspace.home}.")


@db.command()
def status(json: Json = False) -> None:
    """Say whether the server runs, and how to reach it with plain Cypher.

    Example: byline db status --json
    """
    from kg.jobs import status as server

    found = server.status()
    if json:
        return show_json(found)
    if not found.totals:
        return plain(f"Neo4j is stopped in {found.workspace}. Any command starts it, and so does `byline db start`.")
    plain(f"Neo4j is running in {found.workspace}." if found.workspace else "Neo4j is your own server, from NEO4J_URI.")
    plain(f"  Graph     {_counted(found.totals)}")
    plain(f"  Address   {found.uri}")
    plain(f"  User      {found.username}")
    plain(f"  Password  in {found.password_file or 'NEO4J_PASSWORD'}")
    plain(
        f"For plain Cypher use `byline browse`, any Neo4j driver, or: cypher-shell -a {found.uri} -u {found.username}"
    )


@db.command()
def backup(file: Annotated[Path, typer.Argument(help="The zip file to make.")], json: Json = False) -> None:
    """Save the whole graph, with its ids and corrections, in one file.

    Example: byline db backup graph.zip
    """
    from kg.jobs import backup

    with progress() as report:
        totals = backup.backup(backup.local_workspace(), file, report)
    if json:
        return show_json({"file": file, "totals": totals})
    plain(f"Saved {_counted(totals)} in {file}.")


@db.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file from `byline db backup`.")],
    replace: Annotated[bool, typer.Option("--replace", help="Replace the graph that the workspace holds.")] = False,
    json: Json = False,
) -> None:
    """Bring back a graph from a backup.

    Example: byline db restore graph.zip
    """
    from kg.jobs import backup

    with progress() as report:
        totals, kept = backup.restore(backup.local_workspace(), file, replace, report)
    if json:
        return show_json({"file": file, "totals": totals, "replaced": kept})
    plain(f"Restored {_counted(totals)}.")
    if kept:
        note(f"The graph that it replaced is kept in {kept}. Delete that folder when you are sure.")


def _counted(totals: Totals) -> str:
    counts = {"paper": totals.papers, "author": totals.authors, "correction": totals.corrections}
    return ", ".join(counted(count, noun) for noun, count in counts.items())
