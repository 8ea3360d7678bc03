"""Batch loading: when one object needs a field from the graph, it is read for all objects of the same batch.

A DataLoader collects its keys by waiting for the event loop, which takes a coroutine for every field. Here a batch is
simply the objects that one Cypher query returned, so resolvers stay plain functions.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import Any

from kg.lookup.reading import Reader


class BatchLoader:
    """One batch of objects, and what has been read for them. Each object keeps it as its `loader`."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self._objects: dict[type, dict[str, Any]] = defaultdict(dict)  # by type and id
        self._loaded: dict[Hashable, Mapping[str, Any]] = {}

    def add[T](self, kind: type[T], row: Mapping[str, Any]) -> T:
        """The batch's object with the row's `id`, made from the row if it is new."""
        objects = self._objects[kind]
        if (found := objects.get(row["id"])) is None:
            found = objects[row["id"]] = kind(**row, loader=self)  # type: ignore[call-arg]
        return found

    def load[T](
        self,
        owner: Any,
        read: Callable[..., Mapping[str, Any]],
        build: Callable[["BatchLoader", Any], T],
        *args: Hashable,
    ) -> T:
        """The owner's value. `read(reader, ids, *args)` gives each id's, and `build` adds it to the next batch."""
        if (loaded := self._loaded.get((read, args))) is None:
            values, batch = read(self.reader, list(self._objects[type(owner)]), *args), BatchLoader(self.reader)
            loaded = self._loaded[read, args] = {id: build(batch, value) for id, value in values.items()}
        return loaded[owner.id]
