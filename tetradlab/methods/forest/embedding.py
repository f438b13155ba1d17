"""The kernel mean embedding of a split, by random Fourier features (Balster 2020, section 3.1)."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self

import numpy as np

from tetradlab.arrays import Floats, blocks
from tetradlab.data.samples import Data, Samples, as_samples
from tetradlab.errors import SettingError
from tetradlab.methods.forest.fourier import mean_cosines
from tetradlab.methods.forest.settings import ForestSettings
from tetradlab.model.splits import Splits, all_splits
from tetradlab.options import Option
from tetradlab.simulation.simulator import SEED
from tetradlab.threads import all_cores

BANDWIDTHS = (0.1, 1.0, 10.0)
MAX_EMBEDDING_VALUES = 500_000_000
_DIMENSIONS = {"joint": 4, "pairs": 2, "marginal": 1}
_DISTANCES = 20_000  # from which the median is taken
_FEATURES_PER_BLOCK = 16_000_000
_WHICH_SPLITS = Option(str, "Splits", "", choices={"all": "All", "first": "The first"})


def embedding_width(components: int, kind: str) -> int:
    return components * 4 // _DIMENSIONS[kind]


class KernelMeanEmbedding:
    """Turn the distribution of each split's standardised variables into one vector.

    A feature is sqrt(2 / n_components) times the mean over rows of cos(w·z + phase), with
    w ~ N(0, 2 gamma I). Features take turns at 0.1, 1 and 10 times the median heuristic's gamma, so the
    dot product of two embeddings estimates the mean of those three Gaussian kernels.

    It is a scikit-learn transformer. Its input is one sample or a list of samples, and it gives a row for
    each split of each. For cross-validation, where each item needs one row, set `splits="first"`.

    Parameters
    ----------
    n_components : int
        The number of random features.
    kind : {"joint", "pairs", "marginal"}
        Embed the four variables together (n_components columns), as two pairs (twice as many), or one by
        one (four times as many).
    splits : {"all", "first"}
        Embed every split of a sample, or only that of its first two columns against the next two.
    random_state : int
        Seeds the weights.

    Attributes
    ----------
    gamma_ : float
    weights_ : numpy.ndarray of shape (dimensions, n_components)
    phases_ : numpy.ndarray of shape (n_components,)

    References
    ----------
    Balster (2020), Tetrad Constraints Beyond The Linear Case, section 3.1.

    Examples
    --------
    >>> import tetradlab as tl
    >>> from sklearn.ensemble import RandomForestClassifier
    >>> from sklearn.pipeline import make_pipeline
    >>> data = tl.simulate("latent-measure")
    >>> tl.KernelMeanEmbedding(n_components=50).fit_transform(data).shape
    (15, 50)
    >>> pipeline = make_pipeline(tl.KernelMeanEmbedding(50), RandomForestClassifier())
    >>> pipeline.fit(data, tl.t_separations("latent-measure").t_separated).predict(data).shape
    (15,)
    """

    # scikit-learn's protocol is written out, because its base classes would add a second to every start.

    def __init__(
        self, n_components: int = 500, *, kind: str = "joint", splits: str = "all", random_state: int = 0
    ) -> None:
        self.n_components = n_components
        self.kind = kind
        self.splits = splits
        self.random_state = random_state

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("n_components", "kind", "splits", "random_state")}

    def set_params(self, **parameters: Any) -> Self:
        if unknown := parameters.keys() - self.get_params().keys():
            raise SettingError(f"The embedding has no parameter {unknown.pop()}.")
        vars(self).update(parameters)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags, TransformerTags

        return Tags(None, target_tags=TargetTags(required=False), transformer_tags=TransformerTags())

    def __repr__(self) -> str:
        return f"KernelMeanEmbedding({', '.join(f'{k}={v!r}' for k, v in self.get_params().items())})"

    def fit(self, data: Data | Sequence[Data], y: object = None) -> Self:
        """Set the bandwidth from the first sample and draw the weights, once for all later data."""
        count = ForestSettings.describe("weights").check("n_components", self.n_components)
        dimensions = _DIMENSIONS[ForestSettings.describe("embedding").check("kind", self.kind)]
        _WHICH_SPLITS.check("splits", self.splits)
        values = next(_each_sample(data)).require_rows("The embedding")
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
        return embedding_width(self.n_components, self.kind)

    @all_cores()
    def transform(self, data: Data | Sequence[Data]) -> Floats:
        """Float32 of shape (rows, width): the splits of each sample, in the order of `t_separations`."""
        parts, rows = [], 0
        for samples in _each_sample(data):
            splits = all_splits(4)[:, :1] if self.splits == "first" else all_splits(len(samples.names))
            rows += len(samples) * splits.shape[1]
            if rows * self.width > MAX_EMBEDDING_VALUES:
                raise SettingError(
                    f"{rows:,} splits of {self.width:,} features each would take over "
                    f"{MAX_EMBEDDING_VALUES * 4 / 1e9:.0f} GB. Use fewer variables or components."
                )
            parts.append(self.embed(samples, splits).reshape(-1, self.width))
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    def fit_transform(self, data: Data | Sequence[Data], y: object = None) -> Floats:
        return self.fit(data).transform(data)

    def judge_splits(
        self, judges: Sequence[Callable[[Floats], Floats]], samples: Samples, splits: Splits
    ) -> list[Floats]:
        """Each judge turns rows of features into scores. Only a block of features is held at a time."""
        scores = np.empty((len(judges), len(samples), splits.shape[1]))
        for block in blocks(splits.shape[1], _FEATURES_PER_BLOCK / self.width):
            for batch in blocks(
                len(samples), _FEATURES_PER_BLOCK / (self.width * (block.stop - block.start))
            ):
                features = self.embed(samples[batch], splits[:, block])
                for judge, own in zip(judges, scores, strict=True):
                    own[batch, block] = judge(features.reshape(-1, self.width)).reshape(len(features), -1)
        return list(scores)

    def embed(self, samples: Samples, splits: Splits) -> Floats:
        """Embed the given splits: float32 of shape (samples, splits, width)."""
        if not hasattr(self, "weights_"):
            raise SettingError("Call fit before using the embedding.")
        if self.weights_.shape != (_DIMENSIONS.get(self.kind), self.n_components):
            raise SettingError("The embedding's parameters have changed. Call fit again.")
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


def _each_sample(data: Any) -> Iterator[Samples]:
    several = isinstance(data, list | tuple) or (isinstance(data, np.ndarray) and data.ndim == 3)
    return map(as_samples, data if several and len(data) else [data])


def _median_squared_distance(values: Floats, dimensions: int, rng: np.random.Generator) -> float:
    """Between two random rows, on random variables. Ties are left out, or rating scales could give 0."""
    samples, variables, n = values.shape
    sample = rng.integers(samples, size=(_DISTANCES, 1))
    chosen = (rng.integers(variables, size=(_DISTANCES, 1)) + np.arange(dimensions)) % variables
    first, second = rng.integers(n, size=(2, _DISTANCES, 1))
    distances = np.square(values[sample, chosen, first] - values[sample, chosen, second]).sum(axis=1)
    return float(np.median(distances[distances > 0])) if distances.any() else 2.0 * dimensions
