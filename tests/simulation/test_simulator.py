import numpy as np
import pytest
from scipy import stats

import tetradlab as tl
from tetradlab.simulation.process import Process
from tetradlab.simulation.simulator import draw

ONE, TWO = tl.preset("three-t-separations"), tl.preset("one-t-separation")
SPLIT = ("X1", "X2", "X3", "X4")


def test_the_seed_decides_the_sample():
    assert tl.simulate(TWO, seed=3).equals(tl.simulate(TWO, seed=3))
    assert not tl.simulate(TWO, seed=3).equals(tl.simulate(TWO, seed=4))


def test_a_replicate_is_the_same_in_any_batch_and_differs_between_streams():
    together = draw(TWO, Process(), 0, range(5)).values
    assert np.array_equal(together[:, 3], draw(TWO, Process(), 0, [3]).values[:, 0])
    assert not np.isin(draw(TWO, Process(), 0, range(5), stream=1).values, together).any()


@pytest.mark.parametrize("noise", [0.5, 1, 2])
def test_linear_correlations_follow_from_the_noise(noise):
    data = tl.simulate(TWO, n=100_000, b=0, noise=noise)
    loading = (1 + noise**2) ** -0.5
    assert data.corr().loc["X1", ["X2", "X3"]].tolist() == pytest.approx([loading**2, loading**3], abs=0.01)
    assert np.allclose(data.mean(), 0) and np.allclose(data.std(ddof=0), 1)


def test_a_node_follows_the_formula_of_the_thesis():
    drawn = draw(ONE, Process(n=50_000, b=0.3, noise=0.05), 0, range(30))
    arrow, x, y = drawn.arrows[4, 0], drawn.values[4], drawn.values[0]
    a, c = arrow.slope / 0.7, arrow.weight / 0.3
    assert np.all((np.array([a, c]) >= 0.5) & (np.array([a, c]) <= 2)) and set(arrow.degree) == {
        1,
        2,
        3,
        4,
        5,
        6,
    }
    for k in range(30):
        effect = a[k] * 0.7 * x[k] + 0.3 * c[k] * x[k] ** arrow.degree[k]
        assert np.corrcoef(effect, y[k])[0, 1] == pytest.approx((1 + 0.05**2) ** -0.5, abs=1e-4)


@pytest.mark.parametrize(
    ("shape", "skew", "kurtosis"), [("normal", 0, 0), ("uniform", 0, -1.2), ("skewed", 2, 6)]
)
def test_noise_shapes(shape, skew, kurtosis):
    x = tl.simulate(ONE, n=200_000, b=0, noise=10, noise_shape=shape).X1
    assert (stats.skew(x), stats.kurtosis(x)) == pytest.approx((skew, kurtosis), abs=0.06, rel=0.1)


@pytest.mark.parametrize(
    ("bend", "marks", "bent"),
    [
        ("all", {}, 5),
        ("latents", {}, 1),
        ("indicators", {}, 4),
        ("latents", {"bent": [("L1", "X1")]}, 2),
        ("all", {"linear": [("L1", "X1")]}, 4),
    ],
)
def test_which_arrows_bend(bend, marks, bent):
    arrows = draw(TWO.replace(**marks), Process(n=10, bend=bend), 0, [0]).arrows.values()
    assert sum(arrow.weight[0] != 0 for arrow in arrows) == bent


def test_the_exact_large_sample_block_matches_a_large_sample():
    model, process = (
        tl.parse_model("F =~ X1+X2+X3+X4; X3 ~ X2; X1 ~~ X4"),
        Process(b=0, noise_varies=True, mixed_signs=True),
    )
    large = tl.large_sample_tetrad(model, process, 5, SPLIT)
    sample = tl.simulate(model, seed=5, **process.replace(n=300_000).values()).corr()
    assert large.rows is None
    assert large.block == pytest.approx(sample.loc[["X1", "X2"], ["X3", "X4"]].to_numpy(), abs=0.008)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"b": 1.5}, "b must be a number from 0 to 1"),
        ({"b": float("nan")}, "b must be"),
        ({"n": 3}, "n must be a whole number from 10"),
        ({"n": 10.5}, "whole number"),
        ({"seed": -1}, "seed must be"),
        ({"noise_shape": "odd"}, "one of normal"),
        ({"colour": 1}, "no setting 'colour'"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(tl.TetradLabError, match=message):
        tl.simulate(TWO, **settings)
