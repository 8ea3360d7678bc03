import re
import shutil
import socket
import threading
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from kg.jobs import importing, resolving
from kg.lookup.examples import ready_queries
from kg.server import browser
from kg.sources import demo, reading


@pytest.fixture(scope="module")
def resolved(empty):
    graph = empty()
    importing.add(graph, reading.read([demo.PAPERS]))
    resolving.run(graph, workers=1)
    return graph


@pytest.fixture(scope="module")
def url(resolved):
    server, address = browser.serve(resolved.address, ready_queries(resolved))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server:
        yield address
        server.shutdown()


def test_every_ready_query_finds_something_in_the_demo(resolved, cypher):
    ready = ready_queries(resolved)
    assert len(ready) >= 4
    for title, text in ready.items():
        assert cypher(text), title


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [("/guide", "localhost", 200), ("/guide", "elsewhere.example", 404), ("/../LICENSE", "localhost", 404)],
)
def test_only_browser_s_pages_are_served_and_only_under_local_names(url, path, host, status):
    connection = HTTPConnection("127.0.0.1", urlsplit(url).port)
    connection.request("GET", path, headers={"Host": host})
    assert connection.getresponse().status == status
    connection.close()


def test_a_user_logs_in_and_runs_a_query_from_the_guide(resolved, url):
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(120_000)
        # The page's own policy must stop these before they get this far.
        outside = []
        elsewhere = re.compile(r"^https?://(?!localhost|127\.0\.0\.1)")
        page.route(elsewhere, lambda route: (outside.append(route.request.url), route.abort()))
        page.goto(url)
        page.get_by_test_id("password").fill(resolved.address.password)
        page.get_by_test_id("connect").click()
        page.locator("pre.runnable", has_text="The people of one name").click()
        page.get_by_test_id("editor-Run").click()
        author = page.locator("g.node", has=page.locator("circle[fill='#C2410C']")).first
        assert "Wang" in author.text_content()
        page.wait_for_function("sessionStorage.getItem('neo4j.connections')")
        assert resolved.address.password not in page.evaluate("JSON.stringify(localStorage)")
        assert not outside


def test_the_command_says_how_to_log_in_and_keeps_the_password_out_of_logs(resolved, server, spawn):
    child = spawn("browse", "--no-open", **server)
    address, login = child.stdout.readline(), child.stdout.readline()
    assert "http://localhost:" in address and "Log in as neo4j" in login
    assert resolved.address.password not in address + login


def test_a_taken_port_is_named(byline):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, stderr = byline("browse", "--no-open", "--port", taken.getsockname()[1])
    assert code == 1 and "--port" in stderr
