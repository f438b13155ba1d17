"""The kernel mean embedding of a split, by random Fourier features (Balster 2020, section 3.1)."""

from typing import Self

import numpy as np

from tetradlab.arrays import Floats
from tetradlab.data.samples import Data, Samples, as_samples
from tetradlab.errors import SettingError
from tetradlab.methods.forest.fourier import mean_cosines
from tetradlab.methods.training import Training
from tetradlab.model.splits import Splits, all_splits
from tetradlab.simulation.simulator import SEED
from tetradlab.threads import all_cores

BANDWIDTHS = (0.1, 1.0, 10.0)
MAX_EMBEDDING_VALUES = 500_000_000
_DIMENSIONS = {"joint": 4, "pairs": 2, "marginal": 1}
_DISTANCES = 20_000


class KernelMeanEmbedding:
    """Turns the distribution of each split's standardised variables into one vector.

    A feature is sqrt(2 / n_components) times the mean over rows of cos(w·z + phase), with
    w ~ N(0, 2 gamma I). Features take turns at 0.1, 1 and 10 times the median heuristic's gamma, so the
    dot product of two embeddings estimates the mean of those three Gaussian kernels.

    `kind` is "joint" (n_components columns), "pairs" (twice as many) or "marginal" (four times as many).
    After `fit`: `gamma_`, `weights_` of shape (dimensions, n_components), and `phases_`.
    """

    def __init__(self, n_components: int = 500, *, kind: str = "joint", random_state: int = 0) -> None:
        self.n_components = n_components
        self.kind = kind
        self.random_state = random_state

    def fit(self, data: Data) -> Self:
        """Set the bandwidth from the data and draw the weights, once for all later data."""
        count = Training.describe("weights").check("n_components", self.n_components)
        dimensions = _DIMENSIONS[Training.describe("embedding").check("kind", self.kind)]
        values = as_samples(data).require_rows("The embedding")
        # Separate streams, so that the first k features are the same for any n_components.
        seed = SEED.check("random_state", self.random_state)
        for_distances, for_weights, for_phases = np.random.default_rng(seed).spawn(3)
        self.gamma_ = 1 / _median_squared_distance(values, dimensions, for_distances)
        scales = np.sqrt(2 * self.gamma_ * np.resize(BANDWIDTHS, count))
        self.weights_ = for_weights.standard_normal((count, dimensions)).T * scales
        self.phases_ = for_phases.uniform(0, 2 * np.pi, count)
        return self

    @property
    def width(self) -> int:
        return self.n_components * 4 // _DIMENSIONS[self.kind]

    @all_cores()
    def transform(self, data: Data) -> Floats:
        """Embed every split: float32 of shape (splits, width)."""
        samples = as_samples(data)
        splits = all_splits(len(samples.names))
        if splits.shape[1] * self.width > MAX_EMBEDDING_VALUES:
            raise SettingError(
                f"{splits.shape[1]:,} splits of {self.width:,} features each would take over "
                f"{MAX_EMBEDDING_VALUES * 4 / 1e9:.0f} GB. Use fewer variables or components."
            )
        return self.embed(samples, splits)[0]

    def embed(self, samples: Samples, splits: Splits) -> Floats:
        """Embed the given splits: float32 of shape (samples, splits, width)."""
        if not hasattr(self, "weights_"):
            raise SettingError("Call fit before using the embedding.")
        values = samples.require_rows("The embedding")
        if self.kind == "joint":
            features = mean_cosines(values, splits, self.weights_, self.phases_)
        else:
            groups = splits.T.reshape(-1, _DIMENSIONS[self.kind]).T
            shape = (len(samples.names),) * len(groups)
            codes, where = np.unique(np.ravel_multi_index(tuple(groups), shape), return_inverse=True)
            distinct = np.array(np.unravel_index(codes, shape))
            features = mean_cosines(values, distinct, self.weights_, self.phases_)[:, where]
        features *= (2 / self.n_components) ** 0.5
        return features.reshape(len(values), splits.shape[1], self.width)


def _median_squared_distance(values: Floats, dimensions: int, rng: np.random.Generator) -> float:
    """Between two random rows, on random variables. Ties are left out, or rating scales could give 0."""
    samples, variables, n = values.shape
    sample = rng.integers(samples, size=(_DISTANCES, 1))
    chosen = (rng.integers(variables, size=(_DISTANCES, 1)) + np.arange(dimensions)) % variables
    first, second = rng.integers(n, size=(2, _DISTANCES, 1))
    distances = np.square(values[sample, chosen, first] - values[sample, chosen, second]).sum(axis=1)
    return float(np.median(distances[distances > 0])) if distances.any() else 2.0 * dimensions
