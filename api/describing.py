"""Strawberry's decorators, with docstrings as the schema's descriptions."""

import inspect
from collections.abc import Callable
from typing import Any, dataclass_transform

import strawberry


@dataclass_transform(kw_only_default=True)
def node[T](kind: type[T]) -> type[T]:
    """A GraphQL type that its docstring describes."""
    return strawberry.type(kind, description=inspect.getdoc(kind))


def field(method: Callable[..., Any]) -> Any:
    """A computed field that its docstring describes."""
    return strawberry.field(method, description=inspect.getdoc(method))


def about(description: str) -> Any:
    """A stored field with this description."""
    return strawberry.field(description=description)
