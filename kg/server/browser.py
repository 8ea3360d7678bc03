"""Neo4j Browser with Byline's style and guide, served from its jar.

Serving it here and not from Neo4j lets the local server run without HTTP, and styles it for a user's own server too.
The pages hold no password: Browser asks for it and talks to the database itself.
"""

import html
import json
import logging
import mimetypes
import re
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import groupby
from string import Template
from urllib.parse import urlencode, urlsplit
from zipfile import ZipFile

from kg.core import queries
from kg.core.errors import BylineError
from kg.server import jars
from kg.server.address import Address

log = logging.getLogger(__name__)

_GUIDE = queries.FOLDER / "guide"
# Browser's tutorials write sample data into the database, and end by deleting every node. No setting turns them off,
# so they are taken out of its script: the guides, their list, their favourites, and the example in the help.
_TUTORIALS = (
    (rb'(title:"(?:Guides & Examples|Built-in Browser guides)",chapters:\{)[^}]*(unfound:[\w.]+)[^}]*', rb"\1\2"),
    (rb'\[\{identifier:"intro",description:[^\]]*\]', b"[]"),
    (rb'\{(?:folder:"graphs",content|id:"graphs",name):[^}]*\},', b""),
    (rb"MATCH \(n\) DETACH DELETE n", b"// Left out: it would delete the whole graph."),
)
_ADDED = """<link rel="stylesheet" href="guide.css">
<script src="preset.js"></script><script src="favourites.js"></script>"""


def serve(address: Address, ready: Callable[[], dict[str, str]], port: int = 0) -> tuple[ThreadingHTTPServer, str]:
    """A web server on loopback that is ready to `serve_forever`, and the address to open.

    `ready` gives the current text of each ready query by its name. Names that start alike share a row of the guide.
    """
    pages = _pages()
    made = {"guide": _guide, "favourites.js": _favourites}
    policy = _policy(address)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            path = urlsplit(self.path).path.removeprefix("/") or "index.html"
            # Another site can point its own host name at loopback, and must not read the guide's example.
            if self.headers.get("Host", "").rsplit(":", 1)[0] not in ("localhost", "127.0.0.1"):
                return self.send_error(HTTPStatus.NOT_FOUND)
            if path not in pages and path not in made:
                return self.send_error(HTTPStatus.NOT_FOUND)
            try:
                page = made[path](ready()).encode() if path in made else pages[path]
            except BylineError as error:
                log.warning(str(error))
                return self.send_error(HTTPStatus.SERVICE_UNAVAILABLE)
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "text/html; charset=utf-8")
            self.send_header("Content-Security-Policy", policy)
            self.end_headers()
            self.wfile.write(page)

        def log_message(self, format: str, *args: object) -> None:
            pass

    try:
        server = _Server(("127.0.0.1", port), Handler)
    except OSError as error:
        raise BylineError(f"Cannot listen on port {port}: {error.strerror}.", "cannot_listen") from error
    # "localhost" is the one local name from which every Neo4j lets Browser load a guide.
    return server, f"http://localhost:{server.server_port}/?{_login(address)}"


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request: object, client_address: object) -> None:
        """A page that is closed while it loads is no news."""


def _pages() -> dict[str, bytes]:
    jar = next(jar for jar in jars.locked() if jar.artifact == "neo4j-browser")
    with ZipFile(jars.ensure([jar]) / jar.filename) as archive:
        names = (name for name in archive.namelist() if name.startswith("browser/") and not name.endswith("/"))
        pages = {name.removeprefix("browser/"): archive.read(name) for name in names}
    [script] = (name for name in pages if re.fullmatch(r"app-\w+\.js", name))
    for pattern, replacement in _TUTORIALS:
        pages[script] = re.sub(pattern, replacement, pages[script])
    pages["index.html"] = pages["index.html"].replace(b"</head>", f"{_ADDED}</head>".encode())
    pages["guide.css"] = (_GUIDE / "guide.css").read_bytes()
    style, preset = ((_GUIDE / name).read_bytes() for name in ("style.json", "preset.js"))
    pages["preset.js"] = b"const style = %s;\n%s" % (style, preset)
    return pages


def _favourites(ready: dict[str, str]) -> str:
    return f"keepFavourites({json.dumps(list(ready.values()))});"


def _guide(ready: dict[str, str]) -> str:
    rows = ("".join(_box(ready[name]) for name in names) for _, names in groupby(ready, lambda name: name[0]))
    boxes = "\n".join(f'<div class="queries">{row}</div>' for row in rows)
    return Template((_GUIDE / "guide.html").read_text(encoding="utf-8")).substitute(queries=boxes)


def _box(query: str) -> str:
    """Only the title shows. The name that a query looks for is marked, so that the guide's field can replace it."""
    # Browser strips what looks like an event handler, such as `one = other`, even from text.
    title, rest = html.escape(query, quote=False).replace("=", "&#61;").split("\n", 1)
    rest = re.sub(r'^(WITH trim\()(".*")(?=\) AS wanted)', r'\1<span class="wanted">\2</span>', rest)
    return f'<pre class="code runnable">{title}<span class="rest">\n{rest}</span></pre>'


def _login(address: Address) -> str:
    scheme, host = address.uri.replace("+ssc", "+s").split("://")
    return urlencode({"dbms": f"{scheme}://{address.username}@{host}", "db": address.database or ""})


def _policy(address: Address) -> str:
    """Lets Browser reach the database and nothing else. Left alone it asks other hosts for scripts and fonts."""
    host = urlsplit(address.uri).hostname
    database = " ".join(f"{scheme}://{host}:*" for scheme in ("ws", "wss", "http", "https"))
    own = "'self' 'unsafe-inline' 'unsafe-eval' data: blob:"
    return f"default-src {own} {database}; frame-ancestors 'none'"
