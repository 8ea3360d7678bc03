"""The pages' addresses, who may open each, and what is shown when one fails."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from urllib.parse import parse_qsl

from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from api import access
from api.errors import Refusal, is_bad_input, refusal
from api.pages import account, catalogue, correcting, downloads, files, finding, history, person, review, staff
from api.pages.advice import ADVICE
from api.pages.queues import Queues
from api.pages.rendering import STATIC
from api.pages.signing_in import Keys
from api.pages.visit import Site, Visit
from api.pages.work import Work
from kg.core.errors import BylineError
from kg.store.graph import Graph

View = Callable[[Visit], Response]

# Every address is one word, so that the same relative link works on every page.
FOR_ANYONE: dict[str, View] = {
    "": finding.home,
    "find": finding.find,
    "results": finding.results,
    "titles": finding.titles,
    "person": person.page,
    "doubts": person.doubts,
    "recommended": person.recommended,
    "candidates": person.candidates,
    "freshness": person.freshness,
    "compare": review.compare,
    "review": review.people,
    "duplicates": review.papers,
    "paper": catalogue.paper,
    "institution": catalogue.institution,
    "group": catalogue.group,
    "account": account.page,
}
FOR_CURATORS: dict[str, View] = {
    "files": files.page,
    "progress": files.progress,
    "history": history.page,
    "staff": staff.page,
    "listed": staff.listed,
    "matches": staff.matches,
    "downloads": downloads.page,
    "downloaded": downloads.downloaded,
}
# These are sent by POST, and all but the first are for curators.
ACTIONS: dict[str, View] = {
    "sign-in": account.sign_in,
    "sign-out": account.sign_out,
    "sign-as": account.sign_as,
    "correct": correcting.correct,
    "add-papers": files.add_papers,
    "add-staff": files.add_staff,
    "add-answers": files.add_answers,
    "remove": files.remove,
    "resolve": files.resolve,
    "stop": files.stop,
    "download": downloads.download,
}
_UPLOADS = (files.add_papers, files.add_staff, files.add_answers)

_THREADS = 8
_FORM_BYTES = 2_000_000
_FILES = 1000
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
_STATUS = {"busy": 409, "contradiction": 409, "graph_changing": 409, "outdated": 409, "removed_author": 410}


def routes(graph: Graph, keys: Keys, names: Collection[str]) -> list[Route]:
    """`names` are the host names under which the service answers. The last route takes any other word."""
    site, workers = Site(graph, keys, Work(graph), Queues()), ThreadPoolExecutor(_THREADS)
    assets = {path.name: path for path in STATIC.iterdir()}

    def endpoint(view: View, for_curators: bool) -> Callable[[Request], Awaitable[Response]]:
        async def handle(request: Request) -> Response:
            visit = Visit(site, request, FormData([*request.query_params.multi_items()]), keys.curator(request))
            try:
                access.check_host(request.headers, names)
            except Refusal as refused:  # another site's page could read whatever is sent
                return Response(str(refused), refused.status, _HEADERS, "text/plain")
            try:
                # Other sites may link to a page, and do nothing else.
                if request.method == "POST" or request.headers.get("sec-fetch-dest", "document") != "document":
                    access.check_origin(request.headers, names)
                if for_curators and not visit.curator:
                    response = account.demand(visit)
                else:
                    if request.method == "POST":
                        visit = replace(visit, given=await _form(request, view in _UPLOADS))
                        if for_curators and not keys.is_own_form(visit.text("form")):
                            raise Refusal("FORBIDDEN", "This form is not from these pages. Load its page again.", 403)
                    response = await asyncio.get_running_loop().run_in_executor(workers, view, visit)
            except ClientDisconnect:
                response = Response(status_code=400)
            except Exception as error:
                response = _failure(visit, error)
            finally:
                await request.close()
            for header, value in _HEADERS.items():
                response.headers.setdefault(header, value)
            return response

        return handle

    async def asset(request: Request) -> Response:
        if not (path := assets.get(request.path_params["name"])):
            return Response("Not Found", 404)
        lasts = {"Cache-Control": "max-age=31536000, immutable" if request.url.query else "max-age=86400"}
        return FileResponse(path, headers=_HEADERS | lasts, media_type=_TYPES.get(path.suffix, "text/plain"))

    return [
        *(Route(f"/{name}", endpoint(view, False)) for name, view in FOR_ANYONE.items()),
        *(Route(f"/{name}", endpoint(view, True)) for name, view in FOR_CURATORS.items()),
        *(Route(f"/{name}", endpoint(view, name != "sign-in"), methods=["POST"]) for name, view in ACTIONS.items()),
        Route("/static/{name}", asset),
        Route("/{name}", endpoint(_missing, False)),
    ]


async def _form(request: Request, has_files: bool) -> FormData:
    if has_files:
        try:
            return await request.form(max_files=_FILES)
        except HTTPException as error:
            raise BylineError(f"The upload cannot be read: {error.detail}") from None
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > _FORM_BYTES:
            raise Refusal("LIMIT", f"The form is too large: it may have {_FORM_BYTES:,} bytes.", 413)
    return FormData(list(parse_qsl(body.decode(errors="replace"))))


def _missing(visit: Visit) -> Response:
    raise BylineError("There is no page at this address.", "unknown_page")


def _failure(visit: Visit, error: Exception) -> Response:
    """It reads nothing from the graph, which may be what failed."""
    if isinstance(error, BylineError) and (is_bad_input(error) or error.code in _STATUS):
        code, message = error.code, str(error)
        status = _STATUS.get(code, 404 if code.startswith("unknown_") else 400)
    else:
        told = refusal(error)
        code, message, status = told.code.lower(), str(told), 503 if told.status == 200 else told.status
    template = "parts/failure" if visit.is_fragment else "failure"
    return visit.fragment(template, status, code=code, message=message, advice=ADVICE.get(code, ""))
