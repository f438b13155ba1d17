"""The thesis's classifier: a random forest on kernel mean embeddings (Balster 2020, chapter 3)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tetradlab.arrays import Floats, blocks
from tetradlab.data.samples import Data, Samples, as_samples
from tetradlab.data.simulation import SEED
from tetradlab.methods.embedding import KernelMeanEmbedding
from tetradlab.methods.method import Method
from tetradlab.methods.training import OWN_MODEL, Training
from tetradlab.methods.training_set import TrainingSet, build_training_set
from tetradlab.model.graph import Model
from tetradlab.model.splits import Splits, all_splits, split_table
from tetradlab.progress import Progress, silent, stage

_FEATURES_A_BLOCK = 16_000_000
_TREES_A_STEP = 20
_BYTES_A_NODE = 80


@dataclass(frozen=True)
class Forest:
    """A trained forest with the embedding that it was trained on. It is a `Scorer`."""

    embedding: KernelMeanEmbedding
    trees: Any  # a fitted sklearn.ensemble.RandomForestClassifier

    def classify(self, data: Data) -> pd.DataFrame:
        """Columns: a, b, c, d and the probability that the split is t-separated."""
        samples = as_samples(data)
        splits = all_splits(len(samples.names))
        return split_table(samples.names, splits, probability=self(samples, splits)[0])

    def __call__(self, samples: Samples, splits: Splits) -> Floats:
        samples.require_rows("The forest")
        width = self.embedding.width
        probability = np.empty((len(samples), splits.shape[1]))
        for block in blocks(splits.shape[1], _FEATURES_A_BLOCK / width):
            for batch in blocks(len(samples), _FEATURES_A_BLOCK / (width * (block.stop - block.start))):
                features = self.embedding.embed(samples[batch], splits[:, block])
                votes = self.trees.predict_proba(features.reshape(-1, width))[:, 1]
                probability[batch, block] = votes.reshape(len(features), -1)
        return probability

    @property
    def nbytes(self) -> int:
        return _BYTES_A_NODE * sum(tree.tree_.node_count for tree in self.trees.estimators_)


def train_forest(
    n: int = 1000, b: float = 0.1, seed: int = 0, *, model: Model | None = None, **settings: Any
) -> Forest:
    """Train on simulated samples. Further keywords are those of `Training`.

    With `model`, the forest trains on that model unless `training_graphs` says otherwise.
    """
    if model is not None:
        settings.setdefault("training_graphs", (OWN_MODEL,))
    settings.setdefault("training_seed", SEED.check("seed", seed))
    return build_forest(Training().replace(n=n, b=b, **settings).training_for(model))


def build_forest(training: Training, progress: Progress = silent) -> Forest:
    examples = build_training_set(training, stage(progress, 0, 0.4))
    return grow_forest(examples, training.trees, training.training_seed, stage(progress, 0.4, 1))


def grow_forest(examples: TrainingSet, trees: int, seed: int, progress: Progress = silent) -> Forest:
    """Grow in steps, to report progress. The first k trees are the same for any number of trees."""
    from sklearn.ensemble import RandomForestClassifier

    forest = RandomForestClassifier(warm_start=True, random_state=seed)
    for step in blocks(trees, _TREES_A_STEP):
        progress(step.start / trees, "Growing the trees")
        forest.set_params(n_estimators=step.stop).fit(examples.features, examples.labels)
    return Forest(examples.embedding, forest)


METHOD = Method(
    key="forest",
    label="Embedding forest",
    summary="The thesis's random forest on kernel mean embeddings, trained on simulated samples.",
    kind="classifier",
    build=build_forest,
    colour="#E07B00",
    symbol="diamond",
    position=20,
    trained=True,
    needs_rows=True,
    featured=True,
)
