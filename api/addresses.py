"""Keeping e-mail addresses out of answers. Abstracts, affiliations, notes and local ids may hold them."""

import re
from typing import Any

import msgspec

_AT = r"(?:[@＠]|\s?[(\[{]at[)\]}]\s?|\s@\s)"
_DOT = r"(?:\.|\s?[(\[{]dot[)\]}]\s?)"
# Several mailboxes may share a host: {ana, wei}@example.org.
_BOXES = r"(?:(?<![\w.+%-])[\w.+%'-]{1,200}|[{\[(][\w.,;|+ -]{1,500}[}\])] ?)"
_ADDRESS = re.compile(rf"{_BOXES}{_AT}(?:[\w-]{{1,63}}{_DOT}){{1,8}}[^\W\d_]{{2,63}}", re.IGNORECASE)
# Every address has one of these. Looking for them is many times quicker than the pattern.
_SIGNS = ("@", "＠", "at)", "at]", "at}")


class Verbatim(str):
    """Text that is served as it is, even if it is an address."""


def encode(answer: Any) -> bytes:
    """An answer as JSON, with a mark in place of each address."""
    body = msgspec.json.encode(answer, enc_hook=str)
    return msgspec.json.encode(_masked(answer), enc_hook=str) if _may_hold_one(body.decode()) else body


def masked(text: str) -> str:
    return _ADDRESS.sub("[e-mail]", text) if _may_hold_one(text) and not isinstance(text, Verbatim) else text


def _may_hold_one(text: str) -> bool:
    text = text.lower()
    return any(sign in text for sign in _SIGNS)


def _masked(value: Any) -> Any:
    if isinstance(value, str):
        return masked(value)
    if isinstance(value, dict):
        return {key: _masked(item) for key, item in value.items()}
    return [_masked(item) for item in value] if isinstance(value, list) else value
