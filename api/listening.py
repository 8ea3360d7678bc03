"""The socket that the service listens on, and its server."""

import errno
import socket

from kg.core.errors import BylineError


def bind(host: str, port: int) -> socket.socket:
    """Port 0 is any free one."""
    try:
        # An empty host would mean every interface.
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host.strip(" []") or "127.0.0.1", port), family=family)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BylineError(f"Port {port} is in use.", "cannot_listen") from None
        raise BylineError(f"Cannot listen on {host} at port {port}: {error}.", "cannot_listen") from None
    # asyncio does this only for sockets of its own making. Without it every answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: object, listener: socket.socket) -> None:
    """Serve until interrupted. Requests are not logged: they hold people's names, and may hold the token."""
    import uvicorn

    config = uvicorn.Config(
        app,  # type: ignore[arg-type]
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        lifespan="off",
        ws="none",
        timeout_keep_alive=75,
        timeout_graceful_shutdown=15,
    )
    uvicorn.Server(config).run([listener])
