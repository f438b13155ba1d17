"""The correlations that a simulated sample tends to as it grows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tetradlab.arrays import Floats
from tetradlab.model.graph import Edge, Model
from tetradlab.model.splits import NamedSplit
from tetradlab.simulation.process import MIN_ROWS, Process
from tetradlab.simulation.simulator import draw

LARGE_SAMPLE_ROWS = 200_000
_VALUES = 4_000_000
_BATCHES = 20


@dataclass(frozen=True)
class LargeSample:
    block: Floats  # correlations of (a, b) with (c, d)
    tetrad: float
    error: float  # the tetrad's standard error; 0 if it is exact
    rows: int | None  # None if exact


def large_sample_tetrad(model: Model, process: Process, seed: int, split: NamedSplit) -> LargeSample:
    """Under the coefficients of the first replicate: exact if it is linear, else from one large sample."""
    first, second = model.indices(split).reshape(2, 2)
    small = draw(model, process.replace(n=MIN_ROWS), seed, [0])
    if not process.bends(model):
        correlations = np.eye(len(model.families))
        for node, parents in model.families:
            if parents:
                arrows = [small.arrows[parent, node] for parent in parents]
                slopes = np.array([arrow.slope[0] + arrow.weight[0] for arrow in arrows])
                effect = slopes @ correlations[list(parents)]
                scale = np.sqrt(effect[list(parents)] @ slopes * (1 + small.noise[node, 0] ** 2))
                correlations[node] = correlations[:, node] = effect / scale
                correlations[node, node] = 1
        block = correlations[np.ix_(first, second)]
        return LargeSample(block, round(float(np.linalg.det(block)), 12) + 0.0, 0.0, None)

    rows = min(LARGE_SAMPLE_ROWS, _VALUES // len(model.families)) // _BATCHES * _BATCHES
    values = draw(model, process.replace(n=rows), seed, [0]).values[:, 0]
    left, right = (values[pair].reshape(2, _BATCHES, -1).swapaxes(0, 1) for pair in (first, second))
    sums = left @ right.mT
    block = sums.sum(axis=0) / rows
    leaving_one_out = np.linalg.det((rows * block - sums) / (rows - rows / _BATCHES))
    error = float(leaving_one_out.std() * np.sqrt(_BATCHES - 1))  # the jackknife
    return LargeSample(block, float(np.linalg.det(block)), error, rows)


def implied_correlations(model: Model, coefficients: Mapping[Edge, float]) -> Floats:
    """Of all nodes, for standardised linear variables with these path coefficients and error covariances."""
    index = {name: position for position, name in enumerate(model.nodes)}
    paths, errors = np.zeros((2, len(index), len(index)))
    for edge, value in coefficients.items():
        u, v = index[edge.source], index[edge.target]
        if edge.bidirected:
            errors[u, v] = errors[v, u] = value
        else:
            paths[v, u] = value
    effects = np.linalg.inv(np.eye(len(index)) - paths)
    # Each error variance is whatever brings its node's variance to 1.
    errors += np.diag(np.linalg.solve(effects**2, 1 - (effects @ errors @ effects.T).diagonal()))
    return effects @ errors @ effects.T


def partial_correlation(correlations: Floats, variables: Sequence[int]) -> float:
    """Of the first two variables, with the others held fixed."""
    precision = np.linalg.inv(correlations[np.ix_(variables, variables)])
    return float(-precision[0, 1] / np.sqrt(precision[0, 0] * precision[1, 1]))
