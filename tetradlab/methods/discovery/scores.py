"""Judge splits by discovering a model in the sample and reading off its t-separations."""

import numpy as np

from tetradlab.arrays import Floats
from tetradlab.data.samples import Samples
from tetradlab.methods.discovery.discover import discover
from tetradlab.methods.method import Workload
from tetradlab.model.separation import are_t_separated
from tetradlab.model.splits import Splits


def found_model_scores(samples: Samples, splits: Splits) -> Floats:
    """1 where the discovered model t-separates the split, and 0 elsewhere."""
    models = (discover(samples[k : k + 1]) for k in range(len(samples)))
    return np.array([are_t_separated(model, splits) for model in models], dtype=float)


def discovery_seconds(variables: int) -> float:
    return 0.003 + 6e-6 * variables**3


def found_model_seconds(work: Workload) -> float:
    return discovery_seconds(work.variables)
