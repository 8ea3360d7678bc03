"""`byline browse`: the graph in Neo4j Browser."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from cli.output import note, plain

app = typer.Typer()


@app.command()
def browse(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port of the page; 0 takes a free one.")] = 0,
    show: Annotated[bool, typer.Option("--open/--no-open", help="Open the page in your web browser.")] = True,
) -> None:
    """Explore the graph in Neo4j Browser, with colours and ready queries.

    Example: byline browse
    """
    import threading
    import webbrowser

    from kg.lookup.examples import ready_queries
    from kg.server import browser
    from kg.store.connection import connect

    with connect(create=False) as graph:
        server, url = browser.serve(graph.address, lambda: ready_queries(graph), port)
        if not graph.workspace:
            password = "the password in NEO4J_PASSWORD"
        elif sys.stdout.isatty():
            password = f"the password {graph.address.password}"
        else:  # a log is no place for it
            password = f"the password in {graph.workspace.password_file}"
        plain(f"Neo4j Browser is at {url}")
        plain(f"Log in as {graph.address.username} with {password}")
        note("Press Ctrl-C when you have finished.")
        if show:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()  # some browsers block
        with server, suppress(KeyboardInterrupt):
            server.serve_forever()
