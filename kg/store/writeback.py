"""Writing a plan's differences to the graph."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from kg.authors.plan import Batch, Plan
from kg.core.progress import Progress
from kg.store.graph import Graph, Transaction

ROWS_A_TRANSACTION = 8000
# Batches share no author and no mention, so their writers do not wait for each other.
WRITERS = 2


def write_batch(batch: Batch, tx: Transaction) -> None:
    for query, rows in vars(batch).items():
        if rows:
            tx.run(f"authors/{query}", rows=rows)
    if changed := {row[0] for row in batch.put} | {row[1] for row in batch.assign}:
        tx.run("authors/mask", authors=sorted(changed))


def write(graph: Graph, plan: Plan, progress: Progress, before_first: Callable[[], object]) -> None:
    """Write in many transactions, while the next ones are being prepared. The caller holds the lease."""
    total = len(plan.people) + len(plan.retired)
    running: deque[tuple[Future[None], int]] = deque()
    writers = ThreadPoolExecutor(WRITERS)

    def wait(until: int) -> None:
        while len(running) > until:
            future, done = running.popleft()
            future.result()
            progress("Writing authors", done, total)

    try:
        for batch, done in plan.batches(ROWS_A_TRANSACTION):
            if not running:
                progress("Writing authors", 0, total)
                before_first()
            running.append((writers.submit(graph.atomically, partial(write_batch, batch)), done))
            wait(WRITERS + 1)
        wait(0)
    finally:
        writers.shutdown(cancel_futures=True)
