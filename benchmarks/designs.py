"""Data-generating designs that several benchmarks share."""

import numpy as np
import pandas as pd

from tetradlab.model.graph import Model


def signed_linear_sample(model: Model, n: int, rng: np.random.Generator) -> pd.DataFrame:
    """Coefficients ±U(0.5, 1.5) and unit noise, with nothing standardised."""
    values = rng.standard_normal((len(model.families), n))
    for node, parents in model.families:
        for parent in parents:
            values[node] += rng.choice([-1, 1]) * rng.uniform(0.5, 1.5) * values[parent]
    return pd.DataFrame(values[: len(model.observed)].T, columns=list(model.observed))
