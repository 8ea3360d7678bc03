"""Who may call the service: no other site's page, and for mutations only the holder of the token."""

import ipaddress
import os
import re
import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from api.errors import Refusal
from kg.core.errors import BylineError
from kg.server.workspace import write_private
from kg.store.connection import Graph

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([^:]+))(?::\d+)?")


@dataclass(frozen=True)
class Token:
    value: str = field(repr=False)
    file: Path | None = None  # None if it comes from the environment


def token_for(graph: Graph) -> Token:
    """BYLINE_TOKEN, or else the graph's own, which is made on first use."""
    if value := os.environ.get("BYLINE_TOKEN", "").strip():
        return Token(value)
    file = (graph.workspace.server if graph.workspace else graph.cache) / "token"
    try:
        if not (file.exists() and file.read_text(encoding="utf-8").strip()):
            write_private(file, secrets.token_hex(24) + "\n")
        return Token(file.read_text(encoding="utf-8").strip(), file)
    except (OSError, ValueError) as error:
        raise BylineError(f"Cannot use the token in {file}: {error}. Delete that file, or set BYLINE_TOKEN.") from error


def check_token(headers: Mapping[str, str], token: Token) -> None:
    scheme, _, given = headers.get("authorization", "").partition(" ")
    # Headers arrive as Latin-1, whatever the client meant.
    matches = secrets.compare_digest(given.strip().encode("latin-1"), token.value.encode(errors="replace"))
    if scheme.lower() != "bearer" or not matches:
        raise Refusal(
            "UNAUTHENTICATED",
            "Mutations need the header `Authorization: Bearer TOKEN`. `byline serve` says where the token is.",
            401,
        )


def check_host(headers: Mapping[str, str], names: Collection[str]) -> None:
    """Another site can point a name of its own at this machine, but it cannot be served from an address of ours."""
    found = _HOST.fullmatch(headers.get("host", "").lower())
    name = (found[1] or found[2]) if found else ""
    if name != "localhost" and name not in names:
        try:
            ipaddress.ip_address(name)
        except ValueError:
            message = "The service does not answer under this host name. To let it, start it with --allow-host NAME."
            raise Refusal("FORBIDDEN", message, 403) from None


def check_origin(headers: Mapping[str, str]) -> None:
    """Browsers say whose page a request comes from. Other clients say nothing."""
    host, origin = headers.get("host", "").lower(), headers.get("origin")
    foreign = origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}")
    if foreign or headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
        raise Refusal("FORBIDDEN", "Pages of other sites may not call this service.", 403)
