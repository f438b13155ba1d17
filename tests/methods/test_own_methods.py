"""Methods, curves and training graphs from a user's notebook."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier

import tetradlab as tl
from tetradlab.experiments.rates import RATE_COLUMNS
from tetradlab.methods.tests.wishart import wishart_pvalues

SMALL = {"n": 100, "distributions": 10, "weights": 12, "trees": 5, "replicates": 10}
RATES = list(RATE_COLUMNS)


def test_an_own_method_scores_like_ours_in_compare_sweep_and_score_splits():
    copy = tl.Method("copy", lambda samples, splits: wishart_pvalues(samples, splits), kind="test")
    ours, own = tl.compare("latent-measure", ["wishart", copy], level=0.1).rates()[RATES].to_numpy()
    assert own.tolist() == ours.tolist()
    table = tl.sweep("latent-measure", copy, level=0.1, b=[0.1, 0.2], workers=2)
    assert table.loc[0, RATES].tolist() == ours.tolist() and set(table.method) == {"copy"}
    scores = tl.score_splits(tl.simulate("latent-measure"), [copy, "wishart"])
    assert scores.copy_pvalue.equals(scores.wishart_pvalue)


def test_build_is_given_the_cells_own_settings_on_every_path():
    given = []

    def build(training, progress):
        given.append((training.n, training.b, training.training_seed, training.noise))
        return wishart_pvalues

    method, fixed = tl.Method("spy", build=build, kind="test"), {"training_seed": 7, "training_noise": 2}
    tl.compare("one-t-separation", method, n=50, b=0.3, **fixed)
    tl.sweep("one-t-separation", method, n=[50, 80], b=0.3, level=[0.01, 0.1], workers=1, **fixed)
    assert given == [(50, 0.3, 7, 2), (50, 0.3, 7, 2), (80, 0.3, 7, 2)]


def test_the_keywords_of_the_released_method_still_work():
    method = tl.Method(
        key="small",
        label="Small tetrad",
        summary="A sentence.",
        strength="looks at little",
        kind="classifier",
        build=lambda training, progress: wishart_pvalues,
        colour="#7A7A7A",
        symbol="star",
        position=80,
    )
    marker = tl.compare("one-t-separation", method).plot().data[-1].marker
    assert (marker.color, marker.symbol) == ("#7A7A7A", "star")


def test_a_method_cannot_spoil_the_samples_of_the_others_or_overflow_an_index():
    def vandal(samples, splits):
        samples.values[:] = 0
        return np.broadcast_to(splits[0] * 100 >= 0, (len(samples), splits.shape[1]))

    table = tl.sweep("large-pure", [tl.Method("vandal", vandal, kind="classifier"), "wishart"], **SMALL)
    assert table.sensitivity[0] == 1
    assert table.accuracy[1] == tl.sweep("large-pure", "wishart", **SMALL).accuracy[0]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"score": lambda samples, splits: np.ones(3)}, r"returned the shape \(3,\)"),
        ({"score": lambda samples, splits: np.full((len(samples), 3), np.nan)}, "returned nan"),
        ({"score": lambda samples, splits: np.full((len(samples), 3), 2)}, "from 0 to 1"),
        ({"score": lambda samples, splits: "yes"}, "array of numbers"),
        ({"build": lambda training, progress: None}, "must return a function"),
        ({}, "needs one function"),
        ({"build": lambda training: wishart_pvalues}, r"build\(training, progress\)"),
        ({"score": wishart_pvalues, "kind": None}, "kind must be"),
        ({"score": wishart_pvalues, "kind": "oracle"}, "kind must be"),
        ({"score": wishart_pvalues, "key": "wishart"}, "Two methods have the key wishart"),
    ],
)
def test_a_slip_in_an_own_method_is_named(keywords, message):
    with pytest.raises(tl.TetradLabError, match=message):
        tl.compare("one-t-separation", tl.Method(**{"key": "mine", "kind": "test"} | keywords))


def test_a_forest_as_an_embedding_method_is_the_forest():
    again = tl.embedding_method("again", RandomForestClassifier(5))
    scores = tl.compare("latent-measure", ["forest", again], **SMALL).scores
    assert scores["again"] == pytest.approx(scores["forest"])


def test_own_methods_get_distinct_looks_and_their_labels_stay_text():
    methods = [tl.Method(key, wishart_pvalues, kind="test", label=f"<b>{key}") for key in "xy"]
    table = tl.sweep("one-t-separation", ["wishart", *methods], b=[0, 0.1], **SMALL)
    lines = pickle.loads(pickle.dumps(table)).plot().data
    assert len({line.line.color for line in lines}) == len({line.marker.symbol for line in lines}) == 3
    assert table[table.method == "y"].plot().data[0].line.color == lines[2].line.color
    assert lines[1].name == "&lt;b&gt;x"


def test_an_own_curve_takes_the_place_of_ours():
    model = "latent-measure"
    wave = tl.simulate(model, b=0.5, curve="wave")
    assert tl.simulate(model, b=0.5, curve=lambda x, degree: 2 * np.sin(degree * x / 2)).equals(wave)
    assert tl.simulate(model, b=0.5, curve=np.sin).equals(
        tl.simulate(model, b=0.5, curve=lambda x: np.sin(x))
    )
    assert tl.simulate(model, b=0.5, curve=lambda x, degree=1: 2 * np.sin(degree * x / 2)).equals(wave)
    curves = ["wave", np.tanh, *(lambda x, k=k: x**k for k in (2, 3))]
    table = tl.sweep(model, ["wishart", "forest"], curve=curves, b=0.5, **SMALL)
    assert table.curve[:4].tolist() == ["wave", "tanh", "lambda 3", "lambda 4"]
    assert (
        table.accuracy[7] == tl.compare(model, "forest", curve=curves[3], b=0.5, **SMALL).rates().accuracy[0]
    )


@pytest.mark.parametrize(
    ("curve", "message"),
    [
        (np.log, "log is undefined or too large at x = -"),
        (float, "must map an array to an array"),
        (np.sum, "one value for each"),
        (np.ones_like, "the same value in every row"),
        (3, "also a function"),
    ],
)
def test_a_curve_that_cannot_be_used_is_named(curve, message):
    with pytest.raises(tl.TetradLabError, match=message):
        tl.simulate("one-t-separation", b=1, curve=curve)


def test_any_models_are_training_graphs():
    own = [tl.parse_model("F =~ a+b+c; G =~ d+e+f"), tl.parse_model("F =~ a+b+c+d+e; a ~~ b")]
    lists = [["one-t-separation"], [tl.preset("one-t-separation")], own, [*own, "large-pure"]]
    table = tl.sweep("large-pure", "forest", training_graphs=lists, b=0, **SMALL)
    assert len(table) == table.training_graphs.nunique() == table.accuracy.nunique() == 3
    assert (
        table.accuracy[1] == tl.sweep("large-pure", "forest", training_graphs=own, b=0, **SMALL).accuracy[0]
    )
    training = tl.Training().replace(training_graphs=own, n=50, distributions=5)
    assert list(training.graphs().values()) == own
    trained_on = next(training.labelled_samples())[0].values
    assert not np.isin(trained_on, tl.simulate(own[0], n=50).to_numpy()).any()


def test_loose_inputs():
    data = tl.simulate("one-t-separation")
    pd.testing.assert_frame_equal(
        tl.score_splits(data.to_numpy(), "wishart, rank"), tl.score_splits(data, ["wishart", "rank"])
    )
    assert list(tl.compare("F =~ a + b + c + d", "rank").scores) == ["rank"]


def test_a_comparison_with_an_own_method_can_be_pickled():
    result = tl.compare(
        "one-t-separation", ["discovery", tl.Method("copy", wishart_pvalues, kind="test")], **SMALL
    )
    assert pickle.loads(pickle.dumps(result)).rates().equals(result.rates())


def test_score_splits_trains_as_told_and_names_a_method_that_needs_rows():
    data, settings = tl.simulate("latent-measure"), {"n": 50, "b": 0, "distributions": 9, "trees": 4}
    scores = tl.score_splits(data, "forest", **settings).forest_probability
    assert scores.tolist() == tl.train_forest(**settings).classify(data).probability.tolist()
    by_rows = tl.Method("rows", lambda samples, splits: samples.values[:, 0], kind="test")
    with pytest.raises(tl.TetradLabError, match="rows needs the rows"):
        tl.score_splits(tl.from_matrix(data.cov(), 100), by_rows)
