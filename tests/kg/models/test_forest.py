import lightgbm
import numpy as np

from kg.models.scorer.forest import DEPTH, contributions, log_odds
from kg.training.boosting import flattened


def fitted():
    random = np.random.default_rng(0)
    rows = random.normal(size=(2000, 4)).astype(np.float32)
    rows[random.random(2000) < 0.3, 1] = np.nan
    target = rows[:, 0] + np.nan_to_num(rows[:, 1], nan=1.5) * rows[:, 2] > 0
    settings = {"objective": "binary", "max_depth": DEPTH, "verbosity": -1, "num_threads": 1}
    booster = lightgbm.train(settings, lightgbm.Dataset(rows, target), 20)
    rows[::7, 0] = np.nan
    return booster, flattened(booster.dump_model()["tree_info"]), rows


def test_the_kernel_predicts_as_lightgbm_does():
    booster, forest, rows = fitted()
    np.testing.assert_allclose(log_odds(forest, rows.T.copy()), booster.predict(rows, raw_score=True), atol=1e-4)


def test_contributions_add_up_to_the_score_and_spare_a_useless_feature():
    _, forest, rows = fitted()
    moved = contributions(forest, np.ascontiguousarray(rows.T), np.array([0, 0, 0, 1], np.int32), 2)
    np.testing.assert_allclose(moved.sum(axis=1) + forest.value[:, 0].sum(), log_odds(forest, rows.T.copy()), atol=1e-4)
    assert np.abs(moved[:, 1]).mean() < np.abs(moved[:, 0]).mean() / 10
