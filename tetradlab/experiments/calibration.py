"""Do the general classifier's probabilities mean what they say, on graphs that it has not seen?"""

from dataclasses import dataclass

import numpy as np

from tetradlab.arrays import Floats
from tetradlab.experiments.truth import choose_splits
from tetradlab.methods.general.cases import HELD_OUT, SIZES, random_case
from tetradlab.methods.general.classifier import general_classifier
from tetradlab.progress import Progress, silent

_BINS = 10
_SPLITS_PER_GRAPH = 300


@dataclass(frozen=True)
class Reliability:
    """For each bin of probabilities. Every graph has the same weight, whatever its size."""

    graphs: int
    weight: Floats
    predicted: Floats
    observed: Floats

    @property
    def error(self) -> float:
        """The expected calibration error."""
        return float(self.weight @ np.abs(self.predicted - self.observed))


def reliability(graphs: int, progress: Progress = silent) -> Reliability:
    sizes = np.random.default_rng(0).choice(list(SIZES), graphs, p=list(SIZES.values()))
    sums = np.zeros((3, _BINS))
    for index, size in enumerate(sizes.tolist()):
        progress(index / graphs, "Classifying held-out graphs")
        case = random_case(0, HELD_OUT, size, index)
        truth = choose_splits(case.model, _SPLITS_PER_GRAPH, index)
        probability = general_classifier()(case.samples, truth.splits)[0]
        bins = np.minimum((probability * _BINS).astype(int), _BINS - 1)
        for total, values in zip(sums, (None, probability, truth.separated), strict=True):
            total += np.bincount(bins, values, _BINS) / len(bins)
    weight, predicted, observed = sums[:, sums[0] > 0]
    return Reliability(graphs, weight / graphs, predicted / weight, observed / weight)
