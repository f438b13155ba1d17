import numpy as np
import pandas as pd
import pytest

from tetradlab.simulation.population import LargeSample, large_sample_tetrad
from tetradlab.simulation.process import Process
from tetradlab.teaching.large_sample import describe_large_sample
from tetradlab.teaching.noise import noise_findings

LINEAR = Process(b=0)


def noise_table(forest, wishart=(0.9, 0.9, 0.9), margin=0.04, embedding="joint"):
    """A model with these accuracies, beside one on which the forest is worse still, but flat."""
    lines = {
        ("one-t-separation", "forest"): forest,
        ("one-t-separation", "wishart"): wishart,
        ("three-t-separations", "forest"): (0.1, 0.1, 0.1),
        ("three-t-separations", "wishart"): wishart,
    }
    rows = [
        (*key, noise, value, value - margin, value + margin, embedding)
        for key, line in lines.items()
        for noise, value in zip((0.5, 1.0, 2.0), line, strict=True)
    ]
    columns = ["model", "method", "noise", "accuracy", "accuracy_low", "accuracy_high", "embedding"]
    return pd.DataFrame(rows, columns=columns)


def test_the_largest_drop_is_reported_with_the_true_loading():
    headline, why = noise_findings(noise_table((0.7, 0.95, 0.4)), 1.0, LINEAR)
    assert "“Two factors” the forest falls from 95% at its training noise of 1 to 40% at 2" in headline
    block = large_sample_tetrad("three-t-separations", LINEAR, 0, ("X1", "X2", "X3", "X4")).block
    assert f"the same loading, {block[0, 0] ** 0.5:.2f}." in why


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (noise_table((0.66, 0.67, 0.65)), "flat: it stays within 2 points"),
        (noise_table((0.6, 0.9, 0.9), margin=0.3), "up to 30 points"),
        (noise_table((0.9, 0.6, 0.6)), "rises from 60%"),
    ],
)
def test_without_a_clear_drop_nothing_is_explained(table, words):
    headline, why = noise_findings(table, 1.0, LINEAR)
    assert words in headline and why == ""


@pytest.mark.parametrize(
    ("changes", "process"),
    [
        ({}, Process(b=0, noise_varies=True)),
        ({}, Process(b=0.1)),
        ({"embedding": "marginal"}, LINEAR),
        ({"wishart": (0.9, 0.9, 0.3)}, LINEAR),
    ],
)
def test_equal_loadings_are_blamed_only_where_they_can_be_the_cause(changes, process):
    headline, why = noise_findings(noise_table((0.7, 0.95, 0.4), **changes), 1.0, process)
    assert "falls" in headline and "loading" not in why
    assert ("linear" in headline) == (process.b == 0)


@pytest.mark.parametrize(
    ("tetrad", "error", "rows", "text"),
    [
        (-0.125, 0, None, "**−0.125** (exact)"),
        (0.0, 0, None, "**0.000** (exact)"),
        (0.00021, 0, None, "**0.0002** (exact)"),
        (0.104, 0.0615, 200_000, "**cannot be pinned down** (200,000 rows give 0.104 ± 0.123)"),
        (0.104, 0.04, 200_000, "**cannot be pinned down** (200,000 rows give 0.104 ± 0.080)"),
        (-0.0002, 0.001, 200_000, "**0.000 ± 0.002** (zero, as far as 200,000 rows can tell)"),
        (-0.104, 0.002, 200_000, "**−0.104 ± 0.004** (from 200,000 rows)"),
        (0.0004, 0.00005, 200_000, "**0.0004 ± 0.0001** (from 200,000 rows)"),
    ],
)
def test_a_large_sample_value_says_how_well_it_is_known(tetrad, error, rows, text):
    assert describe_large_sample(LargeSample(np.eye(2), tetrad, error, rows)) == text
