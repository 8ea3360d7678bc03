"""Keeping e-mail addresses out of answers. No field serves one, but abstracts, affiliations and notes may hold them."""

import re
from typing import Any

import msgspec

_AT = r"(?:[@＠]|\s?[(\[{]at[)\]}]\s?|\s@\s)"
_DOT = r"(?:\.|\s?[(\[{]dot[)\]}]\s?)"
# Several mailboxes may share a host: {ana, wei}@example.org.
_BOXES = r"(?:(?<![\w.+%-])[\w.+%'-]{1,200}|[{\[(][\w.,;|+ -]{1,500}[}\])] ?)"
_ADDRESS = re.compile(rf"{_BOXES}{_AT}(?:[\w-]{{1,63}}{_DOT}){{1,8}}[^\W\d_]{{2,63}}", re.IGNORECASE)
_SIGN = re.compile(r"[@＠]|[(\[{]at[)\]}]", re.IGNORECASE)


def encode(answer: Any) -> bytes:
    """An answer as JSON, with a mark in place of each address."""
    body = msgspec.json.encode(answer)
    return msgspec.json.encode(_without(answer)) if _SIGN.search(body.decode()) else body


def _without(value: Any) -> Any:
    if isinstance(value, str):
        return _ADDRESS.sub("[e-mail]", value) if _SIGN.search(value) else value
    if isinstance(value, dict):
        return {key: _without(item) for key, item in value.items()}
    return [_without(item) for item in value] if isinstance(value, list) else value
