"""The forest's pipeline, opened up: from one sample to its embeddings, their map and the votes."""

from dataclasses import dataclass

import numpy as np

from tetradlab.arrays import Booleans, Floats
from tetradlab.data.simulated import draw_samples
from tetradlab.experiments.settings import Settings
from tetradlab.experiments.truth import Truth, choose_splits
from tetradlab.methods.forest.classifier import Forest
from tetradlab.methods.forest.embedding import KernelMeanEmbedding
from tetradlab.methods.forest.training_set import build_training_set
from tetradlab.methods.forest.trees import mean_vote
from tetradlab.model.graph import Model
from tetradlab.progress import Progress

_MAPPED_EXAMPLES = 1100
_MAPPED_ROWS = 10_000_000  # so that large samples map fewer examples
_MAPPED_SPLITS = 60
_SHOWN_ROWS = 500


@dataclass(frozen=True)
class ForestInspection:
    """Of the first test sample. Per-split arrays follow `truth.splits`."""

    truth: Truth
    values: Floats  # (variables, some rows)
    embedding: KernelMeanEmbedding
    features: Floats  # (splits, width)
    votes: Booleans  # (splits, trees)
    points: Floats  # (splits, 2)
    training_points: Floats
    training_labels: Booleans

    @property
    def nbytes(self) -> int:
        return self.values.nbytes + self.features.nbytes + self.votes.nbytes


def mapped_splits(model: Model, settings: Settings) -> Truth:
    return choose_splits(model, _MAPPED_SPLITS, settings.sampling.seed)


def inspect_forest(forest: Forest, model: Model, settings: Settings, progress: Progress) -> ForestInspection:
    """The map is a partial least squares projection: the two directions that covary most with the label."""
    from sklearn.cross_decomposition import PLSRegression

    training = settings.training_for(model)
    share = min(_MAPPED_EXAMPLES, _MAPPED_ROWS / training.process.n) / training.count_examples()
    distributions = max(5, round(training.forest.distributions * min(1, share)))
    examples = build_training_set(training.replace(distributions=distributions), progress)
    projection = PLSRegression(2).fit(examples.features, examples.labels.astype(float))

    truth = mapped_splits(model, settings)
    samples = draw_samples(model, settings.process, settings.sampling.seed, [0])
    features = forest.embedding.embed(samples, truth.splits)[0]
    votes = np.array([mean_vote([tree], features) > 0.5 for tree in forest.trees]).T
    values = samples.require_rows("The forest")[0, :, :_SHOWN_ROWS].copy()
    points, training_points = projection.transform(features), projection.transform(examples.features)
    return ForestInspection(
        truth, values, forest.embedding, features, votes, points, training_points, examples.labels
    )
