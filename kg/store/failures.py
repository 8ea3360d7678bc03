"""What the driver's errors mean: which are worth another attempt, and what a user can do about the rest."""

import shutil

from neo4j.exceptions import (
    AuthError,
    DriverError,
    IncompleteCommit,
    Neo4jError,
    ServiceUnavailable,
    SessionExpired,
)

from kg.errors import BylineError
from kg.workspace import Workspace

_AGAIN = "What was saved is whole; run the command again to finish."
_ALMOST_FULL = 16 * 2**20


class TookTooLong(BylineError):
    """A query ran past its time limit."""


def is_loss(error: Exception) -> bool:
    """Whether the server or the connection to it is gone."""
    return isinstance(error, ServiceUnavailable | SessionExpired) or _code(error).endswith("DatabaseUnavailable")


def may_pass(error: Neo4jError | DriverError) -> bool:
    """Whether the work was surely not saved, and could succeed next time."""
    return error.is_retryable() and not isinstance(error, IncompleteCommit) and "Memory" not in _code(error)


def explain(error: Neo4jError | DriverError, uri: str, workspace: Workspace | None) -> BylineError:
    code = _code(error)
    said = " ".join(str(getattr(error, "message", None) or error).split())[:400]
    if "TransactionTimedOut" in code:
        return TookTooLong("The query took too long. Ask for less at a time.")
    if isinstance(error, AuthError) or "AuthenticationRateLimit" in code:
        if workspace:
            return BylineError(
                f"Neo4j refused the password in {workspace.password_file}. Delete that file to have a new one made."
            )
        return BylineError(f"Neo4j at {uri} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD.")
    if "DatabaseNotFound" in code and not workspace:
        return BylineError(f"Neo4j at {uri} has no such database. Check NEO4J_DATABASE.")
    if "No space left" in said or (workspace and _is_full(workspace)):
        return BylineError(f"The disk that holds {workspace.home if workspace else uri} is full. Free some. {_AGAIN}")
    if "Memory" in code:
        where = f"in {workspace.home / 'neo4j.conf'}, then `byline db stop`" if workspace else "on the server"
        return BylineError(f"Neo4j ran out of memory. Raise server.memory.heap.max_size {where}. {_AGAIN}")
    if is_loss(error):
        if workspace:
            return BylineError(f"Neo4j stopped in the middle of the work. {_AGAIN}")
        return BylineError(f"Neo4j does not answer at {uri}. Start it, or check NEO4J_URI, and run the command again.")
    return BylineError(f"Neo4j failed: {said} ({code or type(error).__name__})")


def _code(error: Exception) -> str:
    return (error.code or "") if isinstance(error, Neo4jError) else ""


def _is_full(workspace: Workspace) -> bool:
    return workspace.exists() and shutil.disk_usage(workspace.server).free < _ALMOST_FULL
