"""The grouped author-topic sampler: `python -m benchmarks.topics accuracy|paper|speed`."""

import argparse
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from typing import get_args

import numpy as np

from benchmarks.harness import enlarged, ratio_row, shared
from kg import topics
from kg.core.arrays import Ints, renumbered
from kg.corpus import blocking
from kg.corpus import network as corpora
from kg.corpus.blocks import Blocks
from kg.corpus.records import corpus_of
from kg.corpus.resolution import Resolution
from kg.sources.records import Record
from kg.topics.chain import Chain
from kg.topics.inputs import inputs_of
from kg.topics.settings import Corruption, Model, Settings
from kg.training import sets

TARGETS = {"citeseer": 98.8, "weps2": 59, "arnetminer": 85, "pubmed": 85, "qian": None}
# The paper's run on CiteSeer: 862 papers, and 40 minutes for 1,000 iterations that each sweep the groups ten times.
PAPERS, PAPER_SECONDS, PAPER_ITERATIONS, PAPER_GROUP_SWEEPS = 862, 2400, 1000, 10
PAPER_MODEL = Settings(facets=())


@cache
def labelled(name: str) -> tuple[corpora.Corpus, Blocks, sets.Truth]:
    folder = shared("data", name)
    corpus, truth = sets.load(folder)
    return corpus, blocking.build(corpus), truth


def scores(name: str, author: Ints) -> list[float]:
    """B-cubed precision, recall and F1. On weps2 each is taken for every name and averaged, as in the paper."""
    truth = labelled(name)[2]
    parts = [truth.only(truth.group == group) for group in np.unique(truth.group)] if name == "weps2" else [truth]
    return np.mean([part.score(author)[3:] for part in parts], axis=0).tolist()


def resolved(name: str, settings: Settings, seed: int = 0) -> Resolution:
    corpus, blocks, _ = labelled(name)
    return topics.resolve(corpus, blocks, np.ones(len(blocks), bool), seed=seed, settings=settings)


def row(title: str, figures: list[float], remark: str = "") -> None:
    print(f"{title:<48}", *(f"{figure:5.1f}" for figure in figures), remark, flush=True)


def accuracy(names: list[str], seeds: int) -> None:
    print(f"{'The defaults':<48}     P     R    F1")
    for name in names or TARGETS:
        runs = [scores(name, resolved(name, Settings(), seed).author) for seed in range(seeds)]
        f1, target = [run[2] for run in runs], TARGETS.get(name)
        spread = f"(sd {stdev(f1):.2f}, least {min(f1):.1f})" if seeds > 1 else ""
        verdict = f" target {target}: {'met' if fmean(f1) >= target else 'MISSED'}" if target else ""
        row(name, np.mean(runs, axis=0).tolist(), spread + verdict)
        row("  identical names", scores(name, labelled(name)[0].name))


def paper(names: list[str]) -> None:
    for name in names or ["citeseer", "arnetminer"]:
        print(f"{'Table 1 on ' + name:<48}     P     R    F1")
        for model in get_args(Model):
            row(f"  {model}", scores(name, resolved(name, replace(PAPER_MODEL, model=model)).author))
        row("  identical names", scores(name, labelled(name)[0].name))

    print(f"{'Corruption models on citeseer':<48}     P     R    F1")
    for corruption in get_args(Corruption):
        row(f"  {corruption}", scores("citeseer", resolved("citeseer", Settings(corruption=corruption)).author))

    print(f"{'Table 2 on weps2':<48}     P     R    F1")
    corpus = labelled("weps2")[0]
    resolution = resolved("weps2", replace(PAPER_MODEL, corruption="jaro-winkler"))
    assert resolution.groups is not None
    by_group = renumbered(resolution.groups.samples[corpus.paper, -1].astype(np.int64) << 32 | corpus.name)
    row("  the paper's model, read from one sample's groups", scores("weps2", by_group))
    row("  the paper's model, read from its entities", scores("weps2", resolution.author))
    row("  each page alone", scores("weps2", np.arange(corpus.mentions)))
    row("  one person for each name", scores("weps2", corpus.name))


def chain_of(records: list[Record], settings: Settings, burn_in: int) -> Chain:
    corpus = corpus_of(records)
    chain = Chain(inputs_of(corpus, blocking.build(corpus), settings), np.random.default_rng(0))
    for iteration in range(burn_in):
        chain.iterate(1, eager=True, topics=iteration > 0)
    return chain


def seconds(work: Callable[[], object], times: int) -> float:
    """Processor time, of which a single thread spends no more than the clock shows."""
    start = time.process_time()
    for _ in range(times):
        work()
    return time.process_time() - start


def speed(most_papers: int | None) -> None:
    records = sets.read_records(shared("data", "acl"))[:most_papers]
    every_word = Settings(words=None)
    chain = chain_of(list(islice((record for record in records if record.abstract), PAPERS)), every_word, 2)
    words = chain.inputs.words
    print(f"{chain.inputs.papers} papers, {len(chain.inputs.mentions.name):,} mentions, {len(words.values):,} words")
    taken = seconds(lambda: chain.iterate(PAPER_GROUP_SWEEPS), PAPER_ITERATIONS)
    ratio_row("1,000 iterations, to the paper's own machine", taken, PAPER_SECONDS, 1 / 50)
    beside_tomotopy(chain)

    print("An iteration, to the smallest corpus's scaled by the number of mentions")
    rate = 0.0
    with TemporaryDirectory() as folder:
        larger = sets.read_records(enlarged(Path(folder), 4).parent)
    for corpus in (records[::16], records[::4], records, larger[: 4 * len(records)]):
        chain = chain_of(corpus, Settings(), 2)
        mentions = len(chain.inputs.mentions.name)
        taken = seconds(lambda chain=chain: chain.iterate(Settings().group_sweeps), 2) / 2  # type: ignore[misc]
        rate = rate or taken / mentions
        ratio_row(f"  {chain.inputs.papers:,} papers", taken, rate * mentions)


def beside_tomotopy(chain: Chain, sweeps: int = 100) -> None:
    try:
        import tomotopy
    except ImportError:
        print("tomotopy is not installed: it is in the `bench` dependency group.")
        return
    words = chain.inputs.words
    peer = tomotopy.HDPModel(eta=chain.eta, initial_k=10, seed=0)
    for paper in range(chain.inputs.papers):
        if len(terms := words.row(paper)):
            peer.add_doc(list(map(str, terms)))
    peer.train(sweeps, workers=1)
    baseline = seconds(lambda: peer.train(sweeps, workers=1), 1)
    ratio_row(f"{sweeps} topic sweeps, to tomotopy's HDP", seconds(chain.sample_topics, sweeps), baseline, 1)
    print(f"  topics: {np.count_nonzero(chain.topics.sticks.size)} here, {peer.live_k} there")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["accuracy", "paper", "speed"], nargs="?", default="accuracy")
    parser.add_argument("--sets", nargs="+", default=[], help="labelled sets, in place of the usual ones")
    parser.add_argument("--seeds", type=int, default=1, help="how many runs to average")
    parser.add_argument("--papers", type=int, help="read only so many of acl, for a quick look at speed")
    options = parser.parse_args()
    if options.part == "accuracy":
        accuracy(options.sets, options.seeds)
    elif options.part == "paper":
        paper(options.sets)
    else:
        speed(options.papers)


if __name__ == "__main__":
    main()
