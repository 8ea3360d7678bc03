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
) -> None:
    """Serve GraphQL at /graphql, with GraphiQL to try it.

    Example: byline serve --port 8000
    """
    import gc
    from ipaddress import ip_address

    from api import access, limits, listening
    from api.app import create
    from kg.store.connection import connect, external

    # A container's service starts before anything is imported, so a server of the user's may be empty.
    with listening.bind(host, port) as listener, connect(create=bool(external()), timeout=limits.SECONDS) as graph:
        token = access.token_for(graph)
        service = create(graph, token, [host, *(allow_host or ())])
        address, port = listener.getsockname()[:2]
        shown = "localhost" if ip_address(address).is_unspecified else f"[{address}]" if ":" in address else address
        plain(f"GraphQL and GraphiQL: http://{shown}:{port}/graphql")
        note(
            "Mutations, and curators' names and notes, need the header `Authorization: Bearer TOKEN`. "
            f"The token is in {token.file or 'BYLINE_TOKEN'}."
        )
        if not ip_address(address).is_loopback:
            note(f"Anyone who reaches port {port} of this machine can read the graph, and nothing is encrypted.")
        note("Stop with Ctrl+C.")
        # Each request leaves cycles behind, unlike the jobs that the collector is set for.
        gc.freeze()
        gc.set_threshold(20_000, 10, 10)
        with suppress(KeyboardInterrupt):
            listening.run(service, listener)
