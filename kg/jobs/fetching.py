"""Downloading works from OpenAlex for an import, and the ROR register for loading. Neither needs a graph."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.jobs.importing import Imported
from kg.server.workspace import user_cache
from kg.sources import files
from kg.sources.fetching import Fetched, Search, count_works, fetch_register, fetch_works
from kg.sources.ror import read_register
from kg.text.institutions import Organisation

_SHOWN = 10


@dataclass(frozen=True)
class Works:
    """`fetched` and `imported` are None where the works were only counted."""

    count: int
    fetched: Fetched | None = None
    imported: Imported | None = None


def works(
    search: Search,
    out: Path | None,
    max_works: int,
    progress: Progress = silent,
    on_count: Callable[[int], object] | None = None,
) -> Works:
    """Counts a search's works, tells `on_count`, and downloads them to `out`.

    By default the file is named after the search, so that the same search goes on where it stopped.
    """
    path = out or Path(f"openalex-{hashlib.sha256(repr(search).encode(errors='replace')).hexdigest()[:8]}.jsonl")
    _check_target(path)
    count = count_works(search)
    if not count:
        raise BylineError("OpenAlex has no works for this search.", "no_works")
    if count > max_works:
        raise BylineError(f"The search has {count:,} works, and the limit is {max_works:,}.", "many_works", count=count)
    if on_count:
        on_count(count)
    return Works(count, fetch_works(search, path, progress, count))


def gaps(fetched: Fetched) -> list[str]:
    """A sentence for each way in which a download lacks something."""
    unknown = fetched.unknown_dois
    listed = ", ".join(unknown[:_SHOWN]) + (f" and {len(unknown) - _SHOWN:,} more" if len(unknown) > _SHOWN else "")
    sentences = {
        f"DOIs that the search did not find: {listed}.": unknown,
        f"Works that OpenAlex counted and never listed: {fetched.missing:,}. Fetch again to get them.": fetched.missing,
        f"Works whose author list is cut short: {fetched.cut:,}.": fetched.cut,
    }
    return [sentence for sentence, holds in sentences.items() if holds]


def register(progress: Progress = silent) -> list[Organisation]:
    """The records of the newest ROR dump. Its file is kept in the user's cache, for all workspaces."""
    path = fetch_register(user_cache() / "ror", progress)
    for older in set(path.parent.glob("*.zip")) - {path}:
        older.unlink(missing_ok=True)
    return read_register(path, progress)


def _check_target(path: Path) -> None:
    if path.suffix.lower() != ".jsonl":
        raise BylineError(f"The works are written as JSON Lines, so give {path.name} a name that ends in .jsonl.")
    try:
        start = files.first_bytes(path, 200) if path.is_file() else b""
    except OSError as error:
        raise BylineError(f"{path} {files.damage(error)}.", "unwritable") from error
    if start and b"openalex.org/W" not in start:
        raise BylineError(f"{path} holds something else than works from OpenAlex. Choose another name.")
