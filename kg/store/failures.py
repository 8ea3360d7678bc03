"""What the driver's errors mean: which are worth another attempt, and what a user can do about the rest."""

from neo4j.exceptions import (
    AuthError,
    DriverError,
    IncompleteCommit,
    Neo4jError,
    ServiceUnavailable,
    SessionExpired,
)

from kg.core.errors import BylineError
from kg.server.workspace import Workspace

_AGAIN = "What was saved is whole; run the command again to finish."
# A write that fills the disk breaks the database until it is restarted, so writes stop a little before.
_ALMOST_FULL = 64 * 2**20


class DatabaseFailure(BylineError):
    """The message may name paths and the server's own errors: it is for the operator, not for a remote client."""


class TookTooLong(BylineError):
    """A query ran past its time limit."""


def is_loss(error: Exception) -> bool:
    """Whether the server or the connection to it is gone."""
    return isinstance(error, ServiceUnavailable | SessionExpired) or is_breakdown(error)


def is_breakdown(error: Exception) -> bool:
    """Whether the server lives but its database does not, as after a full disk. Only a restart brings it back."""
    return _code(error).endswith("DatabaseUnavailable") or "needs to be restarted" in str(error)


def check_room(workspace: Workspace | None) -> None:
    if workspace and _is_full(workspace):
        raise _disk_full(workspace.home)


def may_pass(error: Neo4jError | DriverError) -> bool:
    """Whether the work was surely not saved, and could succeed next time."""
    if isinstance(error, IncompleteCommit) or _code(error).endswith("CommitFailed") or "Memory" in _code(error):
        return False
    return error.is_retryable() or is_breakdown(error)


def explain(error: Neo4jError | DriverError, uri: str, workspace: Workspace | None) -> BylineError:
    code = _code(error)
    said = " ".join(str(getattr(error, "message", None) or error).split())[:400]
    if "TransactionTimedOut" in code:
        return TookTooLong("The query took too long. Ask for less at a time.", "timeout")
    if isinstance(error, AuthError) or "AuthenticationRateLimit" in code:
        if workspace:
            return DatabaseFailure(
                f"Neo4j refused the password in {workspace.password_file}. Delete that file to have a new one made.",
                "login_refused",
            )
        return DatabaseFailure(
            f"Neo4j at {uri} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD.", "login_refused"
        )
    if "DatabaseNotFound" in code and not workspace:
        return DatabaseFailure(f"Neo4j at {uri} has no such database. Check NEO4J_DATABASE.", "bad_setting")
    if "No space left" in said or (workspace and _is_full(workspace)):
        return _disk_full(workspace.home if workspace else uri)
    if "Memory" in code:
        where = workspace.home / "neo4j.conf" if workspace else "its settings"
        fix = f"Raise server.memory.heap.max_size in {where}, and restart it."
        return DatabaseFailure(
            f"Neo4j ran out of memory. {fix} {_AGAIN}", "out_of_memory" if workspace else "server_failed"
        )
    if is_loss(error):
        if workspace:
            logs = workspace.server / "logs"
            return DatabaseFailure(
                f"Neo4j stopped in the middle of the work; its logs are in {logs}. {_AGAIN}", "unavailable"
            )
        return DatabaseFailure(
            f"Neo4j does not answer at {uri}. Start it, or check NEO4J_URI, and try again.", "unavailable"
        )
    return DatabaseFailure(f"Neo4j failed: {said} ({code or type(error).__name__})", "server_failed")


def _disk_full(place: object) -> BylineError:
    return DatabaseFailure(f"The disk that holds {place} is full. Free some space. {_AGAIN}", "disk_full")


def _code(error: Exception) -> str:
    return (error.code or "") if isinstance(error, Neo4jError) else ""


def _is_full(workspace: Workspace) -> bool:
    return workspace.exists() and workspace.free_bytes() < _ALMOST_FULL
