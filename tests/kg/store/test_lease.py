import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from kg.core.errors import BylineError
from kg.store import lease
from kg.store.connection import connect
from kg.store.lease import Busy

HOLDER = """
from kg.store.connection import connect
with connect() as graph, graph.lease("import"):
    print("held", flush=True)
    input()
"""


@pytest.fixture
def other(graph):
    with connect() as second:
        yield second


def add_note(graph):
    graph.atomically(lambda tx: tx.inner.run("CREATE (:Note)").consume())


def test_the_holder_enters_again_and_writes_from_any_thread_while_others_read(graph, other, cypher):
    with graph.lease("run"), graph.lease("import"), ThreadPoolExecutor(1) as pool:
        add_note(graph)
        pool.submit(add_note, graph).result()
        assert other.read("graph/totals")
    assert len(cypher("MATCH (n:Note) RETURN n")) == 2


def test_another_connection_or_thread_is_refused_until_the_end(graph, other):
    def attempt(through):
        with through.lease("merge", wait=0):
            return True

    with pytest.raises(ZeroDivisionError), graph.lease("import"), ThreadPoolExecutor(1) as pool:
        for through in (graph, other):
            with pytest.raises(Busy, match="import"):
                pool.submit(attempt, through).result()
        raise ZeroDivisionError
    assert attempt(other)


def test_writers_take_turns(graph, cypher):
    cypher("CREATE (:Note {n: 0})")

    def count_up(_):
        with connect() as own:
            for _ in range(3):
                with own.lease("counting"):
                    cypher("MATCH (c:Note) SET c.n = $n + 1", **cypher("MATCH (c:Note) RETURN c.n AS n")[0])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count_up, range(4)))
    assert cypher("MATCH (c:Note) RETURN c.n AS n") == [{"n": 12}]


def test_a_killed_holder_frees_the_lease(graph):
    with subprocess.Popen([sys.executable, "-c", HOLDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline().strip() == b"held"
        with pytest.raises(Busy), graph.lease("merge", wait=0):
            pass
        holder.kill()
    with graph.lease("merge", wait=lease.SILENT_SECONDS / 4):
        add_note(graph)


def test_a_silent_holder_loses_the_lease_and_can_write_no_more(graph, other, cypher, monkeypatch):
    monkeypatch.setattr(lease, "HEARTBEAT_SECONDS", 3600)
    monkeypatch.setattr(lease, "SILENT_SECONDS", 0.2)
    with graph.lease("import"):
        unfinished = graph.session().begin_transaction()
        unfinished.run("MATCH (graph:Byline) SET graph.revision = 7").consume()
        with other.lease("merge", wait=60):
            assert cypher("MATCH (g:Byline) SET g.revision = g.revision + 1 RETURN g.revision AS n") == [{"n": 1}]
            add_note(other)
        with pytest.raises(BylineError, match="took over"):
            add_note(graph)
    assert len(cypher("MATCH (n:Note) RETURN n")) == 1


def test_a_live_holder_keeps_beating(graph, other, monkeypatch, until):
    monkeypatch.setattr(lease, "HEARTBEAT_SECONDS", 0.05)

    def silence():
        return other.read("lease/silence")[0]["seconds"]

    with graph.lease("import"):
        until(lambda: silence() > silence())
