"""The service over HTTP."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import msgspec
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from api import access, addresses, limits
from api.errors import Refusal, coded, refusal
from api.pages import routes as pages
from api.pages.signing_in import Keys
from api.schema import schema
from api.validation import Invalid, validate
from kg.core.errors import BylineError
from kg.lookup import examples
from kg.store.graph import Graph

GRAPHIQL = Path(__file__).with_name("graphiql")

_THREADS = 8
_HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
_PAGE_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'"
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_SHAPE = 'Send a JSON object like {"query": "{ totals { papers } }", "variables": {}}'

Handler = Callable[[Request], Awaitable[Response]]


class _Asked(msgspec.Struct, rename="camel"):
    query: str
    variables: dict[str, Any] | None = None
    operation_name: str | None = None


def create(graph: Graph, token: access.Token, hosts: Collection[str] = (), keys: Keys | None = None) -> Starlette:
    """It answers under `hosts`, `localhost` and any IP address. `keys` sign a curator in."""
    names = set(filter(None, map(access.host_name, hosts)))
    workers = ThreadPoolExecutor(_THREADS)
    files = {path.name.removesuffix(".gz"): path for path in GRAPHIQL.iterdir()}

    def answer(request: Request, asked: _Asked) -> Response:
        operation = validate(schema, asked.query, asked.variables or {}, asked.operation_name)
        has_token = access.has_token(request.headers, token)
        if operation.mutates and request.method != "POST":
            raise Refusal("FORBIDDEN", "Send mutations by POST.", 405)
        if operation.mutates:
            access.require_token(has_token, "Mutations")
        return _json(schema.answer(graph, operation, has_token))

    async def graphql(request: Request) -> Response:
        if request.method != "POST" and "query" not in request.query_params:
            return _file(files["index.html"])
        access.check_origin(request.headers, names)
        asked = await _asked(request)
        # A request runs on one thread from its text to its answer: each hop would cost as much as a query.
        return await asyncio.get_running_loop().run_in_executor(workers, answer, request, asked)

    async def health(request: Request) -> Response:
        try:
            await asyncio.to_thread(graph.read, "graph/identify")
        except BylineError:
            return _json({"status": "unavailable"}, 503)
        return _json({"status": "ok"})

    async def example_queries(request: Request) -> Response:
        text = await asyncio.to_thread(examples.filled, graph, files["examples.graphql"].read_text(encoding="utf-8"))
        return Response(text, headers=_HEADERS, media_type="text/plain")

    async def asset(request: Request) -> Response:
        path = files.get(request.path_params["name"])
        return _file(path) if path else Response("Not Found", 404)

    def guarded(handler: Handler) -> Handler:
        async def handle(request: Request) -> Response:
            try:
                access.check_host(request.headers, names)
                return await handler(request)
            except ClientDisconnect:
                return Response(status_code=400)
            except Invalid as invalid:
                return _json({"errors": [{**e.formatted, "extensions": {"code": "INVALID"}} for e in invalid.errors]})
            except Exception as error:
                told = refusal(error)
                return _json({"errors": [coded(told.code, str(told)).formatted]}, told.status)

        return handle

    return Starlette(
        routes=[
            Route("/graphql", guarded(graphql), methods=["GET", "POST"]),
            Route("/health", guarded(health)),
            Route("/graphiql/examples.graphql", guarded(example_queries)),
            Route("/graphiql/{name}", guarded(asset)),
            *pages.routes(graph, keys or Keys(token), names),
        ]
    )


async def _asked(request: Request) -> _Asked:
    try:
        if request.method == "POST":
            return msgspec.json.decode(await _body(request), type=_Asked)
        _check_length(len(request.scope["query_string"]))
        given = request.query_params
        variables = msgspec.json.decode(given.get("variables") or "null")
        return msgspec.convert({**given, "variables": variables}, _Asked)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Refusal("INVALID", f"The request cannot be read: {cause}. {_SHAPE}.", 400) from None


async def _body(request: Request) -> bytes:
    # A form on another site can send any other type without the browser asking first.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise Refusal("INVALID", f"{_SHAPE}, with the header `Content-Type: application/json`.", 415)
    body = b""
    async for chunk in request.stream():
        _check_length(len(body := body + chunk))
    return body


def _check_length(length: int) -> None:
    if length > limits.BODY_BYTES:
        raise Refusal("LIMIT", f"The request is too large: it may have {limits.BODY_BYTES:,} bytes.", 413)


def _json(answer: Any, status: int = 200) -> Response:
    extra = {401: {"WWW-Authenticate": "Bearer"}, 405: {"Allow": "POST"}}.get(status, {})
    return Response(addresses.encode(answer), status, _HEADERS | extra, "application/json")


def _file(path: Path) -> Response:
    headers = _HEADERS | {"Content-Security-Policy": _PAGE_POLICY}
    if path.suffix == ".gz":
        headers["Content-Encoding"] = "gzip"
    return FileResponse(path, headers=headers, media_type=_TYPES.get(path.suffixes[0], "text/plain"))
