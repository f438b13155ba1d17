"""How a node follows from its parents and its own noise."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tetradlab.arrays import Floats, Integers
from tetradlab.simulation.curves import Curve

# Each has mean 0 and variance 1.
NOISES: dict[str, Callable[[np.random.Generator, int], Floats]] = {
    "normal": lambda rng, n: rng.standard_normal(n),
    "uniform": lambda rng, n: rng.uniform(-(3**0.5), 3**0.5, n),
    "heavy": lambda rng, n: rng.standard_t(5, n) * 0.6**0.5,
    "skewed": lambda rng, n: rng.standard_exponential(n) - 1,
}


@dataclass(frozen=True)
class Mechanism:
    """What one arrow contributes in each replicate: slope * x + weight * curve(x, degree)."""

    slope: Floats
    weight: Floats
    degree: Integers
    curve: Curve

    def __call__(self, x: Floats) -> Floats:
        """Apply to x of shape (replicates, n)."""
        effect = self.slope[:, None] * x
        if self.weight.any():
            for degree in set(self.degree.tolist()):
                rows = np.flatnonzero(self.degree == degree)
                effect[rows] += self.weight[rows, None] * self.curve(x[rows], degree)
        return effect
