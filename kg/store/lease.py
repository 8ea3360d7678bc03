"""One writer at a time, across processes and machines.

The writer keeps a transaction open that locks one node, so the server frees the lease the moment that the writer dies.
A restart of the server frees it too, under a writer that lives. So the writer also leaves a token on a second node, and
each of its transactions commits only if the token is still its own. A third node holds its pulse.
Readers touch none of them.
"""

from __future__ import annotations

import logging
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

import neo4j
from neo4j.exceptions import DriverError, Neo4jError

from kg.core import queries
from kg.core.errors import BylineError

if TYPE_CHECKING:
    from kg.store.connection import Graph, Row, Transaction

log = logging.getLogger(__name__)

BEAT_SECONDS = 10.0
# A writer that is silent for so long is suspended, or its machine has left the network without closing the connection.
SILENT_SECONDS = 120.0


class Busy(BylineError):
    """Another writer holds the lease."""

    def __init__(self, purpose: str) -> None:
        super().__init__(f"Another job is changing the graph ({purpose}). Try again when it has finished.", "busy")


class Lease:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._turn = threading.RLock()
        self._token: str | None = None
        self._purpose = ""

    @contextmanager
    def held(self, purpose: str, wait: float | None) -> Iterator[None]:
        deadline = None if wait is None else time.monotonic() + wait
        if not self._turn.acquire(timeout=-1 if wait is None else wait):
            raise Busy(self._purpose)
        with ExitStack() as stack:
            stack.callback(self._turn.release)
            if self._token is None:
                self._purpose = purpose
                self._queue(deadline)
                token = secrets.token_hex(8)
                stack.enter_context(self._locked(purpose, token))
                # This waits for a commit that a killed writer left under way, so the new one reads what that wrote.
                self._graph.write("lease/claim", token=token)
                self._token = token
                stack.callback(setattr, self, "_token", None)
            yield

    def check(self, tx: Transaction) -> None:
        """Let a transaction commit only if no other writer has come since the lease was taken."""
        if (token := self._token) and tx.run("lease/check") != [{"token": token}]:
            raise BylineError(
                f"Another job took over the graph while this one ({self._purpose}) was cut off from it. "
                "What was saved is whole; run this one again to finish.",
                "taken_over",
            )

    def _queue(self, deadline: float | None) -> None:
        """Wait outside the lock, where the wait can be explained and given up."""
        told = False
        while writer := self._writer():
            if min(writer["heldSeconds"], self._graph.read("lease/silence")[0]["seconds"]) > SILENT_SECONDS:
                self._graph.read("lease/evict", connection=writer["connection"])
            elif deadline is not None and time.monotonic() >= deadline:
                raise Busy(writer["purpose"])
            elif not told:
                told = True
                log.info(f"Waiting for another command that is changing the graph ({writer['purpose']})")
            time.sleep(0.1)

    def _writer(self) -> Row | None:
        writers = self._graph.read("lease/writers")
        ours = (each for each in writers if each["database"] == self._graph.read("lease/database")[0]["name"])
        return next(ours, None)

    @contextmanager
    def _locked(self, purpose: str, token: str) -> Iterator[None]:
        def lock() -> tuple[neo4j.Session, neo4j.Transaction]:
            session = self._graph.session()
            tx = session.begin_transaction({"bylineWriter": purpose}, timeout=0)
            tx.run(queries.load("lease/lock")).consume()
            return session, tx

        def beat() -> None:
            while not released.wait(BEAT_SECONDS):
                # `check` notices if a loss matters.
                with suppress(Neo4jError, DriverError), self._graph.session() as pulse:
                    tx.run(queries.load("lease/lock")).consume()
                    pulse.run(queries.load("lease/beat")).consume()

        session, tx = self._graph.retrying(lock)
        released = threading.Event()
        heart = threading.Thread(target=beat, daemon=True)
        heart.start()
        try:
            yield
        finally:
            released.set()
            heart.join()
            with suppress(Neo4jError, DriverError), session, tx:
                tx.run(queries.load("lease/release"), token=token).consume()
