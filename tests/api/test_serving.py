"""`byline serve` as a process of its own."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import httpx
import pytest
from gql import Client, gql
from gql.transport.httpx import HTTPXTransport

from api import access
from kg.server import control

MUTATION = 'mutation { confirm(author: "ice-1#1") { correction { kind } } }'


class Service(NamedTuple):
    url: str
    said: str
    token: str


@pytest.fixture(scope="module")
def service(resolved, server):
    patient = "from api import limits; limits.SECONDS = 600; from cli.main import main; main()"
    command = [sys.executable, "-c", patient, "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=os.environ | server | {"BYLINE_TOKEN": ""}, **pipes) as child:
        try:
            address, hint = child.stdout.readline(), child.stderr.readline()
            file = Path(hint.partition("The token is in ")[2].strip().removesuffix("."))
            yield Service(address.split()[-1], address + hint, file.read_text().strip())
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


def test_graphiql_works_with_nothing_from_outside(service, tmp_path):
    sync_api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with sync_api.sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(120_000)
        fetched = []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(service.url)
        page.get_by_label("Examples").select_option(label="Totals and history")
        page.locator(".query-editor", has_text="query Totals").wait_for()
        # GraphiQL takes in a new query after a pause, and a click before that names the old operation.
        result = page.locator(".result-window", has_text='"papers": 77')
        for _ in range(20):
            page.locator(".execute-button").click()
            with suppress(sync_api.TimeoutError):
                result.wait_for(timeout=5000)
                break
        assert result.is_visible(), page.locator(".result-window").inner_text()
        page.screenshot(path=tmp_path / "graphiql.png")
    assert all(url.startswith(service.url.removesuffix("graphql")) for url in fetched)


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
