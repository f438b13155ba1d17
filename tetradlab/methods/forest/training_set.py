"""Labelled embeddings for the forest to learn from."""

from dataclasses import dataclass

import joblib
import numpy as np

from tetradlab.arrays import Booleans, Floats, Integers, blocks
from tetradlab.data.simulated import draw_samples
from tetradlab.errors import SettingError
from tetradlab.methods.forest.embedding import KernelMeanEmbedding
from tetradlab.methods.training import Training
from tetradlab.model.graph import Model
from tetradlab.model.separation import are_t_separated
from tetradlab.model.splits import Splits, all_splits, count_splits
from tetradlab.progress import Progress, silent
from tetradlab.simulation.simulator import TEST_STREAM

SPLITS_PER_SAMPLE = 45  # a larger model gives each sample a fresh random choice of its splits
_COSINES_PER_STEP = 25_000_000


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
    return training.distributions * sum(min(size, SPLITS_PER_SAMPLE) for size in sizes)


def build_training_set(training: Training, progress: Progress = silent) -> TrainingSet:
    models, process, seed = training.training_models(), training.training_process(), training.training_seed
    known_graphs = list(Training.describe("training_graphs").choices)
    streams = {name: TEST_STREAM + 1 + known_graphs.index(name) for name in models}
    first = next(iter(models))
    embedding = KernelMeanEmbedding(training.weights, kind=training.embedding, random_state=seed)
    embedding.fit(draw_samples(models[first], process, seed, [0], streams[first]))

    total = count_examples(training)
    features = np.empty((total, embedding.width), dtype=np.float32)
    labels, numbers = np.empty(total, dtype=bool), np.empty(total, dtype=int)

    def fill(name: str, samples: range, start: int) -> None:
        progress(start / total, "Embedding the training samples")
        splits = _training_splits(models[name], [seed, streams[name], samples.start])
        rows = slice(start, start + len(samples) * splits.shape[1])
        drawn = draw_samples(models[name], process, seed, samples, streams[name])
        features[rows] = embedding.embed(drawn, splits).reshape(-1, embedding.width)
        labels[rows] = np.tile(are_t_separated(models[name], splits), len(samples))
        numbers[rows] = np.repeat(samples, splits.shape[1])

    steps, start = [], 0
    for name, model in models.items():
        splits = count_splits(len(model.observed))
        size = _COSINES_PER_STEP / (splits * training.n * max(100, training.weights))
        for block in blocks(training.distributions, size if splits <= SPLITS_PER_SAMPLE else 1):
            steps.append(joblib.delayed(fill)(name, range(block.start, block.stop), start))
            start += (block.stop - block.start) * min(splits, SPLITS_PER_SAMPLE)
    joblib.Parallel(require="sharedmem")(steps)  # one thread, unless joblib.parallel_config gives more
    if labels.all() or not labels.any():
        raise SettingError(
            f"The forest needs examples of both kinds, but {'every' if labels.all() else 'no'} split of "
            "the training graphs is t-separated. Add another training graph."
        )
    return TrainingSet(embedding, features, labels, numbers)


def _training_splits(model: Model, seed: list[int]) -> Splits:
    splits = all_splits(len(model.observed))
    if splits.shape[1] <= SPLITS_PER_SAMPLE:
        return splits
    return splits[:, np.random.default_rng(seed).choice(splits.shape[1], SPLITS_PER_SAMPLE, replace=False)]
