"""Clusters of indicators that share a latent, in the spirit of Kummerfeld and Ramsey's (2016) FOFC.

Two pure indicators a, b of one latent make every tetrad ab|cd vanish. Variables are merged in the order of
how nearly that holds, and each stage of the merging is scored as a factor model.
"""

import numpy as np

from tetradlab.arrays import Floats, Integers
from tetradlab.methods.discovery.search import FULL_CLUSTER

# These only rank the partitions that the search starts from. How they were chosen is not recorded.
_CLUSTERED_SHARE = 0.5  # a stage of the merging counts once this share of the variables is in clusters
_SMALLEST_CLUSTERS = (2, FULL_CLUSTER)  # each is tried; the members of smaller clusters are strays
_STARTING_LOADING = 0.7
_ROUNDS = 6  # of least squares
_STEP = 0.6  # the weight of a round's new loadings against the old ones
# Bounds that keep a rough fit's correlations possible and its matrix invertible.
_MAX_FACTOR_CORRELATION = 0.97
_MAX_LOADING = 0.98
_MIN_EIGENVALUE = 0.02
# Parameters that the BIC counts, beside the factors' correlations.
_PARAMETERS_PER_FACTOR = 2
_PARAMETERS_PER_SMALL_FACTOR = 3  # on top, since a factor of two indicators is only a correlated error


def tetrad_distances(r: Floats) -> Floats:
    """For each pair ab, the root of the summed squares of all its tetrads ab|cd, scaled to 0..1.

    By the Cauchy-Binet formula that sum is a 2x2 determinant, so no split has to be listed.
    """
    others = r - np.eye(len(r))
    shared = others @ others
    own = shared.diagonal()[:, None] - others**2
    return np.sqrt(np.clip(1 - shared**2 / (own * own.T + 1e-300), 0, 1)) * (1 - np.eye(len(r)))


def candidate_partitions(r: Floats, n: float, distances: Floats) -> list[Integers]:
    """Cluster labels for the variables, the partition with the best BIC first."""
    return sorted(partitions(distances), key=lambda partition: _bic(r, n, partition))


def partitions(distances: Floats) -> list[Integers]:
    """The stages of average-linkage merging, with variables outside any cluster put into the nearest."""
    from scipy.cluster.hierarchy import linkage

    size = len(distances)
    labels = np.arange(size)
    found = {}
    merges = linkage(distances[np.triu_indices(size, 1)], method="average")
    for step, (left, right, *_) in enumerate(merges):
        labels = np.where((labels == left) | (labels == right), size + step, labels)
        counts = np.bincount(labels)
        if counts[counts > 1].sum() >= _CLUSTERED_SHARE * size:
            for smallest in _SMALLEST_CLUSTERS:
                if (counts >= smallest).any():
                    partition = _with_strays_placed(labels, np.flatnonzero(counts >= smallest), distances)
                    found[partition.tobytes()] = partition
    return list(found.values())


def _with_strays_placed(labels: Integers, kept: Integers, distances: Floats) -> Integers:
    members = labels[:, None] == kept
    nearest = np.where(
        members.any(axis=1),
        members.argmax(axis=1),
        (distances @ members / members.sum(axis=0)).argmin(axis=1),
    )
    _, first, inverse = np.unique(nearest, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse]  # numbered by first member, so that equal partitions match


def _bic(r: Floats, n: float, labels: Integers) -> float:
    """Of a correlated-factor model, at loadings from a few rounds of least squares."""
    size, count = len(r), int(labels.max()) + 1
    members = labels[:, None] == np.arange(count)
    others = r - np.eye(size)
    within = others * (labels[:, None] == labels)
    leaders = (np.abs(within).sum(axis=1)[:, None] * members).argmax(axis=0)
    loadings = _STARTING_LOADING * np.sign(r[np.arange(size), leaders[labels]] + 1e-12)
    for _ in range(_ROUNDS):
        pattern = members * loadings[:, None]
        weight = np.square(pattern).sum(axis=0)
        factors = pattern.T @ others @ pattern / (np.outer(weight, weight) + 1e-12)
        factors = np.clip(factors, -_MAX_FACTOR_CORRELATION, _MAX_FACTOR_CORRELATION)
        np.fill_diagonal(factors, 1)
        design = factors[np.ix_(labels, labels)] * loadings * (1 - np.eye(size))
        best = np.vecdot(design, others) / (np.vecdot(design, design) + 1e-12)
        loadings = np.clip((1 - _STEP) * loadings + _STEP * best, -_MAX_LOADING, _MAX_LOADING)
    implied = factors[np.ix_(labels, labels)] * np.outer(loadings, loadings)
    np.fill_diagonal(implied, 1)
    eigenvalues, vectors = np.linalg.eigh(implied)
    eigenvalues = np.maximum(eigenvalues, _MIN_EIGENVALUE)
    deviance = np.log(eigenvalues).sum() + (np.vecdot(vectors.T @ r, vectors.T) / eigenvalues).sum()
    small = (members.sum(axis=0) < FULL_CLUSTER).sum()
    parameters = (
        count * (count - 1) / 2 + _PARAMETERS_PER_FACTOR * count + _PARAMETERS_PER_SMALL_FACTOR * small
    )
    return float(n * deviance + np.log(n) * parameters)
