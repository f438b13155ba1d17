"""One statistic for all the tetrads that a model implies.

B is an orthonormal basis for the gradients of those tetrads at the fitted matrix, r = B'(s - sigma) and
T = n r' (B' Gamma B)^-1 r, with Gamma the normal-theory covariance of s at the fit. No choice of tetrads
is left. Dividing T by `scaling` makes it hold under heavy tails, as in Satorra and Bentler (1994).
"""

from dataclasses import dataclass

import numpy as np

from tetradlab.arrays import Floats, blocks
from tetradlab.methods.fitting import Fit
from tetradlab.methods.moments import normal_covariance, tetrad_gradients
from tetradlab.model.splits import Splits

_SPLITS_PER_BLOCK = 400_000  # bounds the memory for the gradients

# What counts as rounding error.
_ZERO = 1e-12
_ZERO_SINGULAR_VALUE = 1e-6  # the root of that
_ZERO_EIGENVALUE_RATIO = 1e-11  # to the largest; this decides the degrees of freedom


@dataclass(frozen=True, eq=False)
class JointStatistic:
    n: int
    whitened_basis: Floats  # (df, pairs): (B' Gamma B)^-1/2 B'
    residual: Floats  # (df,): that basis applied to s - sigma

    @property
    def df(self) -> int:
        return len(self.residual)

    @property
    def value(self) -> float:
        return float(self.n * self.residual @ self.residual)

    def scaling(self, empirical: Floats) -> float:
        """tr((B' Gamma B)^-1 B' Gamma_sample B) / df."""
        return float(np.vdot(self.whitened_basis @ empirical, self.whitened_basis)) / self.df

    def drop_for_pairs(self) -> Floats:
        """How much of T goes when one pair's covariance is left free."""
        lengths = np.square(self.whitened_basis).sum(axis=0)
        return np.where(
            lengths > _ZERO, self.n * (self.residual @ self.whitened_basis) ** 2 / (lengths + 1e-300), 0
        )

    def drop_for(self, pairs: np.ndarray) -> tuple[float, int]:
        """The same for several pairs at once, with its degrees of freedom."""
        vectors, singular, _ = np.linalg.svd(self.whitened_basis[:, pairs], full_matrices=False)
        explained = self.residual @ vectors[:, singular > _ZERO_SINGULAR_VALUE]
        return float(self.n * explained @ explained), len(explained)


def joint_statistic(fit: Fit, implied: Splits, n: int) -> JointStatistic:
    basis = _gradient_basis(fit.implied, implied)
    root = np.linalg.cholesky(basis.T @ normal_covariance(fit.implied) @ basis)
    whitened = np.linalg.solve(root, basis.T)
    return JointStatistic(
        n=n,
        whitened_basis=whitened,
        residual=whitened @ (fit.sample - fit.implied)[np.triu_indices(len(fit.sample), 1)],
    )


def _gradient_basis(covariances: Floats, splits: Splits) -> Floats:
    count = len(covariances) * (len(covariances) - 1) // 2
    gram = np.zeros(count * count)
    for block in blocks(splits.shape[1], _SPLITS_PER_BLOCK):
        pairs, slopes = tetrad_gradients(covariances, splits[:, block])
        # Unit length, so that weakly correlated variables still count. Without a trek there is no gradient.
        lengths = np.linalg.norm(slopes, axis=0)
        slopes /= np.where(lengths > _ZERO, lengths, np.inf)
        gram += np.bincount(
            (pairs[:, None] * count + pairs).ravel(),
            weights=(slopes[:, None] * slopes).ravel(),
            minlength=len(gram),
        )
    eigenvalues, vectors = np.linalg.eigh(gram.reshape(count, count))
    return vectors[:, eigenvalues > max(_ZERO_EIGENVALUE_RATIO * eigenvalues[-1], _ZERO)]
