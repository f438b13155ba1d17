"""A classifier for graphs that it has never seen. It ships trained, and sees nothing but the data."""

import functools
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from tetradlab.arrays import Floats, blocks
from tetradlab.data.samples import Data, Samples, as_samples
from tetradlab.methods.general.features import sample_features, split_features
from tetradlab.methods.general.network import Weights, pair_codes, split_logits
from tetradlab.methods.method import Method
from tetradlab.model.splits import Splits, all_splits, split_table
from tetradlab.paths import ASSETS

WEIGHTS_FILE = ASSETS / "general_classifier.npz"
_PAIRS_PER_BATCH = 1200
_SPLITS_PER_BLOCK = 2048


@dataclass(frozen=True)
class GeneralClassifier:
    """A `Scorer`. A split's probability also draws on the columns outside the split."""

    weights: Weights

    def classify(self, data: Data) -> pd.DataFrame:
        """Columns: a, b, c, d and the probability that the split is t-separated."""
        samples = as_samples(data)
        splits = all_splits(len(samples.names))
        return split_table(samples.names, splits, probability=self(samples, splits)[0])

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


@functools.cache
def general_classifier(weights: str | Path = WEIGHTS_FILE) -> GeneralClassifier:
    """The shipped classifier, or one whose weights `tetradlab train` wrote."""
    with np.load(weights, allow_pickle=False) as arrays:
        return GeneralClassifier(dict(arrays))


METHOD = Method(
    key="general",
    label="General classifier",
    summary="A small network, trained once on random graphs, that reads all the columns together.",
    strength="has learned from many random graphs, and reads all the columns together",
    kind="classifier",
    build=lambda training, progress: general_classifier(),
    seconds=lambda t, variables, splits: (
        4e-4 + variables * (1.2e-7 * t.n + 1e-5 * variables) + 1.5e-6 * splits
    ),
    colour="#009E73",
    symbol="square",
    position=30,
    needs_rows=True,
    featured=True,
)
