"""Where caches go for a user who has no home folder."""

import os
import stat
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path


def ensure_home() -> None:
    """Give a user whom the system does not know a home. Without one, gensim fails and numba makes a folder named ~."""
    try:
        Path.home()
    except RuntimeError:
        os.environ["HOME"] = str(temporary())


@cache
def temporary() -> Path:
    """A temporary folder that only this user can write to. Later runs get the same one, if that is safe."""
    if not hasattr(os, "getuid"):  # Windows gives each user their own
        (folder := Path(tempfile.gettempdir(), "byline")).mkdir(exist_ok=True)
        return folder
    folder = Path(tempfile.gettempdir(), f"byline-{os.getuid()}")
    with suppress(FileExistsError):
        folder.mkdir(mode=0o700)
    found = folder.lstat()
    # Code is loaded from it, so one that somebody else made or can change will not do.
    if stat.S_ISDIR(found.st_mode) and found.st_uid == os.getuid() and not found.st_mode & 0o077:
        return folder
    return Path(tempfile.mkdtemp(prefix="byline-"))
