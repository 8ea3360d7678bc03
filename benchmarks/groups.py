"""The size and closeness of the research groups in real searches, and their share of a full resolve's time.

python -m benchmarks.groups [SEARCH...]
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import combinations
from statistics import mean, median
from unittest.mock import patch

from benchmarks.harness import scratch_workspace, shared
from kg.exports import assignment
from kg.jobs import importing, resolving
from kg.lookup.groups import largest
from kg.sources.reading import read
from kg.store import groups as store
from kg.store.connection import connect

TARGET = 0.03


def _timed(function: Callable[..., object], spent: list[float]) -> Callable[..., object]:
    def call(*arguments: object) -> object:
        start = time.perf_counter()
        result = function(*arguments)
        spent.append(time.perf_counter() - start)
        return result

    return call


def measure(search: str) -> None:
    with scratch_workspace(), connect() as graph:
        importing.add(graph, read(sorted(shared("data", "searches", search).glob("papers*"))))
        spent: list[float] = []
        with (
            patch.object(store, "summary_of", _timed(store.summary_of, spent)),
            patch.object(store, "write", _timed(store.write, spent)),
        ):
            _timed(resolving.run, spent)(graph)
        *parts, whole = spent
        groups, papers = largest(graph, limit=1_000_000), defaultdict(set)
        for _, paper, _, author in assignment.authors(graph):
            papers[author].add(paper)

    people = [[member["id"] for member in group["members"]] for group in groups]
    close = [mean(not papers[a].isdisjoint(papers[b]) for a, b in combinations(each, 2)) >= 0.5 for each in people]
    sizes, share = [group["papers"] for group in groups], sum(parts) / whole
    print(f"{search}: {len(groups):,} groups, {len({t['id'] for each in groups for t in each['topics']})} topics")
    print(f"  papers: median {median(sizes):g}, most {max(sizes)}")
    print(f"  members: median {median(map(len, people)):g}, most {max(map(len, people))}")
    print(f"  most groups of one author: {max(Counter(id for each in people for id in each).values())}")
    print(f"  groups in which half the pairs of members have a paper together: {mean(close):.0%}")
    print(f"  {share:.1%} of a resolve of {whole:.1f} s: {'met' if share < TARGET else 'MISSED'}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("searches", nargs="*", default=["wos-cartography", "scopus-amrita"])
    for search in parser.parse_args().searches:
        measure(search)


if __name__ == "__main__":
    main()
