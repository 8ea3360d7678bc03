"""Batched loading. The objects that one query returned are a cohort, and what one of them needs is read for all."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar, dataclass_transform

import strawberry

from kg.lookup.reading import Reader

T = TypeVar("T")


class Cohort:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.ids: dict[type, dict[str, Any]] = defaultdict(dict)  # its members, by type and id
        self.loaded: dict[Hashable, Mapping[str, Any]] = {}

    def add(self, kind: type[T], row: Mapping[str, Any]) -> T:
        members = self.ids[kind]
        if (member := members.get(row["id"])) is None:
            member = members[row["id"]] = kind(**row, cohort=self)  # type: ignore[call-arg]
        return member

    def load(
        self, member: Any, read: Callable[..., Mapping[str, Any]], build: Callable[["Cohort", Any], T], *args: Hashable
    ) -> T:
        """`read(reader, ids, *args)` gives a value for each id, and `build` makes objects of it in the next cohort."""
        if (loaded := self.loaded.get((read, args))) is None:
            values, after = read(self.reader, list(self.ids[type(member)]), *args), Cohort(self.reader)
            loaded = self.loaded[read, args] = {id: build(after, value) for id, value in values.items()}
        return loaded[member.id]


@dataclass_transform(kw_only_default=True)
def node(kind: type[T]) -> type[T]:
    """A GraphQL type that its docstring describes."""
    return strawberry.type(kind, description=inspect.getdoc(kind))


def field(method: Callable[..., Any]) -> Any:
    """A computed field that its docstring describes."""
    return strawberry.field(method, description=inspect.getdoc(method))


def about(description: str) -> Any:
    return strawberry.field(description=description)
