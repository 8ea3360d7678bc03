import socket
import time
from contextlib import suppress

import psutil
import pytest
from distributed import Client, LocalCluster, WorkerPlugin

from kg.jobs import dask_workers
from kg.models.scorer import auto
from kg.server import state
from kg.sources import demo

ASSIGNMENT = "MATCH (m:Mention)-[i:IS]->(a) RETURN m.id, a.id, i.confidence ORDER BY m.id"


class DiesOnce(WorkerPlugin):
    """The first worker that has decided a batch is killed before it can hand that over."""

    def __init__(self, mark):
        self.mark = mark

    def transition(self, key, start, finish, **_):
        if "_perform" in str(key) and (start, finish) == ("executing", "memory") and not self.mark.exists():
            self.mark.touch()
            psutil.Process().kill()


@pytest.fixture(scope="module")
def client(server):
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    password = {"NEO4J_PASSWORD": server.get("NEO4J_PASSWORD", "")}
    with LocalCluster(n_workers=2, threads_per_worker=1, env=password, **options) as local, Client(local) as client:
        yield client


@pytest.fixture
def alone(byline, cypher, monkeypatch):
    """Resolves the demo in this process, then forgets the authors and gives them."""
    monkeypatch.setattr(auto, "BATCH", 40)

    def run(*options):
        assert byline("run", demo.PAPERS, *options).code == 0
        found = cypher(ASSIGNMENT)
        cypher("MATCH (a:Author) DETACH DELETE a")
        assert len(found) > 200
        return found

    return run


@pytest.mark.parametrize("method", ["auto", "adversarial", "topic"])
def test_a_cluster_gives_the_same_authors(byline, cypher, client, alone, method):
    expected = alone("--method", method)
    before = sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
    assert byline("resolve", "--full", "--method", method, "--scheduler", client.scheduler.address).code == 0
    assert cypher(ASSIGNMENT) == expected
    assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > before + 1


def test_workers_are_never_sent_the_password(byline, graph, client, alone, monkeypatch):
    alone()
    if not graph.workspace:
        pytest.skip("these workers have the container's password")
    monkeypatch.setenv("NEO4J_URI", graph.address.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", graph.address.password)
    code, _, stderr = byline("resolve", "--full", "--scheduler", client.scheduler.address)
    assert code == 1 and "NEO4J_PASSWORD in their environment" in " ".join(stderr.split())


def test_a_worker_may_die(byline, cypher, client, alone, tmp_path):
    expected = alone()
    client.register_plugin(DiesOnce(tmp_path / "died"))
    assert byline("resolve", "--full", "--scheduler", client.scheduler.address).code == 0
    assert (tmp_path / "died").exists()
    assert cypher(ASSIGNMENT) == expected


def test_an_absent_scheduler_is_named(byline, monkeypatch):
    monkeypatch.setattr(dask_workers, "_PATIENCE", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{deaf.getsockname()[1]}", "pigeon://loft"):
            code, _, stderr = byline("run", demo.PAPERS, "--scheduler", address)
            assert code == 1 and f"No Dask scheduler answers at {address}" in stderr


def test_a_plain_run_listens_on_loopback_only(graph, spawn):
    child = spawn("run", demo.PAPERS)
    processes = [psutil.Process(child.pid)]
    if graph.workspace:
        processes.append(psutil.Process(state.running(graph.workspace).pid))
    hosts = set()
    while child.poll() is None:
        with suppress(psutil.Error):
            sockets = (found for process in processes for found in process.net_connections())
            hosts |= {found.laddr.ip.removeprefix("::ffff:") for found in sockets}
        time.sleep(0.05)
    assert child.returncode == 0 and hosts == {"127.0.0.1"}
