from itertools import combinations

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import AgglomerativeClustering

from kg import adversarial
from kg.adversarial import clustering, device, network, parts, relations, resolving
from kg.core.errors import BylineError
from kg.corpus.blocks import conflict
from kg.training import sets
from kg.training.metrics import score


def resolved(corpus, blocks, **options):
    return adversarial.resolve(corpus, blocks, np.ones(len(blocks), bool), **options)


def partition(labels):
    return {frozenset(np.flatnonzero(labels == label).tolist()) for label in np.unique(labels)}


def first_authors(corpus, result):
    return result.author[corpus.position == 1][np.argsort(corpus.paper_ids)]


def test_it_finds_the_namesakes_and_their_number(built, namesakes):
    corpus, blocks = built(namesakes(4, 12))
    result = resolved(corpus, blocks)
    assert partition(first_authors(corpus, result)) == partition(np.arange(48) % 4)
    assert np.median(result.confidence) > 0.9 and result.confidence.max() <= 1


def test_training_widens_the_discriminators_gap_between_people(built, namesakes):
    corpus, blocks = built(namesakes(6, 15))
    context = resolving.context_of(corpus, blocks, 0)
    [batch] = resolving.batches_of(context, blocks, np.ones(len(blocks), bool), 1000)
    inputs = resolving.inputs_of(context, batch)
    wang = corpus.position[batch.values] == 1
    person = np.array([int(corpus.paper_ids[paper][1:]) % 6 for paper in corpus.paper[batch.values[wang]]])

    def gap(rounds):
        vectors = resolving.trained(context, inputs, torch.device("cpu"), rounds=rounds).discriminator[wang]
        cosines, same = vectors @ vectors.T, person == person[:, None]
        return cosines[same].mean() - cosines[~same].mean()

    assert gap(3) > gap(0) + 0.02


def test_papers_with_nothing_in_common_stay_apart_unless_the_name_is_rare(built):
    corpus, blocks = built([("", "Wei Wang")] * 4 + [("", "Ottoline Quarrendon")] * 3)
    assert partition(first_authors(corpus, resolved(corpus, blocks))) == partition(np.array([0, 1, 2, 3, 4, 4, 4]))


@pytest.mark.parametrize("papers", [[], [("Alone", "Ana Soto")], [("Twins", "Ana Soto", "Ana Soto")]])
def test_the_smallest_corpora(built, papers):
    corpus, blocks = built(papers)
    assert sorted(resolved(corpus, blocks).author) == list(range(corpus.mentions))


NAMES = st.sampled_from(["Haizhen Lu", "Haifeng Lu", "H. Lu", "Ana Soto", "A. Soto", "Bo Ek"])
PAPERS = st.lists(st.tuples(st.sampled_from(["", "Sea ice", "Sea ice cores"]), NAMES, NAMES, NAMES), max_size=10)


@settings(derandomize=True, deadline=None, max_examples=20)
@given(PAPERS, st.sampled_from([3, 1500]))
def test_the_rules_hold_for_whole_authors(built, papers, largest):
    corpus, blocks = built(papers)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parts, "LARGEST", largest)
        result = resolved(corpus, blocks)
    assert np.isfinite(result.confidence).all()
    for author in partition(result.author):
        for a, b in combinations(author, 2):
            assert corpus.paper[a] != corpus.paper[b] and blocks.block[a] == blocks.block[b]
            assert not conflict(blocks.relations, corpus.name[a], corpus.name[b])


def test_one_seed_gives_one_result_with_any_number_of_workers(built, namesakes, monkeypatch):
    monkeypatch.setattr(device, "MOST_PAPERS", 60)
    corpus, blocks = built(namesakes(5, 14, colleagues=12))
    alone, together, other = (resolved(corpus, blocks, seed=s, workers=w) for s, w in ((1, 1), (1, 3), (2, 1)))
    assert (alone.author == together.author).all() and (alone.confidence == together.confidence).all()
    assert (alone.confidence != other.confidence).any()


def test_only_chosen_blocks_are_decided(built, namesakes):
    corpus, blocks = built(namesakes(2, 8))
    result = adversarial.resolve(corpus, blocks, blocks.holding(corpus.position == 1))
    assert result.mentions.tolist() == np.flatnonzero(corpus.position == 1).tolist()
    assert partition(result.author[np.argsort(corpus.paper_ids)]) == partition(np.arange(16) % 2)


def test_a_block_too_large_for_one_network_is_divided_and_joined_again(built, namesakes, monkeypatch):
    monkeypatch.setattr(parts, "LARGEST", 25)
    sizes, covisits = [], relations.covisits
    monkeypatch.setattr("kg.adversarial.model.covisits", lambda w: sizes.append(len(w)) or covisits(w))
    corpus, blocks = built(namesakes(3, 50))
    assert partition(first_authors(corpus, resolved(corpus, blocks))) == partition(np.arange(150) % 3)
    assert max(sizes) <= 25


def test_large_teams_have_few_links_and_still_overlap(built, namesakes):
    team = list({name for paper in namesakes(1, 400, colleagues=600) for name in paper[1:]})
    corpus, _ = built([("", *team), ("", *team[::-1])])
    entities = network.entities_of(corpus, network.kinds_of(corpus), np.arange(corpus.mentions))
    assert np.diff(entities.indptr).max() == network.MOST_OF_A_KIND < len(team)
    assert set(entities[[0]].indices) == set(entities[[corpus.mentions - 1]].indices)


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.integers(0, 1000), st.integers(1, 8))
def test_clustering_agrees_with_scikit_learn(seed, people):
    upper = np.triu(np.random.default_rng(seed).uniform(0, 2, (12, 12)), 1)
    scores = upper + upper.T
    merges = clustering.dendrogram(scores, clustering.Rules(np.zeros((12, 12), bool), np.zeros((12, 12))))
    for found, stop in (
        (clustering.cut(merges), {"n_clusters": None, "distance_threshold": 1}),
        (clustering.cut_into(merges, people), {"n_clusters": people}),
    ):
        expected = AgglomerativeClustering(metric="precomputed", linkage="average", **stop).fit_predict(2 - scores)
        assert partition(found) == partition(expected)


@pytest.mark.parametrize(("name", "cause"), [("cuda:99", "no device cuda:99"), ("tpu", "not a device")])
def test_an_absent_device_is_refused_even_with_nothing_to_train(built, name, cause):
    corpus, blocks = built([("Alone", "Ana Soto")])
    for work in (resolved, adversarial.fit):
        with pytest.raises(BylineError, match=cause):
            work(corpus, blocks, device=name)


def test_batches_shrink_to_fit_a_small_gpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda _: (1_500_000_000, 2_000_000_000))
    assert device.capacity(torch.device("cuda"), 16) == (10_000, 1)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA GPU")
def test_cuda_finds_the_same_people(built, namesakes):
    corpus, blocks = built(namesakes(4, 12))
    assert partition(first_authors(corpus, resolved(corpus, blocks, device="cuda"))) == partition(np.arange(48) % 4)


def test_accuracy_on_arnetminer(shared):
    from kg.corpus.blocking import build

    corpus, truth = sets.load(shared / "data" / "arnetminer")
    blocks = build(corpus)
    result = adversarial.resolve(corpus, blocks, np.isin(np.arange(len(blocks)), blocks.block[truth.mentions]))
    authors = result.author[np.searchsorted(result.mentions, truth.mentions)]
    assert score(truth.person, authors, truth.group).pairwise_f1 >= 80
