"""Running an operation with Strawberry: within the limits, on consistent reads, and with a code on each error."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import strawberry
from graphql import Executor, GraphQLError, GraphQLResolveInfo
from strawberry.extensions import SchemaExtension

from api import limits
from api.errors import is_bad_input, refusal
from api.validation import Invalid, Operation
from kg.lookup.reading import Reader, consistently
from kg.store.graph import Graph

Answer = dict[str, Any]


@dataclass
class Context:
    """One attempt at a request. Resolvers find it as `info.context`."""

    operation: Operation
    reader: Reader
    has_token: bool
    failure: Exception | None = None  # what ended the query


Info = strawberry.Info[Context, Any]


class _Guard(SchemaExtension):
    """Counts the values of an answer, and stops a query at its first failure."""

    def on_operation(self) -> Iterator[None]:
        self.context: Context = self.execution_context.context
        self.budget = limits.COST
        # It is already parsed and validated.
        self.execution_context.graphql_document = self.context.operation.document
        self.execution_context.validation_rules = ()
        yield

    def resolve(self, resolver: Callable[..., Any], root: Any, info: GraphQLResolveInfo, /, **arguments: Any) -> Any:  # type: ignore[override]
        try:
            self.budget -= 1
            if self.budget < 0:  # after a failure, or where author lists are longer than the estimate assumed
                raise limits.too_large(f"The query costs too much: over {limits.COST:,} values. Use a smaller `first`.")
            if not arguments:
                return resolver(root, info)
            self.context.reader.check_time()
            if "first" in arguments:
                arguments["first"] = limits.page_size(arguments["first"])
            return resolver(root, info, **arguments)
        except Exception as error:
            # Bad input spoils one field, and anything else the whole query. Mutations fail one by one.
            if not (is_bad_input(error) or self.context.operation.mutates or self.context.failure):
                self.context.failure, self.budget = error, 0
            raise


class _PlainExecutor(Executor):
    """graphql-core's own. Strawberry's default adds `@defer` and `@stream`, which cost time on every object."""

    def __init__(self, *args: Any, operation_extensions: object = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)


class Schema(strawberry.Schema):
    """A schema whose root types each take a `reader`."""

    def __init__(self, query: type, mutation: type | None = None) -> None:
        super().__init__(query, mutation, extensions=[_Guard], execution_context_class=_PlainExecutor)

    def process_errors(self, errors: list[GraphQLError], execution_context: object = None) -> None:
        """Strawberry would log every error, with the query's text. `refusal` logs those that are the server's."""

    def answer(self, graph: Graph, operation: Operation, has_token: bool) -> Answer:
        """The `data` and any `errors`. Raises if the query ends with no data."""
        deadline = time.monotonic() + limits.SECONDS
        if operation.mutates:
            return self._attempt(Context(operation, Reader(graph, deadline), has_token))
        return consistently(graph, lambda reader: self._attempt(Context(operation, reader, has_token)), deadline)

    def _attempt(self, context: Context) -> Answer:
        operation = context.operation
        root: Any = self.mutation if operation.mutates else self.query
        result = self.execute_sync(None, operation.variables, context, root(reader=context.reader), operation.name)
        if context.failure:
            raise context.failure
        errors = [_formatted(error, operation) for error in result.errors or ()]
        return {"data": result.data, "errors": errors} if errors else {"data": result.data}


def _formatted(error: GraphQLError, operation: Operation) -> Answer:
    cause = error.original_error or error
    if not error.path and isinstance(cause, GraphQLError):  # a variable that a custom scalar does not take
        raise Invalid([error])
    if not (is_bad_input(cause) or operation.mutates):
        raise cause
    told = refusal(cause)
    saved = operation.mutates and len(error.path or ()) > 1
    message = f"The correction was saved, but not read back. {told}" if saved else str(told)
    return {**error.formatted, "message": message, "extensions": {"code": told.code}}
