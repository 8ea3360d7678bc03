"""One real Neo4j for each worker of the run: the local server, or a container with `--container`."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pytest

from kg.core import queries
from kg.server import control
from kg.server.workspace import locate
from kg.store import schema
from kg.store.connection import connect

ROOT = Path(__file__).parent.parent
IMAGE = "neo4j:2026.10.2-community"
TARGETING = ("BYLINE_HOME", "NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE")


class Outcome(NamedTuple):
    code: int
    stdout: str
    stderr: str


def pytest_addoption(parser):
    parser.addoption("--container", action="store_true", help="run Neo4j in Docker, through testcontainers")


def pytest_configure(config):
    # Tests empty their database, so they must never find the developer's own.
    for variable in TARGETING:
        os.environ.pop(variable, None)
    # A run that is killed leaves its servers behind, but not for long.
    os.environ["BYLINE_IDLE_MINUTES"] = "3"
    # Servers this short-lived spend more on optimising their code than it ever saves.
    os.environ.setdefault("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")


@pytest.fixture(scope="session")
def server(request, tmp_path_factory):
    """The environment variables that lead to the run's server."""
    if request.config.getoption("--container"):
        from testcontainers.community.neo4j import Neo4jContainer

        with Neo4jContainer(IMAGE) as container:
            yield {
                "NEO4J_URI": container.get_connection_url(),
                "NEO4J_USERNAME": container.username,
                "NEO4J_PASSWORD": container.password,
            }
    else:
        workspace = locate(tmp_path_factory.mktemp("workspace"))
        yield {"BYLINE_HOME": str(workspace.home)}
        control.stop(workspace)


@pytest.fixture(scope="session")
def session_graph(server):
    """The run's graph as the last test left it. With `empty`, fixtures of wider scope can fill it once."""
    with pytest.MonkeyPatch.context() as patch:
        for variable, value in server.items():
            patch.setenv(variable, value)
        with connect() as graph:
            patch.undo()
            yield graph


@pytest.fixture(scope="session")
def cypher(session_graph):
    """Runs any Cypher text and returns its rows as dicts."""

    def run(text, /, **params):
        def attempt():
            with session_graph.session() as session:
                return session.run(text, params).data()

        return session_graph.retrying(attempt)

    return run


@pytest.fixture(scope="session")
def empty(session_graph, cypher):
    """Makes the run's graph a new one, and returns it."""

    def run():
        cypher("MATCH (n) DETACH DELETE n")
        session_graph.write("graph/create", format=schema.FORMAT, schema=queries.names("schema"))
        return session_graph

    return run


@pytest.fixture
def graph(empty, server, monkeypatch):
    """An empty graph. The environment leads `connect()` and child processes to it."""
    for variable, value in server.items():
        monkeypatch.setenv(variable, value)
    return empty()


@pytest.fixture
def command(capsys, monkeypatch):
    """Runs `byline` in this process, on whatever the environment names."""
    from cli.main import main

    def run(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["byline", *map(str, arguments)])
        code = 0
        try:
            main()
        except SystemExit as stop:
            code = stop.code or 0
        return Outcome(code, *capsys.readouterr())

    return run


@pytest.fixture
def byline(graph, command):
    """Runs `byline` in this process, on the `graph` fixture: `code, stdout, stderr = byline("show", id)`."""
    return command


@pytest.fixture
def spawn():
    """Starts `byline` as a process of its own, with extra environment variables. None outlives the test."""
    children = []

    def start(*arguments, **variables):
        command = [sys.executable, "-c", "from cli.main import main; main()", *map(str, arguments)]
        environment = os.environ | {name: str(value) for name, value in variables.items()}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        children.append(subprocess.Popen(command, env=environment, **pipes))
        return children[-1]

    yield start
    for child in children:
        with child:
            child.kill()


@pytest.fixture(scope="session")
def until():
    """Waits for a condition, and fails the test if it never comes."""

    def wait(condition):
        deadline = time.monotonic() + 300
        while not condition():
            assert time.monotonic() < deadline, "the condition never came true"
            time.sleep(0.02)

    return wait


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("the labelled corpora are not in ../shared/data")
    return folder
