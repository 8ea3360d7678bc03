"""`resolve` and `run` against S2AND on the same cores, and how they grow.

python -m benchmarks.resolving [acl] [small] [growth] [--copies 10]

S2AND runs in an environment of its own, which uv makes. On `acl` it takes every 40th block, and its time is scaled up.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from benchmarks.harness import Timing, byline, ratio_row, scratch_workspace, shared, timed

PEER = ("uv", "run", "--quiet", "--no-project", "--python", "3.11", "--with", "s2and==0.51.2")


def peer_seconds(papers: Path, every: int) -> float:
    printed = timed([*PEER, shared("peer.py"), papers, "--every", every]).stdout
    return json.loads(printed.splitlines()[-1])["corpus_seconds"]


def memory_row(work: str, *timings: Timing) -> None:
    python, server = (max(getattr(timing, part) for timing in timings) / 1e9 for part in ("peak_bytes", "server_bytes"))
    print(f"{work:<44} {python:9.2f} GB in Python, {server:.2f} GB in Neo4j", flush=True)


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
        with (papers := home.parent / "larger.jsonl").open("wb") as file:
            subprocess.run([sys.executable, shared("enlarge.py"), str(copies)], stdout=file, check=True)
        larger = byline("import", papers), byline("resolve")
    for work, large, one in zip(("import", "resolve"), larger, usual, strict=True):
        ratio_row(f"{work} {copies} times acl, against acl", large.seconds, one.seconds, 1.3 * copies)
        memory_row(f"{work} {copies} times acl", large)


PARTS = {"acl": acl, "small": small, "growth": growth}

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
