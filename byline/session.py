"""What every call of the Python API shares: an open graph, progress bars and advice on errors."""

from __future__ import annotations

import gc
import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from byline.advice import advise
from kg.core.errors import BylineError
from kg.core.progress import Progress, silent

if TYPE_CHECKING:
    from kg.store.graph import Graph


class Session:
    """The part of `byline.Graph` that its groups of methods build on."""

    def __init__(self, store: Graph, closing: ExitStack, progress: bool) -> None:
        self._store: Graph | None = store
        self._closing, self._shows_progress = closing, progress

    @contextmanager
    def _job(self) -> Iterator[tuple[Graph, Progress]]:
        """Every method does its work in here."""
        if self._store is None:
            raise BylineError("This graph is closed. Open it again with byline.open().")
        with working(self._shows_progress) as progress:
            yield self._store, progress


@contextmanager
def working(show_progress: bool) -> Iterator[Progress]:
    """Shows the work's progress, and adds advice to its errors. It leaves the process's settings as they were."""
    with ExitStack() as stack:
        # Big jobs hold millions of small objects with no cycles, which the collector would scan again and again.
        stack.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(200_000, 50, 1000)
        try:
            yield stack.enter_context(_bars()) if show_progress else silent
        except BylineError as error:
            advise(error)
            raise


@contextmanager
def _bars() -> Iterator[Progress]:
    """A bar for the current stage, and a line for each thing that the library says it is waiting for."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "IProgress not found")  # a notebook without widgets gets a text bar
        from tqdm.auto import tqdm

    bars: dict[str, Any] = {}

    def close() -> None:
        while bars:
            bars.popitem()[1].close()

    def report(stage: str, done: int, total: int | None) -> None:
        if stage not in bars:
            close()
            counts = "{percentage:3.0f}%|{bar}| {n:,}/{total:,} " if total else ""
            bars[stage] = tqdm(desc=stage, total=total, leave=False, bar_format=f"{{desc}} {counts}[{{elapsed}}]")
        bars[stage].update(done - bars[stage].n)

    logger, handler = logging.getLogger("kg"), logging.StreamHandler(sys.stderr)
    level = logger.level
    logger.addHandler(handler)
    logger.setLevel(min(logger.getEffectiveLevel(), logging.INFO))
    try:
        yield report
    finally:
        close()
        logger.removeHandler(handler)
        logger.setLevel(level)
