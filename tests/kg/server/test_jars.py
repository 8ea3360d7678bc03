import hashlib
import logging
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kg.core.errors import BylineError
from kg.server import jars

CONTENT = {"core-1.0.jar": b"core" * 9000, "native-2.0-linux.jar": b"native" * 500}
JARS = [
    jars.Jar("org.example", *coordinates, len(content), hashlib.sha256(content).hexdigest())
    for coordinates, content in zip([("core", "1.0", ""), ("native", "2.0", "linux")], CONTENT.values(), strict=True)
]


@pytest.fixture(autouse=True)
def mirror(tmp_path, monkeypatch):
    """A Maven repository on loopback. `fault` spoils its answer for the first jar."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.rsplit("/", 1)[1]
            fault = server.fault if name == "core-1.0.jar" else None
            if name not in CONTENT or fault == "absent":
                return self.send_error(404)
            server.asked.append(self.path)
            self.send_response(200)
            self.send_header("Content-Length", str(len(CONTENT[name])))
            self.end_headers()
            self.wfile.write({"cut": CONTENT[name][:100], "altered": CONTENT[name].upper()}.get(fault, CONTENT[name]))

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.fault, server.asked = None, []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("BYLINE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("BYLINE_MAVEN_MIRROR", f"http://127.0.0.1:{server.server_port}/maven/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("BYLINE_JARS", raising=False)
        yield server
        server.shutdown()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_lock_names_the_server_and_browser_once_each():
    locked = jars.locked()
    assert {"neo4j", "neo4j-browser"} <= {jar.artifact for jar in locked}
    assert len({jar.filename for jar in locked}) == len(locked)
    assert all(len(bytes.fromhex(jar.sha256)) == 32 for jar in locked)


def test_jars_are_fetched_once_with_progress(mirror, caplog):
    with caplog.at_level(logging.INFO, "kg"):
        assert contents(jars.ensure(JARS)) == CONTENT
    assert "Fetching Neo4j" in caplog.messages[0] and caplog.messages[-1].endswith(" MB")
    jars.ensure(JARS)
    assert sorted(mirror.asked) == [
        "/maven/org/example/core/1.0/core-1.0.jar",
        "/maven/org/example/native/2.0/native-2.0-linux.jar",
    ]


@pytest.mark.parametrize(
    ("fault", "message"), [("cut", "connection failed"), ("altered", "SHA-256"), ("absent", "does not offer")]
)
def test_a_bad_download_is_not_kept_and_the_next_run_mends_it(mirror, fault, message):
    mirror.fault = fault
    with pytest.raises(BylineError, match=message):
        jars.ensure(JARS)
    assert "core-1.0.jar" not in contents(jars.folder())
    mirror.fault = None
    assert contents(jars.ensure(JARS)) == CONTENT


def test_a_jar_that_was_cut_off_in_the_cache_is_fetched_again():
    (jars.ensure(JARS) / "core-1.0.jar").write_bytes(b"co")
    assert contents(jars.ensure(JARS)) == CONTENT


def test_no_network_names_the_ways_around_it(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("BYLINE_MAVEN_MIRROR", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(BylineError, match=r"BYLINE_MAVEN_MIRROR.*BYLINE_JARS"):
            jars.ensure(JARS[:1])


def test_a_ready_folder_needs_no_network(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("BYLINE_JARS", str(tmp_path))
    with pytest.raises(BylineError, match="is not in"):
        jars.ensure(JARS)
    for name, content in CONTENT.items():
        (tmp_path / name).write_bytes(content)
    assert contents(jars.ensure(JARS)) == CONTENT
    assert not mirror.asked
