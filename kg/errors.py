"""The one error that is meant for users."""


class BylineError(Exception):
    """Something that the user can put right. The message is one line that names the cause and the fix."""
