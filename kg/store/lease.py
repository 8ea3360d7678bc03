"""One writer at a time, across processes and machines.

The writer keeps a transaction open that locks one node, so the server frees the lease the moment that the writer dies.
A restart of the server frees it too, under a writer that lives. So the writer also leaves a fencing token on a second
node, and each of its transactions commits only if the token is still its own. A third node holds its heartbeat.
Readers touch none of them.
"""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import neo4j
from neo4j.exceptions import DriverError, Neo4jError

from kg.core import queries
from kg.core.errors import BylineError

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 10.0
POLL_SECONDS = 0.1
# A writer that is silent for so long is suspended, or its machine has left the network without closing the connection.
SILENT_SECONDS = 120.0


class Busy(BylineError):
    """Another writer holds the lease."""

    def __init__(self, purpose: str) -> None:
        super().__init__(f"Another job is changing the graph ({purpose}). Try again when it has finished.", "busy")


class Lease:
    def __init__(self, session: Callable[[], neo4j.Session], retrying: Callable[[Callable[[], Any]], Any]) -> None:
        """`session` opens one, and `retrying` calls a function until it gets past lost connections."""
        self._session, self._retrying = session, retrying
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
                self._run("claim", token=token)
                self._token = token
                stack.callback(setattr, self, "_token", None)
            yield

    def check(self, tx: neo4j.Transaction) -> None:
        """Let a transaction commit only if no other writer has come since the lease was taken."""
        if (token := self._token) and tx.run(queries.load("lease/check")).data() != [{"token": token}]:
            raise BylineError(
                f"Another job took over the graph while this one ({self._purpose}) was cut off from it. "
                "What was saved is whole; run this one again to finish.",
                "taken_over",
            )

    def _queue(self, deadline: float | None) -> None:
        """Wait outside the lock, where the wait can be explained and given up."""
        told = False
        while writer := self._writer():
            if min(writer["heldSeconds"], self._run("silence")[0]["seconds"]) > SILENT_SECONDS:
                self._run("evict", connection=writer["connection"])
            elif deadline is not None and time.monotonic() >= deadline:
                raise Busy(writer["purpose"])
            elif not told:
                told = True
                log.info(f"Waiting for another command that is changing the graph ({writer['purpose']})")
            time.sleep(POLL_SECONDS)

    def _run(self, query: str, **params: str) -> list[dict[str, Any]]:
        def attempt() -> list[dict[str, Any]]:
            with self._session() as session:
                return session.run(queries.load(f"lease/{query}"), params).data()

        return self._retrying(attempt)

    def _writer(self) -> dict[str, Any] | None:
        writers = self._run("writers")
        ours = (each for each in writers if each["database"] == self._run("database")[0]["name"])
        return next(ours, None)

    @contextmanager
    def _locked(self, purpose: str, token: str) -> Iterator[None]:
        def lock() -> tuple[neo4j.Session, neo4j.Transaction]:
            session = self._session()
            tx = session.begin_transaction({"bylineWriter": purpose}, timeout=0)
            tx.run(queries.load("lease/lock")).consume()
            return session, tx

        def beat() -> None:
            while not released.wait(HEARTBEAT_SECONDS):
                # `check` notices if a loss matters.
                with suppress(Neo4jError, DriverError), self._session() as own:
                    tx.run(queries.load("lease/lock")).consume()
                    own.run(queries.load("lease/heartbeat")).consume()

        session, tx = self._retrying(lock)
        released = threading.Event()
        heartbeat = threading.Thread(target=beat, daemon=True)
        heartbeat.start()
        try:
            yield
        finally:
            released.set()
            heartbeat.join()
            with suppress(Neo4jError, DriverError), session, tx:
                tx.run(queries.load("lease/release"), token=token).consume()
