import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.metrics.pairwise import rbf_kernel

import tetradlab as tl
from tetradlab.data.samples import as_samples
from tetradlab.experiments.calibration import reliability
from tetradlab.methods.general import network
from tetradlab.methods.general.cases import SIZES, TRAINING, UNSEEN_CURVE, random_case
from tetradlab.methods.general.classifier import WEIGHTS_FILE
from tetradlab.model.presets import SMALL_PRESETS
from tetradlab.model.splits import all_splits

LARGE = tl.preset("large-impure")


@pytest.mark.parametrize(
    ("kind", "groups"),
    [("joint", [[0, 1, 2, 3]]), ("pairs", [[0, 1], [2, 3]]), ("marginal", [[0], [1], [2], [3]])],
)
def test_dot_products_estimate_the_exact_kernel(kind, groups):
    x, y = (tl.simulate(tl.preset("one-t-separation"), n=150, b=b, seed=1) for b in (0, 0.6))
    embeddings = [tl.KernelMeanEmbedding(1998, kind=kind, random_state=seed).fit(x) for seed in range(5)]
    gamma = np.mean([embedding.gamma_ for embedding in embeddings])
    distances = [pdist(x.iloc[:, group], "sqeuclidean") for group in groups]
    assert 1 / gamma == pytest.approx(np.median(distances), rel=0.12)
    exact = sum(
        rbf_kernel(x.iloc[:, g], y.iloc[:, g], gamma * scale).mean() / 3
        for g in groups
        for scale in (0.1, 1, 10)
    )
    assert np.mean([e.transform(x)[0] @ e.transform(y)[0] for e in embeddings]) == pytest.approx(
        exact, rel=0.04
    )


@pytest.mark.parametrize("chosen", [slice(None), slice(None, None, 5), slice(40)])
def test_the_factorised_embedding_equals_the_definition(chosen):
    data = tl.simulate(LARGE, n=1100)
    embedding = tl.KernelMeanEmbedding(6).fit(data)
    splits = all_splits(20)[:, chosen]
    features = embedding.embed(as_samples(data), splits)[0]
    for row in range(0, len(features), 37):
        direct = np.cos(data.to_numpy()[:, splits[:, row]] @ embedding.weights_ + embedding.phases_).mean(
            axis=0
        )
        assert features[row] == pytest.approx(direct * (2 / 6) ** 0.5, abs=1e-5)


def test_the_default_forest_reaches_the_thesis_and_beats_wishart():
    accuracy = tl.sweep(SMALL_PRESETS, ["wishart", "forest"], level=[0.001, 0.01, 0.05, 0.1], workers=1)
    best = accuracy.groupby(["method", "level"]).accuracy.mean().groupby("method").max()
    assert best.forest >= 0.78 and best.forest > best.wishart + 0.05


def test_the_forest_is_seeded_and_can_train_on_ones_own_model():
    data = tl.simulate(LARGE, b=0, n=300)
    small = {"n": 300, "b": 0, "distributions": 40, "weights": 40, "trees": 20}
    own, again, stock = (
        tl.train_forest(model=model, **small).classify(data) for model in (LARGE, LARGE, None)
    )
    truth = tl.t_separations(LARGE).t_separated
    assert own.equals(again) and list(own) == ["a", "b", "c", "d", "probability"]
    assert ((own.probability > 0.5) == truth).mean() > ((stock.probability > 0.5) == truth).mean() + 0.05


def test_training_needs_both_kinds_of_split():
    with pytest.raises(tl.TetradLabError, match="every split of the training graphs"):
        tl.train_forest(training_graphs=["three-t-separations"], distributions=5)


def by_split(table):
    return {frozenset((frozenset((a, b)), frozenset((c, d)))): p for a, b, c, d, p in table.to_numpy()}


@pytest.mark.parametrize("ratings", [False, True])
def test_the_general_classifier_ignores_order_units_signs_and_names(ratings):
    rng = np.random.default_rng(0)
    data = tl.simulate(LARGE, n=400).iloc[:, 4:13]
    data = data.round().clip(-2, 2) if ratings else data
    changed = (
        (data * rng.choice([-50, 0.01, 3], 9) + 7)
        .sample(frac=1, random_state=0)
        .sample(frac=1, axis=1, random_state=1)
    )
    before, after = (by_split(tl.general_classifier().classify(table)) for table in (data, changed))
    assert after == pytest.approx(before, abs=1e-3)


def test_the_general_classifier_leads_wishart_on_the_large_impure_model():
    table = tl.sweep(LARGE, ["wishart", "general"], level=[0.001, 0.01, 0.05, 0.1, 0.2], workers=1)
    best = table.groupby("method").accuracy.max()
    assert best.general > best.wishart + 0.15


def test_the_general_classifier_is_calibrated_and_small():
    assert reliability(300).error < 0.05
    assert WEIGHTS_FILE.stat().st_size < 3e6


def test_the_general_classifier_takes_few_rows_and_binary_columns():
    data = tl.simulate(LARGE, n=12).assign(X1=[0, 1] * 6)
    assert tl.general_classifier().classify(data).probability.between(0, 1).all()


def test_training_never_sees_the_large_presets_or_the_unseen_curve():
    assert len(LARGE.observed) not in SIZES
    assert UNSEEN_CURVE not in {random_case(0, TRAINING, 4, index).process.curve for index in range(200)}


def test_the_networks_tetrad_sums_equal_a_loop_over_tetrads():
    rng = np.random.default_rng(0)
    r, w = np.corrcoef(rng.normal(size=(6, 9))) - np.eye(6), rng.random((6, 6)) * (1 - np.eye(6))
    summaries = network._tetrad_summaries(np, r[None, None], np.array([100.0]), w[None, None], w[None, None])
    a, c = 0, 1
    support = sum(w[a, b] * w[c, d] * r[b, d] ** 2 for b in range(2, 6) for d in range(2, 6))
    assert summaries[0, a, c, -1] == pytest.approx(np.log1p(100 * support) / 3)
