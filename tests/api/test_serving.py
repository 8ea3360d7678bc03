"""`byline serve` as a process of its own."""

import json
import os
import socket
import subprocess
import sys
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx
import pytest
from gql import Client, gql
from gql.transport.httpx import HTTPXTransport
from playwright.sync_api import TimeoutError as PageTimeout
from playwright.sync_api import expect

from api import access
from kg.server import control

MUTATION = 'mutation { confirm(author: "ice-1#1") { correction { kind } } }'


class Service(NamedTuple):
    url: str
    said: str
    token: str
    link: str


@pytest.fixture(scope="module")
def service(resolved, server):
    patient = "from api import limits; limits.SECONDS = 600; from cli.main import main; main()"
    command = [sys.executable, "-c", patient, "serve", "--port", "0", "--allow-host", "https://Papers.example/"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=os.environ | server | {"BYLINE_TOKEN": ""}, **pipes) as child:
        try:
            address, link, hint = child.stdout.readline(), child.stdout.readline(), child.stderr.readline()
            file = Path(hint.partition("The token is in ")[2].strip().removesuffix("."))
            yield Service(address.split()[-1], address + link + hint, file.read_text().strip(), link.split()[-1])
        finally:
            child.kill()


def test_it_listens_on_loopback_and_keeps_its_token_to_a_file(service):
    assert service.url.startswith("http://127.0.0.1:") and service.token not in service.said
    headers = {"Authorization": f"Bearer {service.token}"}
    response = httpx.post(service.url, json={"query": MUTATION}, headers=headers, timeout=300)
    assert response.json() == {"data": {"confirm": {"correction": {"kind": "confirm"}}}}


def test_the_token_lasts_is_private_and_gives_way_to_the_environment(resolved, monkeypatch):
    monkeypatch.delenv("BYLINE_TOKEN", raising=False)
    token = access.token_for(resolved)
    assert access.token_for(resolved) == token and token.value not in repr(token)
    assert os.name == "nt" or token.file.stat().st_mode & 0o077 == 0
    monkeypatch.setenv("BYLINE_TOKEN", "mine")
    assert access.token_for(resolved).value == "mine"


def test_a_public_client_reads_the_schema_and_pages(service, client):
    query = gql("""query($after: String) { authors(name: "Wang", first: 1, after: $after) {
        edges { node { id } } pageInfo { hasNextPage endCursor } } }""")
    found, info = [], {"hasNextPage": True, "endCursor": None}
    with Client(transport=HTTPXTransport(service.url, timeout=300), fetch_schema_from_transport=True) as session:
        while info["hasNextPage"]:
            query.variable_values = {"after": info["endCursor"]}
            page = session.execute(query)["authors"]
            found, info = found + [edge["node"] for edge in page["edges"]], page["pageInfo"]
    assert len(found) > 2 and found == client.data('{ authors(name: "Wang") { nodes { id } } }')["authors"]["nodes"]


@pytest.fixture(scope="module", params=["whole", "without its port", "replaced"])
def proxy(request, service):
    """The port of a reverse proxy that has the service under /byline/, for each way to pass `Host` on."""
    upstream = urlsplit(service.url).netloc

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            host = self.headers["Host"]
            passed = {"whole": host, "without its port": host.partition(":")[0], "replaced": upstream}[request.param]
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            with closing(HTTPConnection(upstream)) as connection:
                path = self.path.removeprefix("/byline")
                connection.request(self.command, path, body, dict(self.headers) | {"Host": passed})
                response = connection.getresponse()
                self.send_response_only(response.status)
                for header in response.getheaders():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(response.read())

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture
def tabs(chromium):
    with closing(chromium.new_context()) as context:
        context.set_default_timeout(120_000)
        yield context


def run(page, expected):
    # GraphiQL takes in a new query after a pause, and a click before that names the old operation.
    result = page.locator(".result-window", has_text=expected)
    for _ in range(40):
        page.locator(".execute-button").click()
        with suppress(PageTimeout):
            return result.wait_for(timeout=2000)
    pytest.fail(page.locator(".result-window").inner_text())


def write(page, editor, text):
    page.locator(f"{editor} .CodeMirror").last.evaluate("(box, text) => box.CodeMirror.setValue(text)", text)


def test_graphiql_works_behind_a_proxy_with_nothing_from_outside(proxy, tabs):
    page, fetched, root = tabs.new_page(), [], f"http://papers.example:{proxy}/byline/"
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{root}graphql")
    page.get_by_label("Examples").select_option(label="Totals and history")
    run(page, '"papers": 77')
    assert f"{root}graphiql/graphiql.js" in fetched and all(url.startswith(root) for url in fetched)


def test_a_curator_signs_in_and_corrects_behind_a_proxy(proxy, service, tabs, undoing):
    page, fetched, root = tabs.new_page(), [], f"http://papers.example:{proxy}/byline/"
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{root}?{urlsplit(service.link).query}")
    page.get_by_role("link", name="Ingrid Halvorsen").click()
    page.get_by_role("button", name="Confirm…").click()
    page.get_by_role("button", name="Confirm", exact=True).click()
    page.locator("#notice", has_text="Confirmed").wait_for()
    assert all(url.startswith(root) for url in fetched) and {c["path"] for c in tabs.cookies()} == {"/byline"}


def test_a_proxy_passes_the_token_and_no_other_sites_request(proxy, service):
    def post(query, name, **headers):
        headers |= {"Host": f"{name}:{proxy}", "Origin": f"http://{name}:{proxy}"}
        url = f"http://127.0.0.1:{proxy}/byline/graphql"
        return httpx.post(url, json={"query": query}, headers=headers, timeout=300, trust_env=False)

    assert post(MUTATION, "papers.example").status_code == 401
    assert list(post(MUTATION, "papers.example", Authorization=f"Bearer {service.token}").json()) == ["data"]
    assert post("{ totals { papers } }", "other.example").status_code == 403


def test_graphiql_keeps_the_draft_and_the_history_but_no_token(service, tabs):
    page = tabs.new_page()
    page.goto(service.url)
    earlier = {"queries": [{"query": "{ totals { venues } }", "headers": '{"Authorization": "Bearer earlier"}'}]}
    page.evaluate("json => localStorage.setItem('graphiql:queries', json)", json.dumps(earlier))
    page.reload()
    write(page, ".query-editor", MUTATION)
    assert "Bearer" not in page.evaluate("JSON.stringify(localStorage)")
    page.get_by_text("Request Headers", exact=True).click()
    write(page, ".variable-editor", json.dumps({"Authorization": f"Bearer {service.token}"}))
    run(page, '"kind": "confirm"')
    write(page, ".query-editor", "{ myDraft }")
    page.wait_for_function("() => localStorage.getItem('graphiql:query') == '{ myDraft }'")
    page.close()

    page = tabs.new_page()
    page.goto(service.url)
    expect(page.locator(".query-editor")).to_contain_text("myDraft", timeout=60_000)
    stored = page.evaluate("JSON.stringify(localStorage)")
    assert "confirm" in stored and "venues" in stored and service.token not in stored


def test_it_outlives_a_restart_of_neo4j(service, resolved):
    if not resolved.workspace:
        pytest.skip("the server is not ours to stop")
    control.stop(resolved.workspace)
    answer = httpx.post(service.url, json={"query": "{ totals { papers } }"}, timeout=300).json()
    assert answer == {"data": {"totals": {"papers": 77}}}
    assert httpx.get(service.url.replace("graphql", "health"), timeout=300).json() == {"status": "ok"}


def test_a_taken_port_and_a_missing_workspace_are_explained(command, monkeypatch, tmp_path):
    monkeypatch.setenv("BYLINE_HOME", str(tmp_path / "none"))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, said = command("serve", "--port", taken.getsockname()[1])
    assert code == 1 and "is in use" in said and "--port" in said
    code, _, said = command("serve", "--port", 0)
    assert code == 1 and "no workspace" in said and not (tmp_path / "none").exists()
