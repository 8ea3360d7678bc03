"""`byline serve`."""

from contextlib import suppress
from typing import Annotated

import typer

from cli.output import note, plain

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port, or 0 for any free one.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on. Whoever reaches it can read.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A host name that clients use, such as a proxy's.")
    ] = None,
    show: Annotated[
        bool, typer.Option("--open", help="Open the pages in your web browser, and make a workspace if there is none.")
    ] = False,
) -> None:
    """Serve the curator's web pages, and GraphQL at /graphql.

    Example: byline serve --open
    """
    import gc
    import threading
    import webbrowser
    from ipaddress import ip_address

    from api import access, limits, listening
    from api.app import create
    from api.pages.signing_in import Keys
    from kg.store.connection import connect, external

    # A container's service starts before anything is imported, so a server of the user's may be empty.
    may_be_new = show or bool(external())
    with listening.bind(host, port) as listener, connect(create=may_be_new, timeout=limits.SECONDS) as graph:
        token = access.token_for(graph)
        keys = Keys(token)
        service = create(graph, token, [host, *(allow_host or ())], keys)
        address, port = listener.getsockname()[:2]
        shown = "localhost" if ip_address(address).is_unspecified else f"[{address}]" if ":" in address else address
        plain(f"GraphQL and GraphiQL: http://{shown}:{port}/graphql")
        link = f"http://{shown}:{port}/?token="
        plain(f"Web pages, signed in as a curator: {link}{keys.printed}")
        note(
            "Mutations, and curators' names and notes, need the header `Authorization: Bearer TOKEN`. "
            f"The token is in {token.file or 'BYLINE_TOKEN'}."
        )
        if not ip_address(address).is_loopback:
            note(f"Anyone who reaches port {port} of this machine can read the graph, and nothing is encrypted.")
        note("Stop with Ctrl+C.")
        if show:  # some browsers block
            threading.Thread(target=webbrowser.open, args=(link + keys.for_one_use(),), daemon=True).start()
        # Each request leaves cycles behind, unlike the jobs that the collector is set for.
        gc.freeze()
        gc.set_threshold(20_000, 10, 10)
        with suppress(KeyboardInterrupt):
            listening.run(service, listener)
