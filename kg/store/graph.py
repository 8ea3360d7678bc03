"""An open graph. This module owns transactions and their retries."""

import logging
import os
import random
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import neo4j
from neo4j.exceptions import DriverError, Neo4jError

from kg.core import queries
from kg.core.errors import BylineError
from kg.server import state
from kg.server.address import Address
from kg.server.workspace import Workspace, user_cache
from kg.store import failures
from kg.store.lease import Lease

Row = dict[str, Any]

# In a graph's cache, the resolver's last fit. The name changes whenever a fit comes to mean something else.
FIT = "fit-3"

_ATTEMPTS = 8
logging.getLogger("neo4j").addHandler(logging.NullHandler())  # its failures reach users as BylineError


@dataclass(frozen=True)
class Transaction:
    inner: neo4j.Transaction

    def run(self, query: str, /, **params: Any) -> list[Row]:
        return _rows(self.inner.run(queries.load(query), params))


class Graph:
    """One Byline graph. Threads may share it, and it outlives restarts of its server."""

    def __init__(self, address: Address, workspace: Workspace | None = None, timeout: float | None = None) -> None:
        self.address = address
        self.workspace = workspace  # None for the user's own server
        self.driver = _driver(address)
        self._timeout = timeout
        self._lease = Lease(self.session, self.retrying)
        self._reviving = threading.Lock()
        self._restarts = 0

    def read(self, query: str, /, **params: Any) -> list[Row]:
        def attempt() -> list[Row]:
            with self.session(neo4j.READ_ACCESS) as session:
                return _rows(session.run(neo4j.Query(queries.load(query), timeout=self._timeout), params))

        return self.retrying(attempt)

    def stream(self, query: str, /, **params: Any) -> Iterator[tuple[Any, ...]]:
        """Rows as they arrive, for results too large to hold. A failure after the first row is not retried."""

        def attempt() -> tuple[neo4j.Session, neo4j.Result]:
            session = self.session(neo4j.READ_ACCESS, fetch_size=5000)
            return session, session.run(queries.load(query), params)

        session, result = self.retrying(attempt)
        with self._explained(), session:
            yield from result

    def write(self, query: str, /, **params: Any) -> list[Row]:
        return self.atomically(lambda tx: tx.run(query, **params))

    def atomically[T](self, work: Callable[[Transaction], T]) -> T:
        """Run `work` in one transaction. After a deadlock or a restart it runs again, so it must keep no state."""

        def attempt() -> T:
            failures.check_room(self.workspace)
            with self.session() as session, session.begin_transaction() as inner:
                outcome = work(Transaction(inner))
                self._lease.check(inner)
                return outcome

        return self.retrying(attempt)

    def lease(self, purpose: str, wait: float | None = None) -> AbstractContextManager[None]:
        """Be the one writer. Waits for another, or for `wait` seconds at most. The holding thread may enter again."""
        failures.check_room(self.workspace)  # taking the lease is a write
        return self._lease.held(purpose, wait)

    @property
    def cache(self) -> Path:
        """A folder for this graph's fitted arrays. Deleting it loses nothing, and each format has its own."""
        root = self.workspace.cache if self.workspace else user_cache() / "graphs"
        folder = root / "{id}-{format}".format_map(self.read("graph/identify")[0])
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder

    def session(self, access: str = neo4j.WRITE_ACCESS, fetch_size: int = -1) -> neo4j.Session:
        # Only a cluster needs bookmarks for a reader to see what was just written.
        routed = self.address.uri.startswith("neo4j")
        return self.driver.session(
            database=self.address.database,
            default_access_mode=access,
            fetch_size=fetch_size,
            bookmark_manager=self.driver.execute_query_bookmark_manager if routed else None,
        )

    def retrying[T](self, attempt: Callable[[], T]) -> T:
        """Call `attempt` until it gets past deadlocks and lost connections. What remains is a BylineError."""
        losses, restarts = 0, self._restarts
        with self._explained():
            for number in range(_ATTEMPTS - 1):
                try:
                    return attempt()
                except (Neo4jError, DriverError) as error:
                    losses += failures.is_loss(error)
                    if losses > 2 or not failures.may_pass(error):
                        raise
                    time.sleep(random.uniform(0.02, 0.04) * 2**number)
                    if failures.is_loss(error):
                        self._revive(restarts if losses == 2 and failures.is_breakdown(error) else None)
            return attempt()

    def close(self) -> None:
        self.driver.close()

    def _revive(self, broken: int | None) -> None:
        """Find the local server, or start it. `broken` asks for a restart, unless there was one since that count."""
        if self.workspace:
            with self._reviving:
                self.workspace.require()
                if broken == self._restarts:
                    from kg.server.control import stop

                    stop(self.workspace)
                    self._restarts += 1
                address = local_address(self.workspace)
                if address != self.address:
                    old, self.driver, self.address = self.driver, _driver(address), address
                    old.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (Neo4jError, DriverError) as error:
            raise failures.explain(error, self.address.uri, self.workspace) from error


def local_address(workspace: Workspace) -> Address:
    """Where the workspace's server listens. It is started if need be."""
    with workspace.accessed():
        server = state.running(workspace)
        if server and server.ready and workspace.password_file.exists():
            os.utime(workspace.state_file)
        else:
            from kg.server.control import start

            server = start(workspace)
        return Address(server.uri, "neo4j", workspace.password())


def _driver(address: Address) -> neo4j.Driver:
    try:
        return neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.username, address.password),
            connection_timeout=5,
            user_agent=f"Byline/{secrets.token_hex(8)}",  # lets the next writer find this one, should it fall silent
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
    except (DriverError, ValueError) as error:
        raise BylineError(
            "NEO4J_URI is not an address like bolt://HOST:7687 or neo4j+s://HOST. "
            "The user and the password go in NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from error


def _rows(result: neo4j.Result) -> list[Row]:
    keys = result.keys()
    return [dict(zip(keys, record, strict=True)) for record in result]
