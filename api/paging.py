"""Relay connections. A cursor is the sort key of its item, so pages hold still when items before them come or go."""

import base64
from collections.abc import Callable
from typing import Annotated, Any

import msgspec
import strawberry

from api.describing import about, field, node
from api.limits import PAGE_SIZE
from api.loading import BatchLoader
from kg.core.errors import BylineError
from kg.lookup.reading import Key, Page, Window

First = Annotated[int | None, strawberry.argument(description=f"How many, up to {PAGE_SIZE}.")]
After = Annotated[str | None, strawberry.argument(description="The cursor of the last item of the page before.")]
# As a default, it leaves `= null` out of the schema.
ABSENT: Any = strawberry.UNSET

_Number = Annotated[int, msgspec.Meta(ge=-(2**62), le=2**62)]
_CURSOR = msgspec.json.Decoder(tuple[str, tuple[_Number | str, ...]])


@node
class PageInfo:
    """Where a page lies in its list."""

    has_next_page: bool = about("Whether more items follow.")
    has_previous_page: bool = about("Whether the page was asked for with `after`.")
    start_cursor: str | None = about("The first item's cursor.")
    end_cursor: str | None = about("The last item's cursor: the next page's `after`.")


@node
class Edge[T]:
    """An item, and its place in the list."""

    node: T = about("The item.")
    order: strawberry.Private[str]
    key: strawberry.Private[Key]

    @field
    def cursor(self) -> str:
        """As `after`, it gives the items that follow this one."""
        return _cursor(self.order, self.key)


@node
class Connection[T]:
    """One page of a list."""

    nodes: list[T] = about("The items, without their cursors.")
    paging: strawberry.Private["Paging"]
    page: strawberry.Private[Page]
    count: strawberry.Private[Callable[[], int]]

    @field
    def edges(self) -> list[Edge[T]]:
        """The items, with their cursors."""
        pairs = zip(self.nodes, self.page.keys, strict=True)
        return [Edge(node=item, order=self.paging.order, key=key) for item, key in pairs]

    @field
    def page_info(self) -> PageInfo:
        """How to get the next page."""
        keys, order = self.page.keys, self.paging.order
        return PageInfo(
            has_next_page=self.page.more,
            has_previous_page=bool(self.paging.window.after),
            start_cursor=_cursor(order, keys[0]) if keys else None,
            end_cursor=_cursor(order, keys[-1]) if keys else None,
        )

    @field
    def total_count(self) -> int:
        """The number of items on all pages."""
        return self.count() if self.page.total is None else self.page.total


class Paging:
    """A request for a page. `order` names the way that the list is sorted, and a cursor is good only for that."""

    def __init__(self, order: str, first: int | None, after: str | None) -> None:
        self.order = order
        self.window = Window(first or 0, _key(order, after) if after else ())

    def connection[T](self, page: Page, build: Callable[[Any], T], count: Callable[[], int] = int) -> Connection[T]:
        return Connection(nodes=[build(item) for item in page.items], paging=self, page=page, count=count)

    def load[T](self, owner: Any, read: Callable[..., dict[str, Page]], kind: type[T]) -> Connection[T]:
        """The owner's page of objects of one kind, through its batch loader."""

        def build(loader: BatchLoader, page: Page) -> Connection[T]:
            return self.connection(page, lambda row: loader.add(kind, row))

        return owner.loader.load(owner, read, build, self.window)


def _cursor(order: str, key: Key) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode((order, key))).decode()


def _key(order: str, cursor: str) -> Key:
    try:
        made_for, key = _CURSOR.decode(base64.urlsafe_b64decode(cursor))
    except ValueError:
        made_for, key = None, ()
    if made_for != order:
        raise BylineError("`after` is not a cursor of this list. Use the `endCursor` of its previous page.")
    return key
