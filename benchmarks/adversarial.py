"""The adversarial model: `python -m benchmarks.adversarial` for its ablation, and with `--speed` against node2vec."""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

import numpy as np
from scipy import sparse

from benchmarks.harness import ratio_row, shared
from kg import adversarial
from kg.adversarial import clustering, device, network, parts, resolving
from kg.adversarial.clustering import Rules
from kg.adversarial.model import Inputs, scores, similarities
from kg.adversarial.relations import paper_network
from kg.core.arrays import Floats, Ints, Sparse
from kg.core.parallel import cores
from kg.corpus import blocking
from kg.corpus.network import Corpus
from kg.training import sets
from kg.training.sets import Truth

SETS = ("arnetminer", "qian", "pubmed", "dblp")
# A single space is scored at whichever of its thresholds is best for the mean of the sets, which flatters it.
THRESHOLDS = {
    "content": (0.03, 0.06, 0.12, 0.24),
    "relation": (0.006, 0.0085, 0.012, 0.017),
    "discriminator": (0.2, 0.3, 0.42, 0.6),
    "generator": (0.003, 0.0042, 0.006, 0.0085),
}
WHOLES = {"whole, untrained": {"rounds": 0}, "whole, random negatives": {"generated": False}, "whole": {}}
Row = tuple[str, float]  # a variant and its threshold


def variants(context: resolving.Context, inputs: Inputs, where: str) -> Iterator[tuple[slice, Rules, Row, Floats]]:
    with device.using(where) as place:
        models = {name: resolving.trained(context, inputs, place, **ablation) for name, ablation in WHOLES.items()}
    for span, rules in zip(inputs.network.spans(), inputs.rules, strict=True):
        for space, cosines in similarities(inputs, models["whole"], span).items():
            for threshold in THRESHOLDS[space]:
                yield span, rules, (space, threshold), cosines / threshold
        for name, model in models.items():
            yield span, rules, (name, 1), scores(model, span, paper_network(inputs.network, span, model.affinity))


def ablation(corpus: Corpus, truth: Truth, seed: int, where: str) -> dict[Row, tuple[float, float]]:
    """Pairwise F1 without and with the true number of people, training on the blocks that have a labelled mention."""
    blocked = blocking.build(corpus)
    person, group = np.full((2, corpus.mentions), -1)
    person[truth.mentions], group[truth.mentions] = truth.person, truth.group
    context = resolving.context_of(corpus, blocked, seed)
    found: dict[Row, Ints] = defaultdict(lambda: np.tile(np.arange(corpus.mentions), (2, 1)))
    for batch in resolving.batches_of(context, blocked, blocked.holding(person >= 0), device.MOST_PAPERS):
        for span, rules, row, score in variants(context, resolving.inputs_of(context, batch), where):
            mentions = batch.values[span]
            if (person[mentions] < 0).all():
                continue
            merges = clustering.dendrogram(clustering.by_size(score, rules), rules)
            found[row][0, mentions] = mentions[clustering.cut(merges)]
            # The number of people is known only among the labelled mentions of one name group.
            for number in set(group[mentions].tolist()) - {-1}:
                pairs = np.ix_(some := np.flatnonzero(group[mentions] == number), some)
                merges = clustering.dendrogram(score[pairs], Rules(rules.apart[pairs], rules.bonus[pairs]))
                people = len(set(person[mentions[some]].tolist()))
                found[row][1, mentions[some]] = mentions[some][clustering.cut_into(merges, people)]
    return {row: (truth.score(free).pairwise_f1, truth.score(told).pairwise_f1) for row, (free, told) in found.items()}


def print_ablation(names: list[str], seed: int, where: str) -> None:
    results = [ablation(*sets.load(shared("data", name)), seed, where) for name in names]
    for column, heading in enumerate(("Without the number of people", "With the number of people")):
        print(f"\n| {heading} | {' | '.join(names)} | Mean |\n|---|{'---:|' * (len(names) + 1)}")
        means = {}
        for variant in (*THRESHOLDS, *WHOLES):
            rows = [[result[row][column] for result in results] for row in results[0] if row[0] == variant]
            best = max(rows, key=fmean)
            means[variant] = fmean(best)
            print(f"| {variant} | {' | '.join(f'{figure:.1f}' for figure in (*best, means[variant]))} |")
        gain = means["whole"] - max(means["content"], means["relation"])
        print(f"\nThe whole model against its best input: {gain:+.2f} (target +2).")
        print(f"Against random negatives: {means['whole'] - means['whole, random negatives']:+.2f} (target above 0).")


def print_product(names: list[str], seed: int, where: str) -> None:
    print("| Set | Pairwise F1 | B-cubed F1 |\n|---|---:|---:|")
    for name in names:
        corpus, truth = sets.load(shared("data", name))
        blocked = blocking.build(corpus)
        result = adversarial.resolve(corpus, blocked, np.ones(len(blocked), bool), seed=seed, device=where)
        score = truth.score(result.author)
        print(f"| {name} | {score.pairwise_f1:.1f} | {score.b3_f1:.1f} |", flush=True)


def node2vec_seconds(entities: Sparse, random: np.random.Generator) -> float:
    """gensim's time alone, on 10 walks of 80 steps from each node of one name's network, with p = q = 1."""
    from gensim.models import Word2Vec

    links = entities[:, np.unique(entities.indices)]
    graph = sparse.block_array([[None, links], [links.T, None]], format="csr")
    steps = [np.tile(np.flatnonzero(np.diff(graph.indptr)), 10)]
    for _ in range(79):
        steps.append(graph.indices[random.integers(graph.indptr[steps[-1]], graph.indptr[steps[-1] + 1])])
    words = np.array([str(node) for node in range(graph.shape[0])], object)
    walks = words[np.stack(steps, axis=1)].tolist()
    start = time.perf_counter()
    Word2Vec(walks, vector_size=128, window=10, sg=1, min_count=1, epochs=1, workers=cores())
    return time.perf_counter() - start


def print_speed(count: int, seed: int, where: str) -> None:
    """Both on the same names of `dblp`. The method's time includes its pass over the whole corpus."""
    corpus, truth = sets.load(shared("data", "dblp"))
    blocked, random = blocking.build(corpus), np.random.default_rng(seed)
    labelled = np.unique(blocked.block[truth.mentions])
    usable = labelled[blocked.members.lengths[labelled] <= parts.LARGEST]
    chosen = np.isin(np.arange(len(blocked)), random.permutation(usable)[:count])
    # Loading libraries and compiled kernels is left out on both sides.
    small, _ = sets.load(shared("data", "cases"))
    adversarial.resolve(small, warm := blocking.build(small), np.ones(len(warm), bool), device=where)
    start = time.perf_counter()
    adversarial.resolve(corpus, blocked, chosen, seed=seed, device=where)
    seconds = time.perf_counter() - start
    kinds = network.kinds_of(corpus)
    members = [blocked.members.row(block) for block in np.flatnonzero(chosen)]
    baseline = sum(node2vec_seconds(network.entities_of(corpus, kinds, mentions), random) for mentions in members)
    ratio_row(f"{len(members)} names, {sum(map(len, members)):,} papers, to node2vec", seconds, baseline, 0.2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=SETS, help="labelled sets, by default the four of the table")
    parser.add_argument("--product", action="store_true", help="resolve every block, as `byline resolve` does")
    parser.add_argument("--speed", nargs="?", const=18, type=int, metavar="NAMES", help="time so many dblp names")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--device", default="auto")
    options = parser.parse_args()
    if options.speed:
        print_speed(options.speed, options.seed, options.device)
    else:
        (print_product if options.product else print_ablation)(list(options.sets), options.seed, options.device)


if __name__ == "__main__":
    main()
