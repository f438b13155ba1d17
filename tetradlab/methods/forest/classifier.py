"""The thesis's classifier: a random forest on kernel mean embeddings (Balster 2020, chapter 3)."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tetradlab.arrays import Floats, blocks
from tetradlab.data.samples import Data, Samples, as_samples
from tetradlab.methods.forest.embedding import KernelMeanEmbedding
from tetradlab.methods.forest.training_set import TrainingSet, build_training_set, count_examples
from tetradlab.methods.forest.trees import BYTES_PER_NODE, PackedTree
from tetradlab.methods.method import JointScorer, Method, Trainer
from tetradlab.methods.training import OWN_MODEL, Training
from tetradlab.model.graph import Model
from tetradlab.model.splits import Splits, all_splits, split_table
from tetradlab.progress import Progress, silent, stage
from tetradlab.simulation.simulator import SEED
from tetradlab.threads import all_cores

_FEATURES_PER_BLOCK = 16_000_000
_STEP_SECONDS = 0.6


@dataclass(frozen=True)
class Forest:
    """A trained forest with the embedding that it was trained on. It is a `Scorer`."""

    embedding: KernelMeanEmbedding
    trees: Sequence[PackedTree]  # grown by scikit-learn's RandomForestClassifier

    @all_cores()
    def classify(self, data: Data) -> pd.DataFrame:
        """Columns: a, b, c, d and the probability that the split is t-separated."""
        samples = as_samples(data)
        splits = all_splits(len(samples.names))
        return split_table(samples.names, splits, probability=self(samples, splits)[0])

    def __call__(self, samples: Samples, splits: Splits) -> Floats:
        return _score_together([self], samples, splits)[0]

    def first(self, trees: int) -> "Forest":
        """The forest that fewer trees would have given."""
        return Forest(self.embedding, self.trees[:trees])

    @property
    def nbytes(self) -> int:
        return sum(tree.nbytes for tree in self.trees)


@all_cores()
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

    stream = np.random.RandomState(seed)  # each step draws its trees' seeds from where the last one stopped
    grown: list[PackedTree] = []
    for step in blocks(trees, 2 * max(1, round(_STEP_SECONDS / _tree_seconds(*examples.features.shape) / 2))):
        progress(step.start / trees, "Growing the trees")
        forest = RandomForestClassifier(step.stop - step.start, random_state=stream)
        grown += map(PackedTree, forest.fit(examples.features, examples.labels).estimators_)
    return Forest(examples.embedding, grown)


def _build_together(trainings: Sequence[Training], progress: Progress) -> JointScorer:
    """One training set and one forest per number of distributions serve every variant."""
    sizes = sorted({training.distributions for training in trainings})
    examples = build_training_set(trainings[0].replace(distributions=sizes[-1]), stage(progress, 0, 0.3))
    ends = 0.3 + 0.7 * np.cumsum([0, *sizes]) / sum(sizes)
    grown = {}
    for size, start, end in zip(sizes, ends, ends[1:], strict=False):
        trees = max(training.trees for training in trainings if training.distributions == size)
        seed = trainings[0].training_seed
        grown[size] = grow_forest(examples.first(size), trees, seed, stage(progress, start, end))
    return functools.partial(_score_together, [grown[t.distributions].first(t.trees) for t in trainings])


def _score_together(forests: Sequence[Forest], samples: Samples, splits: Splits) -> list[Floats]:
    """For forests with the same embedding."""
    samples.require_rows("The forest")
    embedding = forests[0].embedding
    probabilities = np.empty((len(forests), len(samples), splits.shape[1]))
    for block in blocks(splits.shape[1], _FEATURES_PER_BLOCK / embedding.width):
        for batch in blocks(
            len(samples), _FEATURES_PER_BLOCK / (embedding.width * (block.stop - block.start))
        ):
            features = embedding.embed(samples[batch], splits[:, block])
            rows = features.reshape(-1, embedding.width)
            for forest, probability in zip(forests, probabilities, strict=True):
                votes = sum(tree(rows) for tree in forest.trees)
                probability[batch, block] = np.reshape(votes, (len(features), -1)) / len(forest.trees)
    return list(probabilities)


def _width(training: Training) -> int:
    return KernelMeanEmbedding(training.weights, kind=training.embedding).width


def _scoring_seconds(training: Training, variables: int, splits: int) -> float:
    cosines = min(splits, variables**2 + splits / 12) * training.n * training.weights
    return 6e-10 * cosines + 1e-7 * splits * training.trees


def _tree_seconds(examples: int, width: int) -> float:
    return 5e-4 + 2e-8 * examples**1.33 * width**0.5


def _training_seconds(training: Training) -> float:
    examples = count_examples(training)
    growing = training.trees * _tree_seconds(examples, _width(training))
    return growing + examples * training.n * (6e-10 * training.weights + 2e-8)


def _training_bytes(training: Training) -> float:
    return count_examples(training) * (4 * _width(training) + BYTES_PER_NODE * training.trees / 5)


METHOD = Method(
    key="forest",
    label="Embedding forest",
    summary="The thesis's random forest on kernel mean embeddings, trained on simulated samples.",
    kind="classifier",
    build=build_forest,
    colour="#E07B00",
    symbol="diamond",
    position=20,
    seconds=_scoring_seconds,
    trainer=Trainer(
        seconds=_training_seconds,
        bytes=_training_bytes,
        nested=("distributions", "trees"),
        build_together=_build_together,
    ),
    needs_rows=True,
    featured=True,
)
