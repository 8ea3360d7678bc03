"""From a request's text to the steps that answer it, within the limits."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import graphql
from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    GraphQLError,
    GraphQLObjectType,
    OperationDefinitionNode,
    SelectionSetNode,
)
from graphql.execution.values import get_argument_values, get_directive_values, get_variable_values

from api import limits
from api.errors import Refusal
from api.schema import schema

SCHEMA = schema._schema


class Invalid(Exception):
    def __init__(self, errors: Iterable[GraphQLError]) -> None:
        self.errors = list(errors)


class Step(NamedTuple):
    """One field of an answer."""

    key: str
    attribute: str  # of the Python object, or the field's own name if that starts with two underscores
    arguments: dict[str, Any] | None  # None where the attribute is the value, and not a method
    below: "list[Step] | None"
    required: bool
    nodes: list[FieldNode]


@dataclass(frozen=True)
class Plan:
    operation: OperationDefinitionNode
    fragments: dict[str, FragmentDefinitionNode]
    variables: dict[str, Any]
    steps: list[Step]

    @property
    def mutates(self) -> bool:
        return self.operation.operation == graphql.OperationType.MUTATION


def plan(text: str, variables: dict[str, Any], operation_name: str | None) -> Plan:
    document = _document(text)
    operation = graphql.get_operation_ast(document, operation_name or None)
    if not operation:
        raise Invalid([GraphQLError("Say which operation to run: `operationName` must name one in the query.")])
    if not (root := SCHEMA.get_root_type(operation.operation)):
        raise Invalid([GraphQLError("There are no subscriptions.")])
    values = get_variable_values(SCHEMA, operation.variable_definitions or (), variables, max_errors=10)
    if isinstance(values, list):
        raise Invalid(values)
    fragments = {each.name.value: each for each in document.definitions if isinstance(each, FragmentDefinitionNode)}
    try:
        steps, cost = _Planner(fragments, values).steps(root, [operation.selection_set], None)
    except GraphQLError as error:
        raise Invalid([error]) from error
    if cost > limits.COST:
        raise limits.too_large(
            f"The query costs too much: about {cost:,} values, and the limit is {limits.COST:,}. Use a smaller `first`."
        )
    return Plan(operation, fragments, variables, steps)


@lru_cache(maxsize=256)
def _document(text: str) -> DocumentNode:
    try:
        document = graphql.parse(text, max_tokens=limits.TOKENS)
        limits.check_size(document)
        errors = graphql.validate(SCHEMA, document, max_errors=10)
    except GraphQLError as error:
        raise Invalid([error]) from error
    except RecursionError:
        raise Refusal("LIMIT", f"The query is too deep: it may have {limits.DEPTH} levels.") from None
    if errors:
        raise Invalid(errors)
    return document


@dataclass(frozen=True)
class _Planner:
    fragments: dict[str, FragmentDefinitionNode]
    values: Any

    def steps(
        self, kind: GraphQLObjectType, selections: list[SelectionSetNode], page_size: int | None
    ) -> tuple[list[Step], int]:
        """The steps for one object and the number of values that they give. A connection has a `page_size`."""
        fields: dict[str, list[FieldNode]] = {}
        for node in self._fields(selections):
            fields.setdefault((node.alias or node.name).value, []).append(node)
        steps, cost = [], len(fields)
        for key, nodes in fields.items():
            if (name := nodes[0].name.value).startswith("__"):
                steps.append(Step(key, name, {"type": kind.name}, None, False, nodes))
                continue
            field = kind.fields[name]
            source = field.extensions["strawberry-definition"]
            arguments = self._arguments(field, nodes[0]) if source.base_resolver else None
            below, result = None, graphql.get_named_type(field.type)
            if isinstance(result, GraphQLObjectType):
                first = (arguments or {}).get("first")
                is_list = graphql.is_list_type(graphql.get_nullable_type(field.type))
                inner = [node.selection_set for node in nodes if node.selection_set]
                below, each = self.steps(result, inner, None if is_list else first)
                lengths = (first, page_size, limits.USUAL_LENGTH) if is_list else (1,)
                cost += each * next(length for length in lengths if length is not None) + limits.HEAVY.get(name, 0)
            steps.append(Step(key, source.python_name, arguments, below, graphql.is_non_null_type(field.type), nodes))
        return steps, cost

    def _fields(self, selections: list[SelectionSetNode]) -> Iterator[FieldNode]:
        """The schema has no interfaces or unions, so every fragment that passed validation applies."""
        for node in (node for each in selections for node in each.selections):
            if node.directives and not self._is_included(node):
                continue
            if isinstance(node, FieldNode):
                yield node
            elif isinstance(node, graphql.InlineFragmentNode):
                yield from self._fields([node.selection_set])
            elif isinstance(node, graphql.FragmentSpreadNode):
                yield from self._fields([self.fragments[node.name.value].selection_set])

    def _is_included(self, node: Any) -> bool:
        skip = get_directive_values(graphql.GraphQLSkipDirective, node, self.values)
        include = get_directive_values(graphql.GraphQLIncludeDirective, node, self.values)
        return not (skip and skip["if"]) and not (include and not include["if"])

    def _arguments(self, field: graphql.GraphQLField, node: FieldNode) -> dict[str, Any]:
        """Null stands for the default."""
        if not field.args:
            return {}
        arguments = get_argument_values(field, node, self.values)
        if "first" in arguments and arguments["first"] is None:
            arguments["first"] = limits.USUAL_PAGE_SIZE
        if not 0 <= arguments.get("first", 0) <= limits.PAGE_SIZE:
            raise limits.too_large(
                f"`first` is {arguments['first']}, and a page may have 0 to {limits.PAGE_SIZE} items. "
                "For more, ask again with `after`."
            )
        return arguments
