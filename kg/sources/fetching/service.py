"""Asking a web service patiently: within its rate, and again after a failure that may pass."""

import os
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import requests

from kg.core.errors import BylineError

TIMEOUT = 30
ATTEMPTS = 6
_LONGEST_WAIT = 120


@dataclass(frozen=True)
class Clock:
    """How time is read and passed. Tests give one that does not really wait."""

    now: Callable[[], float] = time.monotonic
    sleep: Callable[[float], object] = time.sleep


class Service:
    """One service, at the address in an environment variable or else its own. Proxies come from the usual variables.

    `is_final` says which answers of status 429 no waiting will mend.
    """

    def __init__(
        self,
        name: str,
        variable: str,
        default: str,
        clock: Clock | None,
        *,
        per_second: float,
        key: str = "",
        is_final: Callable[[requests.Response], bool] = lambda response: False,
    ) -> None:
        self.name, self.base = name, (os.environ.get(variable, "").strip() or default).rstrip("/")
        try:
            address = urlsplit(self.base)
        except ValueError:
            address = urlsplit("")
        if address.scheme not in ("http", "https") or not address.hostname:
            raise BylineError(f"{variable} is not a web address such as {default}.", "bad_address")
        self._host, self._key, self._is_final = address.hostname, key, is_final
        self.clock, self._interval, self._ready = clock or Clock(), 1 / per_second, float("-inf")
        self._session = requests.Session()
        self._session.headers["User-Agent"] = "byline"
        if key:
            # As `auth`, so that a .netrc file does not replace it. Requests drops it on a redirect to another host.
            self._session.auth = self._signed

    def __enter__(self) -> "Service":
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()

    def _signed(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._key}"
        return request

    def get(self, url: str, params: Mapping[str, Any] | None = None, *, stream: bool = False) -> requests.Response:
        """The first answer that trying again would not change, whatever its status."""
        for attempt in range(ATTEMPTS):
            if (early := self._ready - self.clock.now()) > 0:
                self.clock.sleep(early)
            wait = 2.0**attempt
            try:
                response = self._session.get(url, params=params, timeout=TIMEOUT, stream=stream)
            except requests.exceptions.SSLError:
                raise self._unreachable("its certificate is not trusted; see REQUESTS_CA_BUNDLE") from None
            except requests.RequestException as error:
                # The library's own message may hold a proxy's password.
                cause = "the proxy failed" if isinstance(error, requests.exceptions.ProxyError) else "no answer came"
            else:
                if response.status_code < 500 and (response.status_code != 429 or self._is_final(response)):
                    self._ready = self.clock.now() + self._interval
                    return response
                cause = f"it kept answering with status {response.status_code}"
                if (asked := response.headers.get("Retry-After", "")).isdecimal():
                    wait = min(max(int(asked), 1), _LONGEST_WAIT)
                response.close()
            self._ready = self.clock.now() + wait
        raise self._unreachable(cause)

    def _unreachable(self, cause: str) -> BylineError:
        return BylineError(f"Could not reach {self.name} at {self._host}: {cause}.", "unreachable", service=self.name)

    def unexpected(self, what: str) -> BylineError:
        """For an answer that the service would not give, such as a network's sign-in page."""
        return BylineError(f"{self._host} did not answer as {self.name} does: {what}.", "bad_answer", service=self.name)

    def said(self, response: requests.Response) -> str:
        """The service's own words for a refusal, on one line and without the key."""
        answer = body(response)
        text = str(answer.get("message") or answer.get("error") or f"status {response.status_code}")
        text = text.replace(self._key, "…") if self._key else text
        return "".join(letter if letter.isprintable() else " " for letter in text)[:300].rstrip(". ")


def body(response: requests.Response) -> dict[str, Any]:
    """An answer's JSON object, or an empty one."""
    try:
        answer = response.json()
    except ValueError:
        return {}
    return answer if isinstance(answer, dict) else {}
