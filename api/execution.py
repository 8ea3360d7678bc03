"""Running a plan.

graphql-core's own executor spends longer on an author's page than Neo4j does, so it answers only introspection. This
one covers what the schema uses, and the tests compare the two.
"""

import time
from typing import Any

import graphql
from graphql import GraphQLError

from api import limits
from api.curation import Mutation
from api.errors import Refusal, refusal
from api.planning import SCHEMA, Plan, Step
from api.schema import Query
from kg.lookup.reading import Changed, Reader, consistently
from kg.store.connection import Graph

Answer = dict[str, Any]
Path = tuple[str | int, ...]


class _Null(Exception):
    """A field that may not be null has failed, so the nearest one above it that may be is null."""


def execute(graph: Graph, plan: Plan) -> Answer:
    deadline = time.monotonic() + limits.SECONDS
    if plan.mutates:
        return _Run(plan, Reader(graph, deadline)).answer(Mutation(graph=graph))
    return consistently(graph, lambda reader: _Run(plan, reader).answer(Query(reader=reader)), deadline)


class _Run:
    def __init__(self, plan: Plan, reader: Reader) -> None:
        self.plan, self.reader = plan, reader
        self.errors: list[GraphQLError] = []
        self.budget = limits.COST

    def answer(self, root: object) -> Answer:
        try:
            data = self.object(root, self.plan.steps, ())
        except _Null:
            data = None
        return {"data": data, "errors": [error.formatted for error in self.errors]} if self.errors else {"data": data}

    def object(self, source: object, steps: list[Step], path: Path) -> Answer:
        self.budget -= len(steps)
        if self.budget < 0:  # author lists were longer than the plan expected
            raise limits.too_large(f"The query costs too much: over {limits.COST:,} values. Use a smaller `first`.")
        data: Answer = {}
        for step in steps:
            key, attribute, arguments, below, required, _ = step
            try:
                if arguments is None:
                    value = getattr(source, attribute)
                elif attribute.startswith("__"):
                    value = arguments["type"] if attribute == "__typename" else self.introspect(step)
                else:
                    self.reader.check_time()
                    value = getattr(source, attribute)(**arguments)
                if below is None or value is None:
                    data[key] = value
                elif isinstance(value, list):
                    data[key] = [self.object(item, below, (*path, key, at)) for at, item in enumerate(value)]
                else:
                    data[key] = self.object(value, below, (*path, key))
            except Exception as error:
                if not isinstance(error, _Null):
                    self.note(error, step, (*path, key))
                if required:
                    raise _Null from None
                data[key] = None
        return data

    def note(self, error: Exception, step: Step, path: Path) -> None:
        """Bad input spoils one field, and anything else the whole query. What mutations saved is always reported."""
        if isinstance(error, Changed | Refusal) and not self.plan.mutates:
            raise error
        told = refusal(error)
        if told.code != "BAD_INPUT" and not self.plan.mutates:
            raise told
        message = (
            f"The correction was saved, but not read back. {told}" if self.plan.mutates and path[1:] else str(told)
        )
        self.errors.append(GraphQLError(message, step.nodes, path=path, extensions={"code": told.code}))

    def introspect(self, step: Step) -> Any:
        operation = graphql.OperationDefinitionNode(
            operation=graphql.OperationType.QUERY,
            variable_definitions=self.plan.operation.variable_definitions,
            selection_set=graphql.SelectionSetNode(selections=tuple(step.nodes)),
        )
        document = graphql.DocumentNode(definitions=(operation, *self.plan.fragments.values()))
        result = graphql.execute_sync(SCHEMA, document, variable_values=self.plan.variables)
        self.errors += result.errors or ()
        return (result.data or {}).get(step.key)
