"""The shapes that arrows and noise can take."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tetradlab.arrays import Floats, Integers

# Each has mean 0 and variance 1.
NOISES: dict[str, Callable[[np.random.Generator, int], Floats]] = {
    "normal": lambda rng, n: rng.standard_normal(n),
    "uniform": lambda rng, n: rng.uniform(-(3**0.5), 3**0.5, n),
    "heavy": lambda rng, n: rng.standard_t(5, n) * 0.6**0.5,
    "skewed": lambda rng, n: rng.standard_exponential(n) - 1,
}


def _power(x: Floats, degree: int) -> Floats:
    power = x.copy()
    for _ in range(degree - 1):  # many times faster than a general power
        power *= x
    return power


CURVES: dict[str, Callable[[Floats, int], Floats]] = {
    "power": _power,
    "saturating": lambda x, degree: 2 * np.tanh(degree * x),
    "kink": lambda x, degree: degree * np.maximum(x, 0),
    "exponential": lambda x, degree: np.exp(np.minimum(degree * x / 3, 30)),
    "wave": lambda x, degree: 2 * np.sin(degree * x / 2),
}


@dataclass(frozen=True)
class Mechanism:
    """What one arrow contributes in each replicate: slope * x + weight * curve(x, degree)."""

    slope: Floats
    weight: Floats
    degree: Integers
    curve: str

    def __call__(self, x: Floats) -> Floats:
        """Apply to x of shape (replicates, n)."""
        effect = self.slope[:, None] * x
        if self.weight.any():
            for degree in set(self.degree.tolist()):
                rows = np.flatnonzero(self.degree == degree)
                effect[rows] += self.weight[rows, None] * CURVES[self.curve](x[rows], degree)
        return effect
