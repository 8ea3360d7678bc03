"""What a client is told when something goes wrong. Only messages that were written for users get through."""

import logging

from graphql import GraphQLError
from neo4j.exceptions import DriverError, Neo4jError

from kg.core.errors import BylineError
from kg.store.failures import DatabaseFailure, TookTooLong, is_loss

log = logging.getLogger(__name__)

# What a client can do about an error of the library, by its code. Braces take the error's details.
_ADVICE = {
    "already_tied": "If that author is someone else, `untie` them first.",
    "contradiction": "Take that back with `undo(number: {number})`, or pass `overrule: true`.",
    "graph_changing": "If that lasts, the graph needs to be resolved.",
    "no_staff_list": "Load one with `setStaff`.",
    "not_a_mention": "The author's `mentions` have their ids.",
    "one_author": "To keep one author together, use `confirm`.",
    "same_author": "To take mentions out of an author, use `split`.",
    "unknown_author": "Find ids with the query `authors`.",
    "unknown_correction": "The query `history` lists them.",
    "unknown_staff": "The query `staff` lists the ids.",
    "unresolved": "Ask again after the next resolve.",
}
# Why a stopped server could not be started again. These messages hold paths.
_FOR_THE_OPERATOR = {"bad_setting", "disk_full", "download_failed", "no_workspace", "server_failed", "unusable_folder"}


class Refusal(Exception):
    """Ends a request, with no data."""

    def __init__(self, code: str, message: str, status: int = 200) -> None:
        super().__init__(message)
        self.code, self.status = code, status


def coded(code: str, message: str) -> GraphQLError:
    return GraphQLError(message, extensions={"code": code})


def is_bad_input(error: Exception) -> bool:
    """Whether the client can put it right by asking for something else."""
    return isinstance(error, BylineError) and _client_code(error) == "BAD_INPUT"


def refusal(error: Exception) -> Refusal:
    """What to say about any error. The text of one that is not the client's doing goes to the log alone."""
    if isinstance(error, Refusal):
        return error
    if not isinstance(error, BylineError):
        log.error("A request failed", exc_info=error)
    elif code := _client_code(error):
        return Refusal(code, f"{error} {_ADVICE.get(error.code, '').format_map(error.details)}".rstrip())
    else:
        log.warning(str(error))
        if (cause := _failure_behind(error)) and is_loss(cause):
            return Refusal("UNAVAILABLE", "The database does not answer. Try again in a moment.", 503)
    return Refusal("INTERNAL", "The server failed. Its log says why.", 500)


def _client_code(error: BylineError) -> str | None:
    """None if its message is for the operator alone."""
    if isinstance(error, TookTooLong):
        return "TIMEOUT"
    if error.code in ("busy", "graph_changing"):
        return "BUSY"
    if isinstance(error, DatabaseFailure) or error.code in _FOR_THE_OPERATOR or _failure_behind(error):
        return None
    return "BAD_INPUT"


def _failure_behind(error: BaseException | None) -> Exception | None:
    """The first failure of the database or the disk in a chain of errors. Their texts hold addresses and paths."""
    if error is None:
        return None
    if isinstance(error, Neo4jError | DriverError):
        return error
    return _failure_behind(error.__cause__ or error.__context__) or (error if isinstance(error, OSError) else None)
