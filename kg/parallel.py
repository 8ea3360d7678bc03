"""Running tasks on every core. The kernels release the interpreter lock, so threads do, and share the arrays."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def mapped(work: Callable[[Task], Result], tasks: Sequence[Task], workers: int | None = None) -> Iterator[Result]:
    """The tasks' results, in order. After an error or Ctrl-C, those that have not begun are dropped."""
    pool = ThreadPoolExecutor(workers or cores())
    try:
        yield from pool.map(work, tasks)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def both(first: Callable[[], Task], second: Callable[[], Result], workers: int | None = None) -> tuple[Task, Result]:
    """Two different jobs side by side."""
    jobs: list[Callable[[], Any]] = [first, second]
    one, other = mapped(lambda job: job(), jobs, workers)
    return one, other
