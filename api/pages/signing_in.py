"""Who is a curator: whoever opened the printed link, or gave the token. A cookie remembers it."""

import hmac
import secrets
from contextlib import suppress
from urllib.parse import quote, unquote

from starlette.requests import Request
from starlette.responses import Response

from api.access import Token
from kg.core.errors import BylineError
from kg.curation.entries import UNSIGNED, Signature

_LASTS_SECONDS = 30 * 24 * 3600


class Keys:
    """The secrets of one run of the service. All that a browser keeps derives from the token, and ends with it."""

    def __init__(self, token: Token) -> None:
        self._token = token.value
        # The token itself is never printed. This stands for it in the link, until the service stops.
        self.printed = secrets.token_hex(16)
        self._unused: set[str] = set()
        # Cookies are shared by all ports of a host, so each workspace has its own name.
        self._cookie = f"byline-{self._derived('name')[:8]}"
        self._session = self._derived("session")
        # Every form carries it, and no other site can read it.
        self.form = self._derived("form")

    def for_one_use(self) -> str:
        """A key for a browser's command line, which the machine's other users can read."""
        self._unused.add(key := secrets.token_hex(16))
        return key

    def admits(self, key: str) -> bool:
        with suppress(KeyError):
            self._unused.remove(key)
            return True
        return _equal(key, self.printed) or _equal(key, self._token)

    def is_own_form(self, given: str) -> bool:
        return _equal(given, self.form)

    def curator(self, request: Request) -> str | None:
        """The name under which this browser is signed in."""
        session, _, name = request.cookies.get(self._cookie, "").partition(".")
        if not _equal(session, self._session):
            return None
        with suppress(BylineError):
            return Signature(unquote(name)).curator
        return UNSIGNED.curator

    def sign_in(self, response: Response, name: str) -> Response:
        # With no path, the cookie is for the folder that a proxy has put the pages in.
        value = f"{self._session}.{quote(name, safe='')}"
        response.set_cookie(self._cookie, value, _LASTS_SECONDS, path=None, httponly=True)
        return response

    def sign_out(self, response: Response) -> Response:
        response.set_cookie(self._cookie, "", 0, path=None, httponly=True)
        return response

    def _derived(self, purpose: str) -> str:
        return hmac.new(self._token.encode(errors="replace"), purpose.encode(), "sha256").hexdigest()


def _equal(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode(errors="replace"))
