"""The settings of a resolve, and the state of the graph that one starts from."""

from typing import NamedTuple

from kg.core.errors import BylineError
from kg.store.graph import Graph

METHODS = ("auto", "adversarial", "topic")


class Settings(NamedTuple):
    """What decides the result. The graph keeps those of the last full run, and new papers are resolved with them."""

    method: str = "auto"
    seed: int = 0
    source_ids: bool = True  # whether sources' author ids are evidence


class State(NamedTuple):
    revision: int  # rises with each change to the papers
    resolved_revision: int
    run: str | None  # the resolve that wrote last
    settings: Settings
    papers: int
    authors: int
    retired: int
    stale: bool  # whether an author has lost a mention


def read_state(graph: Graph) -> State:
    [row] = graph.read("authors/state")
    stored = [row.pop(name) for name in Settings._fields]
    return State(settings=Settings(*stored) if stored[0] else Settings(), **row)


def check(method: str | None, seed: int | None, workers: int | None) -> None:
    if method is not None and method not in METHODS:
        raise BylineError(f"There is no method {method!r}. Choose one of: {', '.join(METHODS)}.")
    if seed is not None and not 0 <= seed < 2**31:
        raise BylineError(f"A seed is a number from 0 to {2**31 - 1}, not {seed}.")
    if workers is not None and workers < 1:
        raise BylineError(f"At least one worker is needed, not {workers}.")
