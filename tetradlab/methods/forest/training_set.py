"""Labelled embeddings for the forest to learn from."""

import itertools
from dataclasses import dataclass

import joblib
import numpy as np

from tetradlab.arrays import Booleans, Floats, Integers
from tetradlab.errors import SettingError
from tetradlab.methods.forest.embedding import KernelMeanEmbedding
from tetradlab.methods.training import Batch, Training
from tetradlab.progress import Progress, silent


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


def build_training_set(training: Training, progress: Progress = silent) -> TrainingSet:
    forest, batches = training.forest, list(training.batches())
    embedding = KernelMeanEmbedding(forest.weights, kind=forest.embedding, random_state=forest.training_seed)
    first_sample, _, _ = training.draw(batches[0]._replace(replicates=range(1)))
    embedding.fit(first_sample)

    *starts, total = itertools.accumulate((batch.examples for batch in batches), initial=0)
    features = np.empty((total, embedding.width), dtype=np.float32)
    labels, numbers = np.empty(total, dtype=bool), np.empty(total, dtype=int)

    def fill(batch: Batch, start: int) -> None:
        progress(start / total, "Embedding the training samples")
        samples, splits, separated = training.draw(batch)
        rows = slice(start, start + batch.examples)
        features[rows] = embedding.embed(samples, splits).reshape(-1, embedding.width)
        labels[rows] = np.tile(separated, len(samples))
        numbers[rows] = np.repeat(batch.replicates, len(separated))

    # One thread, unless joblib.parallel_config gives more.
    joblib.Parallel(require="sharedmem")(map(joblib.delayed(fill), batches, starts))
    if labels.all() or not labels.any():
        raise SettingError(
            f"The forest needs examples of both kinds, but {'every' if labels.all() else 'no'} split of "
            "the training graphs is t-separated. Add another training graph."
        )
    return TrainingSet(embedding, features, labels, numbers)
