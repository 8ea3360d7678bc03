"""One request for a page, and what lasts between requests."""

import re
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from api.pages.queues import Queues
from api.pages.rendering import templates
from api.pages.signing_in import Keys
from api.pages.work import Work
from kg.curation.references import storable
from kg.lookup import catalogue
from kg.lookup.reading import Reader, consistently
from kg.store.graph import Graph

_NOTICE_COOKIE = "byline-notice"
_OWN_ADDRESS = re.compile(r"[a-z-]+(\?[\x21-\x7e]*)?")


@dataclass(frozen=True)
class Notice:
    """What the next page says of a change."""

    text: str
    links: Sequence[tuple[str, str]] = ()  # label and address
    warnings: Sequence[str] = ()
    undo: int | None = None  # the correction's number
    origin: str = ""  # the page that it was made on, to which undoing it returns


@dataclass(frozen=True)
class Site:
    graph: Graph
    keys: Keys
    work: Work
    queues: Queues
    notices: dict[str, Notice] = field(default_factory=dict)


@dataclass(frozen=True)
class Visit:
    site: Site
    request: Request
    given: FormData  # the form of a POST, or else the query
    curator: str | None  # None unless signed in

    @property
    def graph(self) -> Graph:
        return self.site.graph

    @property
    def is_fragment(self) -> bool:
        """Whether a script asks, for a part of a page."""
        return "hx-request" in self.request.headers

    @property
    def here(self) -> str:
        """This page's address, relative like all others, so that a proxy may put the pages in any folder."""
        name, query = self.request.scope["path"].lstrip("/"), self.request.scope["query_string"].decode("latin-1")
        return f"{name or 'find'}?{query}".removesuffix("?").removesuffix("&onward=1")

    def text(self, name: str) -> str:
        return next(iter(self.texts(name)), "")

    def texts(self, name: str) -> list[str]:
        return [storable(value).strip() for value in self.given.getlist(name) if isinstance(value, str)]

    def number(self, name: str, default: int | None = None) -> int | None:
        return int(text) if re.fullmatch("[0-9]{1,9}", text := self.text(name)) else default

    def limit(self, default: int) -> int:
        """The length of a list that has a link to more."""
        return min(self.number("limit") or default, 2000)

    def own(self, name: str) -> str:
        """An address that a form gives, if it is that of one of these pages."""
        return text if _OWN_ADDRESS.fullmatch(text := self.text(name)) else ""

    def back(self) -> str:
        return self.own("back") or "./"

    def take_notice(self) -> Notice | None:
        return self.site.notices.pop(self.request.cookies.get(_NOTICE_COOKIE, ""), None)

    def read[T](self, question: Callable[[Reader], T]) -> T:
        return consistently(self.graph, question)

    def fragment(self, template: str, status: int = 200, /, **values: Any) -> Response:
        return HTMLResponse(templates.get_template(f"{template}.html").render(values, visit=self), status)

    def page(self, template: str, /, **values: Any) -> Response:
        """A whole page, with the notice of the last change and with the state of the work."""
        state = {"working": self.site.work.current, "pending": self.read(catalogue.is_pending)}
        return self.fragment(template, notice=self.take_notice() if self.curator else None, **state, **values)

    def redirect(self, address: str, notice: Notice | None = None) -> Response:
        response = Response(headers={"HX-Redirect": address}) if self.is_fragment else RedirectResponse(address, 303)
        return self.noting(response, notice) if notice else response

    def noting(self, response: Response, notice: Notice) -> Response:
        """Have the next page show a notice."""
        self.take_notice()
        self.site.notices[key := secrets.token_hex(8)] = notice
        response.set_cookie(_NOTICE_COOKIE, key, path=None, httponly=True)
        return response
