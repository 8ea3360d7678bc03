"""The one error that is meant for users."""

from typing import Any


class BylineError(Exception):
    """Something that the user can put right.

    The message is one line that names the cause, and any fix that is the same in every interface. It names no command
    or option: each interface words that advice itself, from `code` and `details`.
    """

    def __init__(self, message: str, code: str = "bad_input", **details: Any) -> None:
        super().__init__(message)
        self.code, self.details = code, details
