"""Running tasks on every core. The kernels release the interpreter lock, so threads do, and share the arrays."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import Any

# Runs tasks on other machines: `spread(prepare, work, tasks)` gives each `work(prepare(corpus, blocks), task)`, in
# order. Every machine reads the corpus for itself, and prepares once.
Spread = Callable[[Callable[..., Any], Callable[[Any, Any], Any], Sequence[Any]], Iterator[Any]]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def unsplit_sums() -> AbstractContextManager[object]:
    """Keep BLAS to one thread, from now until the context ends. A split sum rounds differently on other cores."""
    from threadpoolctl import threadpool_limits

    return threadpool_limits(1, "blas")


def mapped[Task, Result](
    work: Callable[[Task], Result], tasks: Sequence[Task], workers: int | None = None
) -> Iterator[Result]:
    """The tasks' results, in order. After an error or Ctrl-C, those that have not begun are dropped."""
    pool = ThreadPoolExecutor(workers or cores())
    try:
        yield from pool.map(work, tasks)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def ahead[Task, Result](work: Callable[[Task], Result], tasks: Iterable[Task], workers: int) -> Iterator[Result]:
    """As `mapped`, but only `workers` results are ever made ahead of the one in use, which bounds the memory."""
    pool, coming = ThreadPoolExecutor(workers), deque[Future[Result]]()
    try:
        for task in tasks:
            coming.append(pool.submit(work, task))
            if len(coming) > workers:
                yield coming.popleft().result()
        while coming:
            yield coming.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def both[Task, Result](
    first: Callable[[], Task], second: Callable[[], Result], workers: int | None = None
) -> tuple[Task, Result]:
    """Two different jobs side by side. With one worker they run in this thread, whose freed memory they can reuse."""
    if workers == 1:
        return first(), second()
    jobs: list[Callable[[], Any]] = [first, second]
    one, other = mapped(lambda job: job(), jobs, workers)
    return one, other
