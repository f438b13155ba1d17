import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import tetradlab as tl
from tetradlab.experiments.rates import rates_at, threshold_curve
from tetradlab.experiments.truth import choose_splits
from tetradlab.teaching.summary import summarise


def test_rates_by_hand():
    scores = np.array([[0.9, 0.5, 0.1], [0.2, 0.7, 0.3]])
    rates = rates_at(scores, np.array([True, False, False]), 0.5)
    assert (rates.sensitivity.value, rates.specificity.value, rates.accuracy.value) == pytest.approx(
        (1 / 2, 3 / 4, 4 / 6)
    )
    assert rates.accuracy.sd == pytest.approx(np.std([1, 1 / 3], ddof=1))


def test_a_rate_without_splits_is_undefined():
    rates = rates_at(np.ones((3, 2)), np.array([True, True]), 0.5)
    assert str(rates.specificity) == "undefined" and rates.sensitivity.low < rates.sensitivity.high == 1


def test_intervals_cover_although_a_samples_splits_are_dependent():
    rng = np.random.default_rng(0)
    trials = [
        rates_at(rng.normal(size=(20, 1)) + rng.normal(size=(20, 300)), np.ones(300, bool), 0).sensitivity
        for _ in range(400)
    ]
    assert 0.91 < np.mean([rate.low < 0.5 < rate.high for rate in trials]) < 0.99


def test_the_curve_has_the_area_of_the_roc_curve():
    outcome = tl.compare(tl.preset("latent-measure"), ["wishart"]).outcomes[0]
    curve = threshold_curve(outcome.scores, outcome.truth.separated)
    expected = roc_auc_score(np.tile(outcome.truth.separated, 100), outcome.scores.ravel())
    assert np.trapezoid(curve.sensitivity, curve.specificity) == pytest.approx(expected, abs=0.005)


def test_a_subset_keeps_the_share_of_t_separated_splits():
    truth = choose_splits(tl.preset("large-impure"), 1000, 0)
    assert (truth.separated.sum(), len(truth.separated), truth.total_separated) == (493, 1000, 7161)


@pytest.mark.parametrize(
    ("model", "methods", "b", "phrases"),
    [
        (
            "latent-measure",
            ["wishart", "forest"],
            0.1,
            ["The embedding forest judges", "this very graph", "bent arrows"],
        ),
        (
            "large-pure",
            ["wishart", "forest"],
            0,
            ["The Wishart test judges", "Every relation is linear", "other graphs"],
        ),
        ("one-t-separation", ["wishart", "rank"], 0, ["level with"]),
    ],
)
def test_the_sentence_follows_the_numbers(model, methods, b, phrases):
    sentence = summarise(tl.compare(tl.preset(model), methods, b=b, distributions=60, weights=40, trees=20))
    assert all(phrase in sentence for phrase in phrases), sentence
