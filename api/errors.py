"""What a client is told when something goes wrong. Only messages that were written for users get through."""

import logging

from graphql import GraphQLError
from neo4j.exceptions import DriverError, Neo4jError

from kg.core.errors import BylineError
from kg.lookup.reading import Changed
from kg.store.failures import DatabaseFailure, TookTooLong, is_loss
from kg.store.lease import Busy

log = logging.getLogger(__name__)


class Refusal(Exception):
    """Ends a request, with no data."""

    def __init__(self, code: str, message: str, status: int = 200) -> None:
        super().__init__(message)
        self.code, self.status = code, status


def coded(code: str, message: str) -> GraphQLError:
    return GraphQLError(message, extensions={"code": code})


def is_bad_input(error: Exception) -> bool:
    """Whether the client can put it right by asking for something else."""
    return (
        isinstance(error, BylineError)
        and not isinstance(error, TookTooLong | Busy | Changed | DatabaseFailure)
        and not _failure_behind(error)
    )


def refusal(error: Exception) -> Refusal:
    """What to say about any error. The text of one that is not the client's doing goes to the log alone."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, TookTooLong):
        return Refusal("TIMEOUT", str(error))
    if isinstance(error, Busy | Changed):
        return Refusal("BUSY", str(error))
    if is_bad_input(error):
        return Refusal("BAD_INPUT", str(error))
    if not isinstance(error, BylineError):
        log.error("A request failed", exc_info=error)
    else:
        log.warning(str(error))
        if (cause := _failure_behind(error)) and is_loss(cause):
            return Refusal("UNAVAILABLE", "The database does not answer. Try again in a moment.", 503)
    return Refusal("INTERNAL", "The server failed. Its log says why.", 500)


def _failure_behind(error: BaseException | None) -> Exception | None:
    """The first failure of the database or the disk in a chain of errors. Their texts hold addresses and paths."""
    if error is None:
        return None
    if isinstance(error, Neo4jError | DriverError):
        return error
    return _failure_behind(error.__cause__ or error.__context__) or (error if isinstance(error, OSError) else None)
