"""Who may call the service: never another site's page, and only a holder of the token as a curator."""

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
from kg.store.graph import Graph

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
        raise BylineError(
            f"Cannot use the token in {file}: {error}. Delete that file, or set BYLINE_TOKEN.", "bad_setting"
        ) from error


def has_token(headers: Mapping[str, str], token: Token) -> bool:
    scheme, _, given = headers.get("authorization", "").partition(" ")
    # Headers arrive as Latin-1, whatever the client meant.
    matches = secrets.compare_digest(given.strip().encode("latin-1"), token.value.encode(errors="replace"))
    return matches and scheme.lower() == "bearer"


def require_token(given: bool, what: str) -> None:
    if not given:
        advice = "need the header `Authorization: Bearer TOKEN`. The service says where the token is as it starts."
        raise Refusal("UNAUTHENTICATED", f"{what} {advice}", 401)


def host_name(text: str) -> str:
    """The bare name in a host, a host with a port, or a URL."""
    found = _HOST.fullmatch(text.strip().lower().rpartition("://")[2].partition("/")[0])
    return (found[1] or found[2]) if found else ""


def check_host(headers: Mapping[str, str], names: Collection[str]) -> None:
    """Against DNS rebinding: another site can point its own name at this machine, but cannot use ours."""
    found = _HOST.fullmatch(headers.get("host", "").lower())
    name = (found[1] or found[2]) if found else ""
    if name not in names and not _is_direct(name):
        message = "The service does not answer under this host name. Its operator can add it to the allowed hosts."
        raise Refusal("FORBIDDEN", message, 403)


def check_origin(headers: Mapping[str, str], names: Collection[str]) -> None:
    """Browsers say whose page a request comes from. Other clients say nothing."""
    host, origin = headers.get("host", "").lower(), headers.get("origin")
    own = origin is None or origin.lower() in (f"http://{host}", f"https://{host}")
    # A proxy may pass on its name without the port, or put the service's address in its place.
    proxied = (name := host_name(origin or "")) in names and not _is_direct(name)
    if not (own or proxied) or headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
        raise Refusal("FORBIDDEN", "Pages of other sites may not call this service.", 403)


def _is_direct(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name == "localhost"
    return True
