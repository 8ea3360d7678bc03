"""Running a method's tasks on a Dask cluster.

Papers never pass through the scheduler, and neither does a password: each worker reads the graph from Neo4j, once a
run, and is sent only what was fitted and the numbers of its blocks.
"""

import os
import secrets
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from hashlib import blake2b
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker
from distributed.client import FutureCancelledError

from kg.core.errors import BylineError
from kg.core.parallel import unsplit_sums
from kg.corpus import blocks as blocking
from kg.corpus import network as corpora
from kg.server.address import Address
from kg.store import neighbourhoods
from kg.store.connection import Graph, connect, external

_PATIENCE = 15  # seconds, for the scheduler and for its first worker

# On a worker: what it has prepared, by run. Its threads share that.
_prepared: dict[str, Any] = {}
_preparing = threading.Lock()


@dataclass(frozen=True)
class _Run:
    key: str
    place: Path | Address  # a workspace, or a server without its password
    digest: bytes
    prepare: Callable[[corpora.Corpus, blocking.Blocks], Any]


@dataclass(frozen=True)
class Cluster:
    client: Client
    place: Path | Address

    def mapped(
        self,
        corpus: corpora.Corpus,
        prepare: Callable[[corpora.Corpus, blocking.Blocks], Any],
        work: Callable[[Any, Any], Any],
        tasks: Sequence[Any],
    ) -> Iterator[Any]:
        """See `kg.core.parallel.Spread`. The caller holds the lease, so all workers read one state of the graph."""
        run = _Run(secrets.token_hex(8), self.place, _digest(corpus), prepare)
        with warnings.catch_warnings():
            # As a task's result the fit outlives any worker, which scattered data would not.
            warnings.filterwarnings("ignore", "Sending large graph")
            sent = self.client.submit(replace, run, pure=False)
        futures = [self.client.submit(_perform, sent, work, task, pure=False) for task in tasks]
        try:
            for future in futures:
                yield future.result()
        except KilledWorker as error:
            raise BylineError(
                "One task ended every worker that tried it. Each needs memory for the whole corpus: "
                "raise their memory limit, or start fewer on a machine."
            ) from error
        except FutureCancelledError as error:
            raise BylineError("The Dask scheduler went away. Nothing was written: resolve again.") from error
        finally:
            with suppress(OSError):
                if self.client.status == "running":
                    self.client.cancel(futures)
                    self.client.run(_forget, run.key, on_error="ignore")


@contextmanager
def joined(scheduler: str, graph: Graph) -> Iterator[Cluster]:
    try:
        client = Client(scheduler, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BylineError(f"No Dask scheduler answers at {scheduler}.", "no_scheduler") from error
    with closing(client):
        try:
            client.wait_for_workers(1, _PATIENCE)
            client.run_on_scheduler(_forget, "")
            client.run(_forget, "")
        except TimeoutError as error:
            raise BylineError(f"The cluster has no worker. Start one with: dask worker {scheduler}") from error
        except (ImportError, AttributeError) as error:
            raise BylineError("Install this version of Byline for the Dask scheduler and for every worker.") from error
        yield Cluster(client, graph.workspace.home if graph.workspace else replace(graph.address, password=""))


def _perform(run: _Run, work: Callable[[Any, Any], Any], task: Any) -> Any:
    with _preparing:
        if run.key not in _prepared:
            # A command that was killed could not say that its run is over.
            _prepared.clear()
            unsplit_sums()
            corpus = corpora.build(_read(run.place))
            if _digest(corpus) != run.digest:
                raise BylineError("A worker found other papers than this job did. Check the workers' NEO4J_URI.")
            _prepared[run.key] = run.prepare(corpus, blocking.build(corpus))
        prepared = _prepared[run.key]
    return work(prepared, task)


def _read(place: Path | Address) -> corpora.Tables:
    try:
        if isinstance(place, Path):
            with connect(create=False, home=place) as graph:
                return neighbourhoods.read(graph)
        with closing(Graph(external() or replace(place, password=os.environ.get("NEO4J_PASSWORD", "")))) as graph:
            return neighbourhoods.read(graph)
    except BylineError as error:
        raise BylineError(
            "A worker cannot read the graph. Workers on other machines need a Neo4j server of your own, and "
            f"NEO4J_PASSWORD in their environment. This one said: {error}"
        ) from error


def _forget(key: str) -> None:
    _prepared.pop(key, None)


def _digest(corpus: corpora.Corpus) -> bytes:
    return blake2b(
        "".join(corpus.mention_ids).encode() + corpus.name.tobytes() + corpus.title_words.values.tobytes()
    ).digest()
