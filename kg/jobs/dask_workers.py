"""Running a resolve's tasks on a Dask cluster.

Papers never pass through the scheduler, and neither does a password: each worker reads what it needs from Neo4j, and is
sent only what was fitted and the names of its blocks.
"""

import os
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from hashlib import blake2b
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker
from distributed.client import FutureCancelledError

from kg.core.errors import BylineError
from kg.core.parallel import unsplit_sums
from kg.corpus import blocking
from kg.corpus.blocks import Blocks
from kg.corpus.building import build
from kg.corpus.network import Corpus
from kg.server.address import Address
from kg.store import neighbourhoods, schema
from kg.store.connection import Graph, connect, external

_PATIENCE = 15  # seconds, for the scheduler and for its first worker
_preparing = threading.Lock()

Work = Callable[[Graph, Any, Any], Any]


@dataclass(frozen=True)
class _Run:
    place: Path | Address  # a workspace, or a server without its password
    work: Work
    shared: Any


@dataclass
class _Whole:
    """What the `adversarial` and `topic` methods need. Each worker fills in its own copy, once."""

    source_ids: bool
    digest: bytes
    prepare: Callable[[Corpus, Blocks], Any]
    work: Callable[[Any, Any], Any]
    prepared: Any = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"prepared": None}


@dataclass(frozen=True)
class Cluster:
    client: Client
    place: Path | Address

    @property
    def workers(self) -> int:
        """How many tasks run at once."""
        return max(sum(self.client.nthreads().values()), 1)

    def mapped(self, work: Work, shared: Any, tasks: Sequence[Any]) -> Iterator[Any]:
        """`work(graph, shared, task)` for each task, in order. `shared` is sent to each worker once."""
        with warnings.catch_warnings():
            # As a task's result the fit outlives any worker, which scattered data would not.
            warnings.filterwarnings("ignore", "Sending large graph")
            sent = self.client.submit(replace, _Run(self.place, work, shared), pure=False)
            del shared
        waiting, running = deque(tasks), deque[Any]()
        try:
            while waiting or running:
                # Results that the job has not taken yet would fill the workers' memory.
                while waiting and len(running) < 2 * self.workers:
                    running.append(self.client.submit(_perform, sent, _Task(waiting.popleft()), pure=False))
                yield running.popleft().result()
        except KilledWorker as error:
            raise BylineError(
                "One task ended every worker that tried it. Raise their memory limit, or start fewer on a machine."
            ) from error
        except FutureCancelledError as error:
            raise BylineError("The Dask scheduler went away. What was saved is whole: resolve again.") from error
        finally:
            with suppress(OSError):
                if self.client.status == "running":
                    self.client.cancel([sent, *running])

    def on_the_whole(
        self,
        corpus: Corpus,
        source_ids: bool,
        prepare: Callable[[Corpus, Blocks], Any],
        work: Callable[[Any, Any], Any],
        tasks: Sequence[Any],
    ) -> Iterator[Any]:
        """See `kg.core.parallel.Spread`."""
        return self.mapped(_on_the_whole, _Whole(source_ids, _digest(corpus), prepare, work), tasks)


class _Task:
    """Keeps Dask from looking through a task's long lists for futures."""

    def __init__(self, task: Any) -> None:
        self.task = task


@contextmanager
def joined(scheduler: str, graph: Graph) -> Iterator[Cluster]:
    try:
        client = Client(scheduler, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BylineError(f"No Dask scheduler answers at {scheduler}.", "no_scheduler") from error
    with closing(client):
        try:
            client.wait_for_workers(1, _PATIENCE)
            client.run_on_scheduler(schema.labels)
            client.run(schema.labels)
        except TimeoutError as error:
            raise BylineError(f"The cluster has no worker. Start one with: dask worker {scheduler}") from error
        except (ImportError, AttributeError) as error:
            raise BylineError("Install this version of Byline for the Dask scheduler and for every worker.") from error
        yield Cluster(client, graph.workspace.home if graph.workspace else replace(graph.address, password=""))


def _perform(run: _Run, task: _Task) -> Any:
    with ExitStack() as stack:
        try:
            if isinstance(run.place, Path):
                graph = stack.enter_context(connect(create=False, home=run.place))
            else:
                address = external() or replace(run.place, password=os.environ.get("NEO4J_PASSWORD", ""))
                graph = stack.enter_context(closing(Graph(address)))
                graph.read("graph/identify")
        except BylineError as error:
            raise BylineError(
                "A worker cannot read the graph. Workers on other machines need a Neo4j server of your own, and "
                f"NEO4J_PASSWORD in their environment. This one said: {error}"
            ) from error
        unsplit_sums()
        return run.work(graph, run.shared, task.task)


def _on_the_whole(graph: Graph, whole: _Whole, task: Any) -> Any:
    with _preparing:
        if whole.prepared is None:
            corpus = build(neighbourhoods.whole(graph, whole.source_ids))
            if _digest(corpus) != whole.digest:
                raise BylineError("A worker found other papers than this job did. Check the workers' NEO4J_URI.")
            whole.prepared = whole.prepare(corpus, blocking.build(corpus))
    return whole.work(whole.prepared, task)


def _digest(corpus: Corpus) -> bytes:
    return blake2b(corpus.mention_keys.tobytes() + corpus.name.tobytes() + corpus.title_words.values.tobytes()).digest()
