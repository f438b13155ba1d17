"""Data-generating designs and baselines that several benchmarks share."""

import itertools

import numpy as np
import pandas as pd
from scipy.special import ndtr

from tetradlab.model.graph import Model


def signed_linear_sample(model: Model, n: int, rng: np.random.Generator) -> pd.DataFrame:
    """Coefficients ±U(0.5, 1.5) and unit noise, with nothing standardised."""
    values = rng.standard_normal((len(model.families), n))
    for node, parents in model.families:
        for parent in parents:
            values[node] += rng.choice([-1, 1]) * rng.uniform(0.5, 1.5) * values[parent]
    return pd.DataFrame(values[: len(model.observed)].T, columns=list(model.observed))


def plain_wishart(data: pd.DataFrame) -> pd.DataFrame:
    """The baseline: NumPy with batched determinants, and the 4x4 one shared by a quartet's splits."""
    n, s = len(data), np.corrcoef(data.to_numpy().T)
    quartets = np.array(list(itertools.combinations(range(len(s)), 4)))
    whole = np.repeat(np.linalg.det(s[quartets[:, :, None], quartets[:, None, :]]), 3)
    a, b, c, d = quartets[:, [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2]]].reshape(-1, 4).T
    tetrad = s[a, c] * s[b, d] - s[a, d] * s[b, c]
    z = tetrad / np.sqrt(((1 - s[a, b] ** 2) * (1 - s[c, d] ** 2) * (n + 1) / (n - 1) - whole) / (n - 2))
    names = {column: data.columns[index] for column, index in zip("abcd", (a, b, c, d), strict=True)}
    return pd.DataFrame(names | {"tetrad": tetrad, "statistic": z, "pvalue": 2 * ndtr(-np.abs(z))})
