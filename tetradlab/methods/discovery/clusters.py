"""Clusters of indicators that share a latent, in the spirit of Kummerfeld and Ramsey's (2016) FOFC.

Two pure indicators a, b of one latent make every tetrad ab|cd vanish. Variables are merged in the order of
how nearly that holds, and each stage of the merging is scored as a factor model.
"""

import numpy as np

from tetradlab.arrays import Floats, Integers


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
    for step, (left, right, *_) in enumerate(linkage(distances[np.triu_indices(size, 1)], "average")):
        labels = np.where((labels == left) | (labels == right), size + step, labels)
        counts = np.bincount(labels)
        if 2 * counts[counts > 1].sum() >= size:
            for smallest in (2, 3):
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
    loadings = 0.7 * np.sign(r[np.arange(size), leaders[labels]] + 1e-12)
    for _ in range(6):
        pattern = members * loadings[:, None]
        weight = np.square(pattern).sum(axis=0)
        factors = np.clip(pattern.T @ others @ pattern / (np.outer(weight, weight) + 1e-12), -0.97, 0.97)
        np.fill_diagonal(factors, 1)
        design = factors[np.ix_(labels, labels)] * loadings * (1 - np.eye(size))
        best = np.vecdot(design, others) / (np.vecdot(design, design) + 1e-12)
        loadings = np.clip(0.4 * loadings + 0.6 * best, -0.98, 0.98)
    implied = factors[np.ix_(labels, labels)] * np.outer(loadings, loadings)
    np.fill_diagonal(implied, 1)
    eigenvalues, vectors = np.linalg.eigh(implied)
    eigenvalues = np.maximum(eigenvalues, 0.02)
    deviance = np.log(eigenvalues).sum() + (np.vecdot(vectors.T @ r, vectors.T) / eigenvalues).sum()
    # A factor of two indicators is no more than a correlated error, so it pays for one as well.
    parameters = count * (count - 1) / 2 + 2 * count + 3 * (members.sum(axis=0) < 3).sum()
    return float(n * deviance + np.log(n) * parameters)
