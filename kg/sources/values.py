"""Taking fields out of JSON, whose writers put null, one value or a list wherever they like."""

from typing import Any

from kg.sources.files import Unreadable

Json = dict[str, Any]


def text(value: Any) -> str:
    """A string or number as text, or the first of a list of them."""
    if isinstance(value, str):
        return value
    if value is None or value != value:  # pandas writes NaN for an empty cell
        return ""
    if isinstance(value, list):
        return text(value[0]) if value else ""
    if isinstance(value, dict | bool):
        raise Unreadable(f"has {str(value)[:60]} where text belongs")
    return str(value).removesuffix(".0")


def items(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    return [] if value is None or value == "" or value != value else [value]


def texts(value: Any) -> tuple[str, ...]:
    return tuple(map(text, items(value))) if value else ()


def fields(value: Any) -> Json:
    """An object, where null counts as an empty one."""
    if isinstance(value, dict):
        return value
    if value and value == value:
        raise Unreadable(f"has {str(value)[:60]!r} where an object belongs")
    return {}


def objects(value: Any) -> list[Json]:
    return [fields(item) for item in items(value)]


def named(value: Any, key: str = "name") -> str:
    """Text that may stand alone or under a key."""
    return text(value.get(key) if isinstance(value, dict) else value)
