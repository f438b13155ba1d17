"""What the network sees of a sample. Nothing here changes with row order, units or a column's sign.

The bare factors and offsets in the formulas only scale and centre the features. The shipped weights were
trained with every number here, so a change to one calls for training them again.
"""

from typing import NamedTuple

import numpy as np

from tetradlab.arrays import Floats, blocks
from tetradlab.data.samples import Samples
from tetradlab.methods.normal_scores import normal_scores
from tetradlab.methods.tests.wishart import wishart_statistics
from tetradlab.methods.tetrads import SplitCorrelations
from tetradlab.model.splits import Splits

# Sizes past those of training are presented as the largest that the network knows.
MAX_TRAINING_ROWS = 10_000
MAX_TRAINING_VARIABLES = 32

_TRANSFORMS = 6  # three odd ones (raw, normal scores, cube), then three even ones
_VIEWS = [0, 1, 3]  # the transforms whose own tetrads are used: raw, normal scores, square
_ROWS_PER_BLOCK = 20_000  # bounds the memory for the transformed rows
_REFERENCE_ROWS = 1001  # z-scores are computed at this n, and then rescaled
_SHRINKAGE = 0.001  # of the views, so that copies and sums of columns leave them invertible
# The sizes at which the two features that give the sample's size are zero.
_TYPICAL_ROWS = 700
_TYPICAL_VARIABLES = 12


class SampleFeatures(NamedTuple):
    pairs: Floats  # (samples, variables, variables, features)
    views: Floats  # (samples, views, variables, variables): correlation matrices
    n: Floats  # (samples,)


def sample_features(samples: Samples) -> SampleFeatures:
    n = min(samples.n, MAX_TRAINING_ROWS)
    pairs, views = zip(*(_describe(v, n) for v in samples.require_rows("The classifier")), strict=True)
    return SampleFeatures(np.stack(pairs), np.stack(views), np.full(len(pairs), n, dtype=np.float32))


def split_features(features: SampleFeatures, splits: Splits) -> Floats:
    """Tetrad z-scores of each split and of its quartet's other two: (samples, splits, features)."""
    count, views, size, _ = features.views.shape
    # A z-score at n rows is close to sqrt(n) times that at one row, so one call serves every n.
    reference = Samples(names=(), n=_REFERENCE_ROWS, matrices=features.views.reshape(-1, size, size))
    scale = np.repeat(np.sqrt((features.n - 2) / (_REFERENCE_ROWS - 2)), views)[:, None]
    own, second, third = (
        np.log1p(np.abs(wishart_statistics(reference, splits[order])) * scale)
        for order in ([0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2])
    )
    r = SplitCorrelations(reference.correlations, splits)
    products = np.abs(r.ac * r.bd) + np.abs(r.ad * r.bc)
    relative = np.abs(r.tetrad) / (products + 1e-3)
    columns = [own, np.minimum(second, third), np.maximum(second, third), 2 * relative, 2 * np.sqrt(products)]
    stacked = np.stack(columns, axis=1, dtype=np.float32).reshape(count, -1, splits.shape[1])
    return stacked.transpose(0, 2, 1) - np.float32(0.7)


def _describe(values: Floats, n: int) -> tuple[Floats, Floats]:
    size = len(values)
    r = _transformed_correlations(values)  # (transform, transform, variable, variable)
    views = (1 - _SHRINKAGE) * r[_VIEWS, _VIEWS] + _SHRINKAGE * np.eye(size)

    squares = values * values
    skew, kurtosis = np.vecdot(squares, values), np.vecdot(squares, squares)
    skew, kurtosis = skew / values.shape[1], kurtosis / values.shape[1]
    # Soft signs turn features that flip with a column into ones that do not, without a jump at zero.
    together = np.tanh((r[0, 0] + r[1, 1]) * n**0.5 / 2)
    leaning = np.tanh(skew * (n / 24) ** 0.5)
    mixed = r[3:, :3].reshape(9, size, size)
    directed = np.concatenate(
        [np.abs(mixed), mixed[[0, 1, 3]] * leaning, [r[3, 0] * together * leaning[:, None]]]
    )
    correlations = np.concatenate(
        [r[:3, :3].reshape(9, size, size) * together, r[3:, 3:].reshape(9, size, size), directed, directed.mT]
    )
    own = np.stack(
        [np.log(kurtosis / 3), np.arcsinh(np.abs(skew)), 10 * (1 - r[0, 1].diagonal()), r[3, 4].diagonal()]
    )
    constants = np.array(
        [np.log(n / _TYPICAL_ROWS), np.log(min(size, MAX_TRAINING_VARIABLES) / _TYPICAL_VARIABLES)]
    )
    planes = [
        np.arcsinh(8 * correlations) * 0.7,
        3 * np.abs(views),
        np.log1p(np.abs(views) * n**0.5) - 1,
        *(_against_the_rest(view, n) for view in views),
        np.broadcast_to(own[:, :, None], (len(own), size, size)),
        np.broadcast_to(own[:, None, :], (len(own), size, size)),
        np.broadcast_to(constants[:, None, None], (2, size, size)),
    ]
    pairs = np.concatenate(planes, dtype=np.float32) * (1 - np.eye(size, dtype=np.float32))
    return pairs.transpose(1, 2, 0), views.astype(np.float32)


def _transformed_correlations(values: Floats) -> Floats:
    size, n = values.shape
    scores = normal_scores(values)
    products, sums = np.zeros((_TRANSFORMS * size,) * 2), np.zeros(_TRANSFORMS * size)
    for rows in blocks(n, _ROWS_PER_BLOCK):
        x, z = values[:, rows], scores[:, rows]
        square = x * x
        table = np.concatenate([x, z, square * x, square, np.abs(z), square * square])
        products += table @ table.T
        sums += table.sum(axis=1)
    covariance = products / n - np.outer(sums, sums) / n**2
    scale = np.sqrt(covariance.diagonal() + 1e-6)  # an even transform of a balanced binary item is constant
    correlations = covariance / np.outer(scale, scale)
    return correlations.reshape(_TRANSFORMS, size, _TRANSFORMS, size).transpose(0, 2, 1, 3)


def _against_the_rest(view: Floats, n: int) -> Floats:
    """Each pair's partial correlation, and its two canonical correlations with all other variables."""
    size = len(view)
    precision = np.linalg.inv(view + np.eye(size) * (size / n) ** 2)
    own = precision.diagonal()
    trace = own[:, None] + own + 2 * view * precision
    determinant = (1 - view * view) * (np.outer(own, own) - precision * precision)
    gap = np.sqrt(np.maximum(trace * trace / 4 - determinant, 0))
    first, second = (np.log(np.maximum(trace / 2 + sign * gap, 1)) for sign in (1, -1))
    partial = -precision / np.sqrt(np.outer(own, own)) * np.tanh(view * n**0.5)
    return np.stack(
        [np.arcsinh(partial * n**0.5 / 2), 2 * np.sqrt(first + 1e-3), np.log1p(second * n / (size - 3))]
    )
