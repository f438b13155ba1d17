"""What a method may know before it sees data: how to make its own training set."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tetradlab.arrays import Booleans, blocks
from tetradlab.data.samples import Samples
from tetradlab.data.simulated import draw_samples
from tetradlab.errors import SettingError
from tetradlab.methods.forest.settings import OWN_MODEL, TRAINING_GRAPHS, ForestSettings
from tetradlab.model.graph import Model
from tetradlab.model.presets import preset
from tetradlab.model.separation import are_t_separated
from tetradlab.model.splits import Splits, all_splits, count_splits
from tetradlab.options import Composite
from tetradlab.simulation.process import Process
from tetradlab.simulation.simulator import TEST_STREAM

MAX_SPLITS_PER_SAMPLE = 45  # a larger model gives each sample a fresh random choice of its splits
_MAX_ROWS_FOR_DATA = 2000  # past this, embeddings hardly change
_COSINES_PER_BATCH = 25_000_000  # a few hundredths of a second, so that progress is reported often


class Batch(NamedTuple):
    """Some training samples of one graph, before they are drawn."""

    model: Model
    stream: int
    replicates: range

    @property
    def examples(self) -> int:
        return len(self.replicates) * _splits_per_sample(self.model)


@dataclass(frozen=True, repr=False)
class Training(Composite):
    """What a `Method`'s `build` is given: the settings of one cell, as far as training depends on them.

    Each setting of the process and of the forest is an attribute, such as `n`, `b` and `training_seed`.
    Equal trainings give equal scorers, so one scorer serves all the cells that have them.

    Attributes
    ----------
    process, forest
        The two groups of settings. The process has the training noise as its `noise`.
    own_model : Model or None
        What "own" among the training graphs stands for.

    Examples
    --------
    >>> import tetradlab as tl
    >>> training = tl.Training().replace(n=50, distributions=5, training_graphs=["one-t-separation"])
    >>> samples, splits, labels = next(training.labelled_samples())
    >>> samples.values.shape, splits.shape, labels.tolist()
    ((5, 4, 50), (4, 3), [True, False, False])
    """

    process: Process = Process()
    forest: ForestSettings = ForestSettings()
    own_model: Model | None = None

    @staticmethod
    def of(process: Process, forest: ForestSettings, model: Model | None) -> "Training":
        """For judging samples of `model` that this process makes."""
        if forest.training_noise is not None:
            process = process.replace(noise=forest.training_noise)
            forest = forest.replace(training_noise=None)
        return Training(process, forest, model if OWN_MODEL in forest.training_graphs else None)

    @staticmethod
    def for_data(n: int) -> "Training":
        """The defaults, at about the size of a user's sample."""
        return Training(Process(n=min(int(float(f"{n:.1g}")), _MAX_ROWS_FOR_DATA)))

    def graphs(self) -> dict[int, Model]:
        """The training graphs by their random streams, none of which is that of the test data."""
        listed = list(dict.fromkeys([*TRAINING_GRAPHS, *self.forest.training_graphs]))
        return {TEST_STREAM + 1 + listed.index(g): self._model(g) for g in self.forest.training_graphs}

    def count_examples(self) -> int:
        return self.forest.distributions * sum(map(_splits_per_sample, self.graphs().values()))

    def batches(self) -> Iterator[Batch]:
        for stream, model in self.graphs().items():
            splits, size = count_splits(len(model.observed)), 1.0
            if splits <= MAX_SPLITS_PER_SAMPLE:
                size = _COSINES_PER_BATCH / (splits * self.process.n * max(100, self.forest.weights))
            for block in blocks(self.forest.distributions, size):
                yield Batch(model, stream, range(block.start, block.stop))

    def draw(self, batch: Batch) -> tuple[Samples, Splits, Booleans]:
        seed, splits = self.forest.training_seed, all_splits(len(batch.model.observed))
        if splits.shape[1] > MAX_SPLITS_PER_SAMPLE:
            rng = np.random.default_rng([seed, batch.stream, batch.replicates.start])
            splits = splits[:, rng.choice(splits.shape[1], size=MAX_SPLITS_PER_SAMPLE, replace=False)]
        samples = draw_samples(batch.model, self.process, seed, batch.replicates, batch.stream)
        return samples, splits.astype(np.intp), are_t_separated(batch.model, splits)

    def labelled_samples(self) -> Iterator[tuple[Samples, Splits, Booleans]]:
        """What the forest learns from: batches of samples, their splits, and which are t-separated."""
        return map(self.draw, self.batches())

    def __repr__(self) -> str:
        return f"Training({', '.join(f'{name}={self.texts()[name]}' for name in self.changed())})"

    def _model(self, graph: str | Model) -> Model:
        if isinstance(graph, Model):
            return graph
        if graph != OWN_MODEL:
            return preset(graph)
        if self.own_model is None:
            raise SettingError(
                "There is no model for “own” to stand for. List the model itself as a training graph."
            )
        self.own_model.require_tetrads()
        return self.own_model


def _splits_per_sample(model: Model) -> int:
    return min(count_splits(len(model.observed)), MAX_SPLITS_PER_SAMPLE)
