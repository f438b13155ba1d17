"""Labelled embeddings for the forest to learn from."""

from dataclasses import dataclass

import numpy as np

from tetradlab.arrays import Booleans, Floats, Integers, blocks
from tetradlab.data.simulation import TEST_STREAM, draw, sample_batches
from tetradlab.errors import SettingError
from tetradlab.methods.embedding import KernelMeanEmbedding
from tetradlab.methods.training import Training
from tetradlab.model.graph import Model
from tetradlab.model.separation import are_t_separated
from tetradlab.model.splits import Splits, all_splits, count_splits
from tetradlab.progress import Progress, silent

SPLITS_A_SAMPLE = 45  # a larger model gives each sample a fresh random choice of its splits
_SAMPLES_A_STEP = 10


@dataclass(frozen=True)
class TrainingSet:
    embedding: KernelMeanEmbedding
    features: Floats  # (examples, width)
    labels: Booleans
    samples: Integers  # the number of each example's sample, within its graph

    def first(self, distributions: int) -> "TrainingSet":
        """The training set that fewer distributions per graph would have given."""
        keep = self.samples < distributions
        if keep.all():
            return self
        return TrainingSet(self.embedding, self.features[keep], self.labels[keep], self.samples[keep])


def count_examples(training: Training) -> int:
    sizes = (count_splits(len(model.observed)) for model in training.training_models().values())
    return training.distributions * sum(min(size, SPLITS_A_SAMPLE) for size in sizes)


def build_training_set(training: Training, progress: Progress = silent) -> TrainingSet:
    models, process, seed = training.training_models(), training.training_process(), training.training_seed
    known_graphs = list(Training.describe("training_graphs").choices)
    streams = {name: TEST_STREAM + 1 + known_graphs.index(name) for name in models}
    first = next(iter(models))
    embedding = KernelMeanEmbedding(training.weights, kind=training.embedding, random_state=seed)
    embedding.fit(draw(models[first], process, seed, [0], streams[first]).samples)

    total = count_examples(training)
    features = np.empty((total, embedding.width), dtype=np.float32)
    labels = np.empty(total, dtype=bool)
    numbers = np.empty(total, dtype=int)
    done = 0
    for name, model in models.items():
        start = done
        rng = np.random.default_rng([seed, streams[name]])
        step = _SAMPLES_A_STEP if count_splits(len(model.observed)) <= SPLITS_A_SAMPLE else 1
        for samples in sample_batches(model, process, seed, range(training.distributions), streams[name]):
            for block in blocks(len(samples), step):
                progress(done / total, "Embedding the training samples")
                splits = _training_splits(model, rng)
                embedded = embedding.embed(samples[block], splits)
                rows = slice(done, done + len(embedded) * splits.shape[1])
                features[rows] = embedded.reshape(-1, embedding.width)
                labels[rows] = np.tile(are_t_separated(model, splits), len(embedded))
                done = rows.stop
        numbers[start:done] = np.arange(done - start) * training.distributions // (done - start)
    if labels.all() or not labels.any():
        raise SettingError(
            f"The forest needs examples of both kinds, but {'every' if labels.all() else 'no'} split of "
            "the training graphs is t-separated. Add another training graph."
        )
    return TrainingSet(embedding, features, labels, numbers)


def _training_splits(model: Model, rng: np.random.Generator) -> Splits:
    splits = all_splits(len(model.observed))
    if splits.shape[1] <= SPLITS_A_SAMPLE:
        return splits
    return splits[:, rng.choice(splits.shape[1], SPLITS_A_SAMPLE, replace=False)]
