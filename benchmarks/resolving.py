"""`resolve` and `run` against S2AND on the same cores, and how they grow.

python -m benchmarks.resolving [acl] [small] [growth] [crowd] [cluster] [--copies 10]

S2AND runs in an environment of its own, which uv makes. On `acl` it takes every 40th block, and its time is scaled up.
"""

import argparse
import gzip
import json
from collections import Counter
from pathlib import Path

import numpy as np
from distributed import LocalCluster

from benchmarks.harness import Timing, byline, enlarged, ratio_row, scratch_workspace, shared, timed

PEER = ("uv", "run", "--quiet", "--no-project", "--python", "3.11", "--with", "s2and==0.51.2")


def peer_seconds(papers: Path, every: int) -> float:
    printed = timed([*PEER, shared("peer.py"), papers, "--every", every]).stdout
    return json.loads(printed.splitlines()[-1])["corpus_seconds"]


def memory_row(work: str, *timings: Timing) -> None:
    parts = "peak_bytes", "server_bytes", "together_bytes"
    python, server, both = (max(getattr(timing, part) for timing in timings) / 1e9 for part in parts)
    print(f"{work:<44} {python:9.2f} GB in Python, {server:.2f} GB in Neo4j, {both:.2f} GB at once", flush=True)


def from_nothing(papers: Path) -> tuple[Timing, Timing]:
    with scratch_workspace():
        return byline("import", papers), byline("resolve")


def acl(_: int) -> None:
    papers = shared("data", "acl", "papers.jsonl.gz")
    imported, resolved = from_nothing(papers)
    ratio_row("resolve acl, against S2AND", resolved.seconds, peer_seconds(papers, 40), 1 / 20)
    memory_row("import and resolve acl", imported, resolved)


def small(_: int) -> None:
    papers = shared("data", "arnetminer", "papers.jsonl.gz")
    with scratch_workspace():
        seconds = byline("run", papers).seconds
    ratio_row("run arnetminer, against S2AND", seconds, peer_seconds(papers, 1), 1 / 3)


def growth(copies: int) -> None:
    usual = from_nothing(shared("data", "acl", "papers.jsonl.gz"))
    with scratch_workspace() as home:
        larger = byline("import", enlarged(home.parent, copies)), byline("resolve")
    for work, large, one in zip(("import", "resolve"), larger, usual, strict=True):
        ratio_row(f"{work} {copies} times acl, against acl", large.seconds, one.seconds, 1.3 * copies)
        memory_row(f"{work} {copies} times acl", large)
        print(large.stdout)


def crowd(_: int) -> None:
    """`acl`'s most prolific people all get one name, until it has a tenth of 50,000 mentions, and then all."""
    with gzip.open(shared("data", "acl", "papers.jsonl.gz")) as file:
        lines = file.readlines()
    prolific = Counter((a.get("given"), a.get("family")) for line in lines for a in json.loads(line)["authors"])
    for wanted in (5_000, 50_000):
        ranks = np.searchsorted(np.cumsum(sorted(prolific.values(), reverse=True)), wanted) + 1
        renamed = {name for name, _ in prolific.most_common(ranks)}
        with scratch_workspace() as home:
            with (papers := home.parent / "crowd.jsonl").open("w") as file:
                for paper in map(json.loads, lines):
                    if authors := [a for a in paper["authors"] if (a.get("given"), a.get("family")) in renamed]:
                        for author in authors:
                            author.update(given="Wei", family="Wang")
                        print(json.dumps(paper), file=file)
            byline("import", papers)
            resolved = byline("resolve")
        memory_row(f"one name, {wanted:,} mentions: {resolved.seconds:.1f} s", resolved)


def cluster(_: int) -> None:
    with scratch_workspace():
        byline("run", shared("data", "acl", "papers.jsonl.gz"))
        alone = byline("resolve", "--full")
        with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as local:
            spread = byline("resolve", "--full", "--json", "--scheduler", local.scheduler_address)
    ratio_row("resolve acl on two local workers, against none", spread.seconds, alone.seconds)
    print(f"{json.loads(spread.stdout)['changes']['moved']} mentions got another author")


PARTS = {"acl": acl, "small": small, "growth": growth, "crowd": crowd, "cluster": cluster}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["acl", "small"])
    parser.add_argument("--copies", type=int, default=10)
    options = parser.parse_args()
    with scratch_workspace():
        # Kernels are compiled once after installing, which is no part of any later run.
        byline("run", shared("data", "qian", "papers.jsonl.gz"))
    for part in options.parts:
        PARTS[part](options.copies)
