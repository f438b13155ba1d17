"""A classifier for graphs that it has never seen. It ships trained, and sees nothing but the data."""

import functools
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.lib.npyio import NpzFile

from tetradlab.arrays import Floats, blocks
from tetradlab.data.samples import Data, Samples
from tetradlab.errors import SettingError
from tetradlab.methods.general.features import sample_features, split_features
from tetradlab.methods.general.network import CODE, Weights, pair_codes, split_logits, weight_shapes
from tetradlab.methods.method import Workload, classify_with
from tetradlab.model.splits import Splits
from tetradlab.paths import ASSETS
from tetradlab.wording import counted

WEIGHTS_FILE = ASSETS / "general_classifier.npz"
_PAIRS_PER_BATCH = 1200
_SPLITS_PER_BLOCK = 2048


@dataclass(frozen=True, eq=False, repr=False)
class GeneralClassifier:
    """A trained network that judges splits in data from graphs that it has never seen.

    Get one from `general_classifier`. A split's probability also draws on the columns outside the split.

    Attributes
    ----------
    weights : dict of str to numpy.ndarray

    Examples
    --------
    >>> import tetradlab as tl
    >>> tl.general_classifier()  # doctest: +ELLIPSIS
    <GeneralClassifier: 4 layers, ... weights>
    """

    weights: Weights

    def classify(self, data: Data) -> pd.DataFrame:
        """A row for each split of the data: a, b, c, d and the probability that it is t-separated."""
        return classify_with(self, data)

    def __repr__(self) -> str:
        count = sum(array.size for array in self.weights.values())
        return f"<GeneralClassifier: {counted(_count_layers(self.weights), 'layer')}, {count:,} weights>"

    def __call__(self, samples: Samples, splits: Splits) -> Floats:
        logits = np.empty((len(samples), splits.shape[1]))
        for batch in blocks(len(samples), _PAIRS_PER_BATCH / len(samples.names) ** 2):
            features = sample_features(samples[batch])
            codes = pair_codes(np, self.weights, *features)
            for block in blocks(splits.shape[1], _SPLITS_PER_BLOCK / len(features.n)):
                chosen = splits[:, block].astype(np.intp)
                logits[batch, block] = split_logits(
                    np, self.weights, codes, chosen, split_features(features, chosen)
                )
        return (1 + np.tanh(logits / 2)) / 2


def general_classifier(weights: str | Path = WEIGHTS_FILE) -> GeneralClassifier:
    """The classifier that needs no training and no knowledge of the graph. See docs/general-classifier.md.

    Parameters
    ----------
    weights : str or Path, optional
        A file that `tetradlab train` wrote. By default, the shipped weights.

    Returns
    -------
    GeneralClassifier

    Examples
    --------
    >>> import tetradlab as tl
    >>> table = tl.general_classifier().classify(tl.simulate("one-t-separation", b=0))
    >>> (table.probability > 0.5).tolist()
    [True, False, False]
    """
    if not isinstance(weights, str | Path):
        raise SettingError(f"weights must be the path of a file, not {type(weights).__name__}.")
    if weights == WEIGHTS_FILE:
        return _shipped_classifier()
    loaded, shipped = _read_weights(Path(weights)), _shipped_classifier().weights
    shapes = weight_shapes(len(shipped["read"]), len(shipped["judge"]) - 6 * CODE, _count_layers(loaded))
    expected = shapes | {f"{name}_bias": shape[1:] for name, shape in shapes.items()}
    usable = all(array.dtype.kind == "f" and np.isfinite(array).all() for array in loaded.values())
    if not usable or {name: array.shape for name, array in loaded.items()} != expected:
        raise SettingError(f"{weights} does not hold the weights of a general classifier.")
    return GeneralClassifier(loaded)


@functools.cache
def _shipped_classifier() -> GeneralClassifier:
    return GeneralClassifier(_read_weights(WEIGHTS_FILE))


def _read_weights(path: Path) -> Weights:
    try:
        with path.open("rb") as file, NpzFile(file, allow_pickle=False) as arrays:
            return {name: np.asarray(array) for name, array in arrays.items()}
    except OSError as error:
        raise SettingError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, EOFError, zipfile.BadZipFile):
        raise SettingError(f"{path} is not an .npz file of arrays, as `tetradlab train` writes.") from None


def _count_layers(weights: Weights) -> int:
    return sum(bool(re.fullmatch(r"mix\d+", name)) for name in weights)


def general_scores(samples: Samples, splits: Splits) -> Floats:
    return general_classifier()(samples, splits)


def general_seconds(work: Workload) -> float:
    return 4e-4 + work.variables * (1.2e-7 * work.n + 1e-5 * work.variables) + 1.5e-6 * work.splits
