"""GraphQL and Neo4j Browser, each in a process of its own.

They are served by the packages `api` and `cli`, which a user's own api.py or cli.py would shadow in this process.
"""

import os
import re
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from urllib.parse import urlencode

from byline.session import Session
from kg.core.errors import BylineError

# The child ends when its standard input does, so it never outlives this process.
_CHILD = """
import os, sys, threading
sys.path.insert(0, sys.argv.pop(1))
threading.Thread(target=lambda: (os.read(0, 1), os._exit(0)), daemon=True).start()
from cli.main import app
from kg.core.errors import BylineError
try:
    app()
except BylineError as error:
    sys.exit(f"Error {error.code}: {error}")
"""


@dataclass(frozen=True)
class Service:
    """A running server. It ends with `stop`, its `with` block, its graph or this process."""

    url: str
    # GraphQL's token for mutations, or the password with which `username` logs in to Browser.
    secret: str = field(repr=False)
    username: str | None
    _process: subprocess.Popen[str] = field(repr=False)

    @property
    def pages(self) -> str:
        """The address to open in a web browser. For `serve`, it signs in to the curator's pages."""
        return self.url if self.username else f"{self.url.removesuffix('graphql')}?{urlencode({'token': self.secret})}"

    def stop(self) -> None:
        with self._process:
            self._process.terminate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()


class Serving(Session):
    def serve(self, *, port: int = 8000, host: str = "127.0.0.1", allow_hosts: Iterable[str] = ()) -> Service:
        """Serve GraphQL and the pages in the background. Port 0 is any free one. The token is BYLINE_TOKEN, or new."""
        token = os.environ.get("BYLINE_TOKEN") or secrets.token_hex(16)
        allowed = [allow_hosts] if isinstance(allow_hosts, str) else allow_hosts
        arguments = ["serve", f"--port={port}", f"--host={host}", *(f"--allow-host={name}" for name in allowed)]
        return self._start(arguments, token)

    def browse(self, *, port: int = 0, open: bool = True) -> Service:
        """Serve Neo4j Browser in the background, and with `open` show it in the web browser."""
        return self._start(["browse", f"--port={port}", "--open" if open else "--no-open"], None)

    def _start(self, arguments: list[str], token: str | None) -> Service:
        with self._job() as (store, _), tempfile.TemporaryFile() as errors:
            address, settings = store.address, {"BYLINE_TOKEN": token or ""}
            if store.workspace:
                settings |= {"BYLINE_HOME": str(store.workspace.home), "NEO4J_URI": ""}
            else:
                settings |= {"NEO4J_URI": address.uri, "NEO4J_DATABASE": address.database or ""}
                settings |= {"NEO4J_USERNAME": address.username, "NEO4J_PASSWORD": address.password}
            process = subprocess.Popen(
                [sys.executable, "-P", "-c", _CHILD, str(Path(__file__).parents[1]), *arguments],
                env=os.environ | settings,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
                start_new_session=True,  # interrupting a notebook's cell must not end it
            )
            assert process.stdout
            url = next((found[0] for line in process.stdout if (found := re.search(r"https?://\S+", line))), "")
            service = Service(url, token or address.password, None if token else address.username, process)
            if not url:
                process.wait()
                service.stop()
                errors.seek(0)
                said = errors.read().decode(errors="replace").strip()
                if error := re.search(r"^Error (\w+): (.*)", said, re.MULTILINE):
                    raise BylineError(error[2], error[1])
                raise BylineError(f"The server did not start: {said}")
            self._closing.callback(service.stop)
            return service
