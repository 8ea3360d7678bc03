"""The whole method: from blocks to networks, through training, to authors."""

from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import numpy as np

from kg.adversarial import clustering, content, embeddings, network, parts, relations
from kg.adversarial import device as devices
from kg.adversarial.model import Inputs, Model, scores
from kg.core.arrays import Bools, Floats, Ints, Ragged, grouped, renumbered
from kg.core.parallel import Spread, cores, mapped
from kg.core.progress import Progress, silent
from kg.corpus.blocks import Blocks
from kg.corpus.network import Corpus
from kg.corpus.resolution import Resolution

if TYPE_CHECKING:
    import torch

# A few names are too little to learn from, so others are trained beside them up to this many papers.
FEWEST_PAPERS = 3000
TRAINING = "Training generator and discriminator"


@dataclass(frozen=True)
class Context:
    """What every batch takes from the whole corpus."""

    corpus: Corpus
    kinds: list[network.Kind]
    names: clustering.Names
    fitted: embeddings.Fitted
    seed: int


def context_of(corpus: Corpus, blocks: Blocks, seed: int, progress: Progress = silent) -> Context:
    fitted = embeddings.untrained(corpus, np.random.default_rng(seed), progress)
    return Context(corpus, network.kinds_of(corpus), clustering.names_of(corpus, blocks), fitted, seed)


def companions(blocks: Blocks, taken: Bools, papers: int) -> Ints:
    """Other blocks to train beside those taken, which have so many papers. They are the largest that will do."""
    sizes = blocks.members.lengths
    others = np.flatnonzero(~taken & (sizes > 1) & (sizes <= FEWEST_PAPERS // 10))
    others = others[np.argsort(-sizes[others], kind="stable")]
    return others[papers + np.cumsum(sizes[others]) <= FEWEST_PAPERS]


def batches_of(context: Context, blocks: Blocks, chosen: Bools, most: int) -> list[Ragged]:
    """The networks of the chosen blocks, in batches of about equal size. A lone mention needs none."""
    sizes = blocks.members.lengths
    own = np.flatnonzero(chosen & (sizes > 1))
    if not len(own):
        return []
    members = blocks.members.take(np.append(own, companions(blocks, chosen, int(sizes[own].sum()))))
    networks = parts.parts_of(context.corpus, context.kinds, members)
    count = -(-len(networks.values) // most)
    numbers = grouped(renumbered(networks.starts[:-1] * count // len(networks.values)))
    return [networks.take(numbers.row(number)) for number in range(len(numbers.lengths))]


def inputs_of(context: Context, batch: Ragged) -> Inputs:
    corpus, mentions = context.corpus, batch.values
    graph = network.build(batch, network.entities_of(corpus, context.kinds, mentions))
    papers, place = np.unique(corpus.paper[mentions], return_inverse=True)
    wide = embeddings.fold_in(context.fitted, corpus, mentions)
    # gensim has no build for Python 3.14 or later.
    text = content.doc2vec(corpus, papers, context.seed)[place] if find_spec("gensim") else wide.content
    rules = [clustering.rules_of(corpus, context.names, mentions[span]) for span in graph.spans()]
    return Inputs(graph, rules, text, wide.content, wide.relation)


def trained(context: Context, inputs: Inputs, device: "torch.device", **ablation: Any) -> Model:
    from kg.adversarial.training import train

    return train(inputs, device, np.random.default_rng([context.seed, int(inputs.network.parts.values[0])]), **ablation)


def resolve(
    corpus: Corpus,
    blocks: Blocks,
    chosen: Bools,
    *,
    seed: int = 0,
    device: str = "auto",
    workers: int | None = None,
    spread: Spread | None = None,
    progress: Progress = silent,
) -> Resolution:
    """Partition the chosen blocks. Two mentions on one paper, or with conflicting names, are never one author."""
    devices.check(device)
    # An author is called by one of its mentions, so the numbers of different batches never meet.
    author, confidence = np.arange(corpus.mentions), np.ones(corpus.mentions, np.float32)
    sizes = blocks.members.lengths
    if (chosen & (sizes > 1)).any():
        context = context_of(corpus, blocks, seed, progress)
        with devices.using(device) as place:
            most, side_by_side = devices.capacity(place, workers or cores())
            batches = batches_of(context, blocks, chosen, most)
            progress(TRAINING, 0, len(batches))
            if spread:
                results = spread(partial(context_of, seed=seed), partial(_decide_on, device), batches)
            else:
                results = mapped(lambda batch: _decide(context, batch, place), batches, side_by_side)
            for done, (batch, result) in enumerate(zip(batches, results, strict=True), 1):
                author[batch.values], confidence[batch.values] = result
                progress(TRAINING, done, len(batches))
        for mentions in map(blocks.members.row, np.flatnonzero(chosen & (sizes > parts.LARGEST)).tolist()):
            author[mentions] = mentions[
                parts.rejoined(corpus, context.kinds, context.names, mentions, author[mentions])
            ]
    decided = np.flatnonzero(chosen[blocks.block]).astype(np.int32)
    return Resolution(decided, renumbered(author[decided]), confidence[decided])


def _decide_on(device: str, context: Context, batch: Ragged) -> tuple[Ints, Floats]:
    with devices.using(device) as place:
        return _decide(context, batch, place)


def _decide(context: Context, batch: Ragged, device: "torch.device") -> tuple[Ints, Floats]:
    inputs = inputs_of(context, batch)
    model = trained(context, inputs, device)
    author, confidence = np.empty(len(batch.values), np.int64), np.empty(len(batch.values), np.float32)
    for span, rules in zip(inputs.network.spans(), inputs.rules, strict=True):
        score = scores(model, span, relations.paper_network(inputs.network, span, model.affinity))
        score = clustering.by_size(score, rules)
        cluster = clustering.cut(clustering.dendrogram(score, rules))
        author[span], confidence[span] = batch.values[span][cluster], clustering.confidence(score, rules, cluster)
    return author, confidence
