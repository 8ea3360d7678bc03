import re
import shutil
import socket
import threading
from http.client import HTTPConnection
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import sync_playwright

from kg.curation import review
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
    server, address = browser.serve(resolved.address, lambda: ready_queries(resolved))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server:
        yield address
        server.shutdown()


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [("/guide", "localhost", 200), ("/guide", "elsewhere.example", 404), ("/../LICENSE", "localhost", 404)],
)
def test_only_browser_s_pages_are_served_and_only_under_local_names(url, path, host, status):
    connection = HTTPConnection("127.0.0.1", urlsplit(url).port)
    connection.request("GET", path, headers={"Host": host})
    assert connection.getresponse().status == status
    connection.close()


@pytest.fixture
def page():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(120_000)
        # The page's own policy must stop these before they get this far.
        outside = []
        elsewhere = re.compile(r"^https?://(?!localhost|127\.0\.0\.1)")
        page.route(elsewhere, lambda route: (outside.append(route.request.url), route.abort()))
        yield page
    assert not outside


def log_in(page, url, graph):
    page.goto(url)
    page.get_by_test_id("password").fill(graph.address.password)
    page.get_by_test_id("connect").click()


def run(page, title):
    page.locator("pre.runnable", has_text=title).click()
    page.get_by_test_id("editor-Run").click()


def test_a_user_logs_in_and_runs_queries_from_the_guide(resolved, url, page):
    log_in(page, url, resolved)
    run(page, "The people of one name")
    author = page.locator("g.node", has=page.locator("circle[fill='#C2410C']")).first
    assert "Wang" in author.text_content()

    page.get_by_label("Whom to look at").fill('"muller", j\\')
    run(page, "All co-authors")
    page.get_by_role("row").filter(has_text="Ingrid Halvorsen").filter(has_text="Jörg Müller (A").wait_for()

    run(page, "The doubtful cases")
    [question] = review.questions(resolved, 1)
    page.get_by_role("row").filter(has_text=question.first.label).filter(has_text=question.second.label).wait_for()

    run(page, "How the kinds of node are linked")
    nodes = page.get_by_test_id("frame").filter(has_text="db.schema.visualization").first.locator("g.node")
    nodes.filter(has_text="Paper").wait_for()
    assert {"Paper", "Name", "Record", "Author"} < {text.strip() for text in nodes.all_text_contents()}

    page.get_by_test_id("navigationGuides").click()
    guides = page.get_by_test_id("guidesDrawer")
    assert guides.locator("li").all_inner_texts() == ["Byline"]
    page.wait_for_function("sessionStorage.getItem('neo4j.connections')")
    assert resolved.address.password not in page.evaluate("JSON.stringify(localStorage)")


def test_no_tutorial_is_left_to_play(url):
    root = url.partition("?")[0]
    [name] = re.findall(r"app-\w+\.js", httpx.get(root, trust_env=False).text)
    script = httpx.get(root + name, trust_env=False).text
    assert re.findall(r'[Gg]uides[^"]*",chapters:\{(\w+):[^,]*\}', script) == ["unfound", "unfound"]
    assert "(n) DETACH DELETE" not in script and ":play movie-graph" not in script


def test_it_opens_the_server_that_the_environment_names(resolved, spawn, page, tmp_path):
    address = resolved.address
    login = {"NEO4J_USERNAME": address.username, "NEO4J_PASSWORD": address.password}
    uri = f"neo4j://localhost:{urlsplit(address.uri).port}"
    child = spawn("browse", "--no-open", NEO4J_URI=uri, BYLINE_HOME=tmp_path / "unused", **login)
    url, hint = child.stdout.readline().split()[-1], child.stdout.readline()
    assert "NEO4J_PASSWORD" in hint and address.password not in url + hint
    log_in(page, url, resolved)
    run(page, "All who have the name")
    page.get_by_role("row").filter(has_text="Lakeshore Institute of Technology").wait_for()
    assert not (tmp_path / "unused").exists()


def test_the_command_says_how_to_log_in_and_keeps_the_password_out_of_logs(resolved, server, spawn):
    child = spawn("browse", "--no-open", **server)
    address, login = child.stdout.readline(), child.stdout.readline()
    assert "http://localhost:" in address and "Log in as neo4j" in login
    assert resolved.address.password not in address + login


def test_a_taken_port_is_named(byline):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, stderr = byline("browse", "--no-open", "--port", taken.getsockname()[1])
    assert code == 1 and "--port" in stderr
