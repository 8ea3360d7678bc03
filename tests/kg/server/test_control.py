"""The life of a local server. Starts are slow, so the tests share a workspace and leave it fit for the next."""

import json
import shutil
import socket
import subprocess
import sys

import psutil
import pytest

from kg.core.errors import BylineError
from kg.server import classes, control, jars, java, state
from kg.server.workspace import locate
from kg.store.connection import connect


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    made = locate(tmp_path_factory.mktemp("control") / "Büro & data")
    yield made
    control.stop(made)


def identity(workspace):
    with connect(home=workspace.home) as graph:
        return graph.read("graph/identify")[0]["id"]


def test_commands_that_start_at_once_share_one_server_and_one_graph(workspace, spawn):
    children = [spawn("db", "start", "--json", BYLINE_HOME=workspace.home) for _ in range(2)]
    first, second = (json.loads(child.communicate()[0]) for child in children)
    assert first == second
    assert first["pid"] == state.running(workspace).pid
    with connect(home=workspace.home) as graph:
        assert len(graph.read("graph/identify")) == 1


def test_the_server_is_private(workspace):
    server = control.start(workspace)
    process = server.process()
    listening = [each.laddr for each in process.net_connections() if each.status == psutil.CONN_LISTEN]
    assert [(ip.removeprefix("::ffff:"), port) for ip, port in listening] == [("127.0.0.1", server.bolt)]
    assert not process.net_connections("udp")
    with connect(home=workspace.home) as graph, graph.session() as session:
        reporting = session.run(
            "SHOW SETTINGS YIELD name, value WHERE name =~ '.*(fleet|telemetry|usage_report).*' AND value = 'true'"
        )
        assert reporting.values() == []
    password = workspace.password()
    assert password not in " ".join([*process.cmdline(), *process.environ().values()])
    files = (path for path in workspace.home.rglob("*") if path.is_file() and path.suffix != ".lock")
    assert [path for path in files if password.encode() in path.read_bytes()] == [workspace.password_file]
    if sys.platform != "win32":
        assert workspace.password_file.stat().st_mode & 0o077 == workspace.server.stat().st_mode & 0o077 == 0


def test_an_open_graph_outlives_a_crash_and_the_loss_of_its_port(workspace, until, monkeypatch):
    with connect(home=workspace.home) as graph:
        before, server = graph.read("graph/identify"), state.running(workspace)
        server.process().kill()
        until(lambda: not psutil.pid_exists(server.pid))
        # The port is taken between the moment when it is chosen and the moment when the server binds it.
        chosen, free_port = [server.bolt], control._free_port
        monkeypatch.setattr(control, "_free_port", lambda wish: chosen.pop() if chosen else free_port(wish))
        with socket.create_server(("127.0.0.1", server.bolt)):
            control.start(workspace)
        assert graph.read("graph/identify") == before
        assert state.running(workspace).bolt != server.bolt


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not move open files")
def test_a_copy_gets_its_own_server_and_a_moved_workspace_works(workspace, tmp_path, until):
    before, original = identity(workspace), state.running(workspace)
    copy, moved = locate(tmp_path / "copy"), locate(tmp_path / "moved")
    shutil.copytree(workspace.home, copy.home)
    assert not control.stop(copy)
    first = control.start(copy)
    assert first.pid != original.pid
    copy.home.rename(moved.home)
    assert identity(moved) == before
    assert not first.process() and not copy.home.exists()

    last = state.running(moved)
    shutil.rmtree(moved.home, ignore_errors=True)
    until(lambda: not last.process())
    assert state.running(workspace) == original


def test_a_lost_password_is_replaced(workspace):
    before = identity(workspace)
    workspace.password_file.write_text("not the password")
    with pytest.raises(BylineError, match="Delete that file"):
        identity(workspace)
    workspace.password_file.unlink()
    assert identity(workspace) == before


def test_an_idle_server_stops_but_not_under_a_command(workspace, until):
    with connect(home=workspace.home):
        server = state.running(workspace)
        watchdog = subprocess.Popen(
            [sys.executable, "-m", "kg.server.watchdog", workspace.home, str(server.pid), "0.1"]
        )
        with pytest.raises(subprocess.TimeoutExpired):
            watchdog.wait(3)
        assert state.running(workspace) == server
    assert watchdog.wait(120) == 0
    assert not state.running(workspace)


@pytest.mark.parametrize("setting", ["no.such.setting=1", "server.memory.heap.max_size=plenty"])
def test_a_server_that_cannot_start_says_why(tmp_path, setting):
    (tmp_path / "neo4j.conf").write_text(setting)
    with pytest.raises(BylineError, match=r"no\.such\.setting|plenty"):
        control.start(locate(tmp_path))


def test_an_idle_time_that_is_no_number_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("BYLINE_IDLE_MINUTES", "never")
    with pytest.raises(BylineError, match="BYLINE_IDLE_MINUTES"):
        control.start(locate(tmp_path))


def test_the_class_archive_is_built_though_the_workspace_is_gone_and_then_used(tmp_path, monkeypatch, until):
    jars.ensure(jars.locked())
    command = java.command()
    monkeypatch.setattr(classes, "archive", lambda: tmp_path / "classes.jsa")
    workspace = locate(tmp_path / "workspace")
    workspace.make_folders()
    subprocess.run([*command, classes.flag(workspace), "-version"], cwd=workspace.server, check=True)
    classes.build_later(workspace, command)
    shutil.rmtree(workspace.home)
    until(classes.archive().exists)
    assert "sharing" in subprocess.check_output([*command, classes.flag(workspace), "--version"], text=True)
