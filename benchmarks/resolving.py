"""`resolve` and `run` against S2AND on the same cores, and how they grow.

python -m benchmarks.resolving [acl] [small] [untuned] [growth] [crowd] [cluster] [--copies 10]

S2AND runs in an environment of its own, which uv makes. On `acl` it takes every 40th block, and its time is scaled up.
"""

import argparse
import gzip
import json
import random
import resource
import tempfile
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from distributed import LocalCluster

from benchmarks.harness import Timing, byline, enlarged, ratio_row, scratch_workspace, shared, timed

PEER = ("uv", "run", "--quiet", "--no-project", "--python", "3.11", "--with", "s2and==0.51.2")
ADDED = 100


def peer_seconds(papers: Path, every: int) -> float:
    printed = timed([*PEER, shared("peer.py"), papers, "--every", every]).stdout
    return json.loads(printed.splitlines()[-1])["corpus_seconds"]


def memory_row(work: str, *timings: Timing) -> None:
    parts = "peak_bytes", "server_bytes", "together_bytes"
    python, server, both = (max(getattr(timing, part) for timing in timings) / 1e9 for part in parts)
    print(f"{work:<44} {python:9.2f} GB in Python, {server:.2f} GB in Neo4j, {both:.2f} GB at once", flush=True)


@dataclass(frozen=True)
class Job:
    """A corpus is imported and resolved but for its last papers, which `run` then adds."""

    imported: Timing
    resolved: Timing
    added: Timing

    @property
    def seconds(self) -> float:
        return self.imported.seconds + self.resolved.seconds


def job(folder: Path, copies: int) -> Job:
    """On `acl` so many times over. The added papers are the same for any number of copies."""
    with gzip.open(shared("data", "acl", "papers.jsonl.gz")) as file:
        late = set(random.Random(0).sample([json.loads(line)["id"] for line in file], ADDED))
    most, few = folder / "most.jsonl", folder / "few.jsonl"
    with enlarged(folder, copies).open("rb") as lines, most.open("wb") as first, few.open("wb") as last:
        for line in lines:
            (last if json.loads(line)["id"] in late else first).write(line)
    done = Job(byline("import", most), byline("resolve"), byline("run", few))
    print(done.resolved.stdout, done.added.stdout, sep="", flush=True)
    return done


@cache
def usual() -> Job:
    with scratch_workspace() as home:
        return job(home.parent, 1)


def acl(_: int) -> None:
    done, peer = usual(), peer_seconds(shared("data", "acl", "papers.jsonl.gz"), 40)
    ratio_row("resolve acl, against S2AND", done.resolved.seconds, peer, 1 / 50)
    ratio_row("import and resolve acl, against S2AND", done.seconds, peer, 1 / 23)
    ratio_row(f"run with {ADDED} new papers, against all", done.added.seconds, done.seconds, 0.07)
    memory_row("import and resolve acl", done.imported, done.resolved)


def small(_: int) -> None:
    papers = shared("data", "arnetminer", "papers.jsonl.gz")
    with scratch_workspace():
        seconds = byline("run", papers).seconds
    ratio_row("run arnetminer, against S2AND", seconds, peer_seconds(papers, 1), 1 / 3)


def untuned(_: int) -> None:
    """A search of many journals, and papers of 3,000 authors each, by the mention against `acl`."""
    chance = random.Random(0)
    with gzip.open(shared("data", "acl", "papers.jsonl.gz")) as file:
        papers = list(map(json.loads, file))
    per_mention = usual().seconds / sum(len(paper["authors"]) for paper in papers)
    names = sorted({(a.get("given", ""), a.get("family", "")) for paper in papers for a in paper["authors"]})
    team = [
        {"given": f"{given[:1]}.", "family": family, "affiliations": [f"University of {names[at % 200 * 99][1]}"]}
        for at, (given, family) in enumerate(chance.sample(names, 3300))
    ]
    with tempfile.TemporaryDirectory() as folder:
        with (large := Path(folder, "teams.jsonl")).open("w") as file:
            for paper in papers[-200:]:
                print(json.dumps(paper | {"authors": chance.sample(team, 3000)}), file=file)
        journals = next(shared("data", "searches", "wos-journals").glob("papers.*"))
        for name, path in (("wos-journals", journals), ("200 papers of 3,000 authors", large)):
            with scratch_workspace():
                imported, resolved = byline("import", path), byline("resolve", "--json")
            baseline = per_mention * json.loads(resolved.stdout)["mentions"]
            ratio_row(f"{name}, against as much of acl", imported.seconds + resolved.seconds, baseline)
            memory_row(f"import {imported.seconds:.1f} s, resolve {resolved.seconds:.1f} s", imported, resolved)


def growth(copies: int) -> None:
    one = usual()
    with scratch_workspace() as home:
        large = job(home.parent, copies)
        for work, ours, theirs, most in (
            ("import", large.imported, one.imported, 1.3 * copies),
            ("resolve", large.resolved, one.resolved, 1.3 * copies),
            (f"{ADDED} new papers on", large.added, one.added, 1.7 if copies <= 4 else None),
        ):
            ratio_row(f"{work} {copies} times acl, against acl", ours.seconds, theirs.seconds, most)
            memory_row(f"{work} {copies} times acl", ours)
        spread, peak = on_workers()
    print(f"resolve {copies} times acl again on two workers: {spread.seconds:.0f} s, {peak:.2f} GB in a worker")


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


def on_workers() -> tuple[Timing, float]:
    """Resolves the workspace again on two workers of one core each. Also gives the larger one's peak, in GB."""
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as local:
        spread = byline("resolve", "--full", "--json", "--scheduler", local.scheduler_address)
        with local.get_client() as client:
            kilobytes = max(client.run(lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss).values())
    return spread, kilobytes * 1024 / 1e9


def cluster(_: int) -> None:
    with scratch_workspace():
        byline("run", shared("data", "acl", "papers.jsonl.gz"))
        alone = byline("resolve", "--full")
        spread, peak = on_workers()
    ratio_row("resolve acl on two local workers, against none", spread.seconds, alone.seconds, 1.2)
    print(f"{peak:.2f} GB in a worker; {json.loads(spread.stdout)['changes']['moved']} mentions got another author")


PARTS = {"acl": acl, "small": small, "untuned": untuned, "growth": growth, "crowd": crowd, "cluster": cluster}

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
