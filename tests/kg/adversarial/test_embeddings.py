import numpy as np
import pytest

from kg import adversarial


def cosines(vectors, corpus):
    rows = vectors[corpus.position == 1][np.argsort(corpus.paper_ids)]
    return rows @ rows.T


@pytest.fixture(scope="module")
def fitted(built, namesakes):
    papers = namesakes(40, 12, colleagues=8)
    corpus, blocks = built(papers)
    return papers, corpus, blocks, adversarial.fit(corpus, blocks, seed=3)


@pytest.mark.parametrize("space", adversarial.Vectors._fields)
def test_namesakes_are_not_alike_for_their_name(fitted, space):
    _, corpus, _, arrays = fitted
    vectors = getattr(adversarial.fold_in(arrays, corpus), space)
    person = np.arange(corpus.papers) % 40
    alike, same = cosines(vectors, corpus), person == person[:, None]
    assert set(alike.diagonal().round(3).tolist()) <= {0, 1}
    assert alike[same].mean() > 0.5 and abs(alike[~same].mean()) < 0.1


def test_relation_vectors_link_papers_that_share_no_coauthor(built):
    # None is in the fold of Wang, through which its walks do not pass.
    names = ["Ana Soto", "Bo Ekdahl", "Cyril Farouk", "Dina Holm"]
    chain = [("", names[i], names[i + 1]) for i in range(3)]
    elsewhere = [("", "Wei Wang", "Emil Gruber")] * 2
    corpus, blocks = built([("", "Wei Wang", names[0]), ("", "Wei Wang", names[3]), *elsewhere, *chain])
    alike = cosines(adversarial.fold_in(adversarial.fit(corpus, blocks), corpus).relation, corpus)
    assert alike[0, 1] > 0.5 > alike[0, 2]


def test_a_fit_repeats_and_survives_saving(fitted, tmp_path):
    _, corpus, blocks, arrays = fitted
    np.savez(tmp_path / "fit.npz", **vars(adversarial.fit(corpus, blocks, seed=3)))
    with np.load(tmp_path / "fit.npz") as stored:
        again = adversarial.Fitted(**stored)
    np.testing.assert_array_equal(adversarial.fold_in(again, corpus), adversarial.fold_in(arrays, corpus))
    assert arrays.b1.any(), "the discriminator was not trained"


def test_later_papers_are_folded_in_although_all_numbers_shift(fitted, built):
    papers, corpus, _, arrays = fitted
    grown, _ = built([("Unheard words", "Nova Newcomer"), papers[7], *papers])
    before, after = (
        np.array(adversarial.fold_in(arrays, each, np.argsort(each.mention_ids))) for each in (corpus, grown)
    )
    np.testing.assert_allclose(after[:, 4:], before, atol=1e-4)
    np.testing.assert_allclose(after[:, 1:4], before[:, 21:24], atol=1e-4)
    assert not after[:2, 0].any()


@pytest.mark.parametrize("papers", [[], [("Alone", "Ana Soto")]])
def test_the_smallest_corpora(built, papers):
    corpus, blocks = built(papers)
    vectors = np.array(adversarial.fold_in(adversarial.fit(corpus, blocks), corpus))
    assert vectors.shape == (3, corpus.mentions, 64) and not vectors[:2].any()
