"""Checking a request before anything is read: its syntax, its size, its fit to the schema and its cost."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import graphql
import strawberry
from graphql import DocumentNode, FieldNode, FragmentDefinitionNode, GraphQLError, GraphQLSchema, SelectionSetNode

from api import limits
from api.errors import Refusal


class Invalid(Exception):
    """The request does not fit the schema."""

    def __init__(self, errors: Iterable[GraphQLError]) -> None:
        self.errors = list(errors)


@dataclass(frozen=True)
class Operation:
    """A request that has passed."""

    document: DocumentNode
    name: str | None
    variables: dict[str, Any]
    mutates: bool


def validate(schema: strawberry.Schema, text: str, variables: dict[str, Any], name: str | None) -> Operation:
    """The operation that a request names. Raises `Invalid`, or a `Refusal` if it is past a limit."""
    types = _types(schema)
    document = _document(types, text)
    operation = graphql.get_operation_ast(document, name or None)
    if not operation:
        raise Invalid([GraphQLError("Say which operation to run: `operationName` must name one in the query.")])
    if not (root := types.get_root_type(operation.operation)):
        raise Invalid([GraphQLError("There are no subscriptions.")])
    values = graphql.get_variable_values(types, operation.variable_definitions or (), variables, max_errors=10)
    if isinstance(values, list):
        raise Invalid(values)
    fragments = {each.name.value: each for each in document.definitions if isinstance(each, FragmentDefinitionNode)}
    try:
        cost = _Estimate(types, fragments, values).cost(root, [operation.selection_set], None)
    except GraphQLError as error:
        raise Invalid([error]) from error
    if cost > limits.COST:
        raise limits.too_large(
            f"The query costs too much: about {cost:,} values, and the limit is {limits.COST:,}. Use a smaller `first`."
        )
    return Operation(document, name or None, variables, operation.operation == graphql.OperationType.MUTATION)


@cache
def _types(schema: strawberry.Schema) -> GraphQLSchema:
    """Strawberry keeps its graphql-core schema private, so this is one built from its text."""
    return graphql.build_schema(schema.as_str())


@lru_cache(maxsize=256)
def _document(types: GraphQLSchema, text: str) -> DocumentNode:
    try:
        document = graphql.parse(text, max_tokens=limits.TOKENS)
        limits.check_size(document)
        errors = graphql.validate(types, document, max_errors=10)
    except GraphQLError as error:
        raise Invalid([error]) from error
    except RecursionError:
        raise Refusal("LIMIT", f"The query is too deep: it may have {limits.DEPTH} levels.") from None
    if errors:
        raise Invalid(errors)
    return document


@dataclass(frozen=True)
class _Estimate:
    types: GraphQLSchema
    fragments: dict[str, FragmentDefinitionNode]
    variables: Any

    def cost(self, kind: Any, selections: list[SelectionSetNode], page_size: int | None) -> int:
        """The number of values that one object gives if every page is full. A connection has a `page_size`."""
        fields: dict[tuple[Any, str], list[FieldNode]] = {}
        for owner, node in self._fields(kind, selections):
            fields.setdefault((owner, (node.alias or node.name).value), []).append(node)
        cost = len(fields)
        for (owner, _), nodes in fields.items():
            if not nodes[0].selection_set or (name := nodes[0].name.value).startswith("__"):
                continue
            field = owner.fields[name]
            first, result = self._first(field, nodes[0]), graphql.get_named_type(field.type)
            below = [node.selection_set for node in nodes if node.selection_set]
            if graphql.is_list_type(graphql.get_nullable_type(field.type)):
                length = next(each for each in (first, page_size, limits.USUAL_LENGTH) if each is not None)
                cost += length * self.cost(result, below, None)
            else:
                cost += self.cost(result, below, first)
            cost += limits.HEAVY.get(name, 0)
        return cost

    def _fields(self, kind: Any, selections: list[SelectionSetNode]) -> Iterator[tuple[Any, FieldNode]]:
        """Each field with the type that it is asked of. Every fragment of an interface or a union counts."""
        for node in (node for each in selections for node in each.selections):
            if node.directives and not self._is_included(node):
                continue
            if isinstance(node, FieldNode):
                yield kind, node
            else:
                part: Any = self.fragments[node.name.value] if isinstance(node, graphql.FragmentSpreadNode) else node
                narrowed = self.types.get_type(part.type_condition.name.value) if part.type_condition else kind
                yield from self._fields(narrowed, [part.selection_set])

    def _is_included(self, node: Any) -> bool:
        skip = graphql.get_directive_values(graphql.GraphQLSkipDirective, node, self.variables)
        include = graphql.get_directive_values(graphql.GraphQLIncludeDirective, node, self.variables)
        return not (skip and skip["if"]) and not (include and not include["if"])

    def _first(self, field: graphql.GraphQLField, node: FieldNode) -> int | None:
        if "first" not in field.args:
            return None
        first = limits.page_size(graphql.get_argument_values(field, node, self.variables).get("first"))
        if not 0 <= first <= limits.PAGE_SIZE:
            raise limits.too_large(
                f"`first` is {first}, and a page may have 0 to {limits.PAGE_SIZE} items. "
                "For more, ask again with `after`."
            )
        return first
