"""Writing a plan's differences to the graph."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from kg.authors.plan import Batch, Plan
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


def write(graph: Graph, plan: Plan, before_first: Callable[[], object]) -> None:
    """Write in many transactions, while the next ones are being prepared. The caller holds the lease."""
    running: deque[Future[None]] = deque()
    writers = ThreadPoolExecutor(WRITERS)
    try:
        for batch in plan.batches(ROWS_A_TRANSACTION):
            if not running:
                before_first()
            running.append(writers.submit(graph.atomically, partial(write_batch, batch)))
            if len(running) > WRITERS + 1:
                running.popleft().result()
        for future in running:
            future.result()
    finally:
        writers.shutdown(cancel_futures=True)
