"""Neo4j Browser with Byline's style and guide, served from its jar.

Serving it here and not from Neo4j lets the local server run without HTTP, and styles it for a user's own server too.
The pages hold no password: Browser asks for it and talks to the database itself.
"""

import html
import json
import mimetypes
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from string import Template
from urllib.parse import urlencode, urlsplit
from zipfile import ZipFile

from kg.core import queries
from kg.core.errors import BylineError
from kg.server import jars
from kg.server.address import Address

_GUIDE = queries.FOLDER / "guide"


def serve(address: Address, ready: dict[str, str], port: int = 0) -> tuple[ThreadingHTTPServer, str]:
    """A web server on loopback that is ready to `serve_forever`, and the address to open.

    `ready` has the text of each ready query by its title.
    """
    pages = _pages(ready)
    policy = _policy(address)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            path = urlsplit(self.path).path.removeprefix("/") or "index.html"
            # Another site can point its own host name at loopback, and must not read the guide's example.
            if self.headers.get("Host", "").rsplit(":", 1)[0] not in ("localhost", "127.0.0.1") or path not in pages:
                return self.send_error(HTTPStatus.NOT_FOUND)
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "text/html; charset=utf-8")
            self.send_header("Content-Security-Policy", policy)
            self.end_headers()
            self.wfile.write(pages[path])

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


def _pages(ready: dict[str, str]) -> dict[str, bytes]:
    jar = next(jar for jar in jars.locked() if jar.artifact == "neo4j-browser")
    with ZipFile(jars.ensure([jar]) / jar.filename) as archive:
        names = (name for name in archive.namelist() if name.startswith("browser/") and not name.endswith("/"))
        pages = {name.removeprefix("browser/"): archive.read(name) for name in names}
    preset = {
        "grass": json.loads((_GUIDE / "style.json").read_bytes()),
        "documents": [{"id": f"byline-{number}", "content": text} for number, text in enumerate(ready.values())],
    }
    pages["preset.js"] = f"const preset = {json.dumps(preset)};\n".encode() + (_GUIDE / "preset.js").read_bytes()
    pages["index.html"] = pages["index.html"].replace(b"</head>", b'<script src="preset.js"></script></head>')
    boxes = "\n".join(f'<pre class="code runnable">{html.escape(text)}</pre>' for text in ready.values())
    pages["guide"] = Template((_GUIDE / "guide.html").read_text(encoding="utf-8")).substitute(queries=boxes).encode()
    return pages


def _login(address: Address) -> str:
    scheme, host = address.uri.replace("+ssc", "+s").split("://")
    return urlencode({"dbms": f"{scheme}://{address.username}@{host}", "db": address.database or ""})


def _policy(address: Address) -> str:
    """Lets Browser reach the database and nothing else. Left alone it asks other hosts for scripts and fonts."""
    host = urlsplit(address.uri).hostname
    database = " ".join(f"{scheme}://{host}:*" for scheme in ("ws", "wss", "http", "https"))
    own = "'self' 'unsafe-inline' 'unsafe-eval' data: blob:"
    return f"default-src {own} {database}; frame-ancestors 'none'"
