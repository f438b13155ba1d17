"""The tests of Bollen and Ting (1993), for comparing with published work."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tetradlab.data.samples import Data
from tetradlab.data.selection import require_full_rank, select
from tetradlab.errors import DataError, ModelError
from tetradlab.methods.confirmatory.confirm import confirm
from tetradlab.methods.confirmatory.confirmation import format_chi_square
from tetradlab.methods.moments import normal_covariance, tetrad_gradients
from tetradlab.model.graph import Model
from tetradlab.model.separation import are_t_separated
from tetradlab.model.splits import all_splits, split_name


@dataclass(frozen=True)
class ChiSquare:
    statistic: float
    df: int

    @property
    def pvalue(self) -> float:
        from scipy.special import chdtrc

        return float(chdtrc(self.df, self.statistic))

    def __str__(self) -> str:
        return format_chi_square(self.statistic, self.df, self.pvalue)


def bollen_ting(data: Data, splits: Sequence[Sequence[str] | Sequence[Sequence[str]]]) -> ChiSquare:
    """n t' V^-1 t for splits given as (a, b, c, d) or ((a, b), (c, d)), with V from normal theory.

    The value depends on which non-redundant set is given; `confirm` leaves no such choice.
    """
    named = [
        [name for part in split for name in ([part] if isinstance(part, str) else part)] for split in splits
    ]
    for split in named or [[]]:
        if len(split) != 4 or len(set(split)) != 4:
            raise ModelError(f"Each tetrad needs four different variables, not “{', '.join(split)}”.")
    names = list(dict.fromkeys(name for split in named for name in split))
    samples = select(data, names)
    require_full_rank(samples)
    if len(named) > (most := len(names) * (len(names) - 3) // 2):
        raise ModelError(f"The set is redundant: {len(names)} variables allow at most {most} tetrads.")
    r = samples.correlations[0]
    pairs, slopes = tetrad_gradients(
        r, np.array([[names.index(name) for name in split] for split in named]).T
    )
    gamma = normal_covariance(r)
    jacobian = np.zeros((len(named), len(gamma)))
    jacobian[np.arange(len(named)), pairs] = slopes
    new = np.abs(np.linalg.qr(jacobian.T).R.diagonal()) > 1e-8 * np.linalg.norm(jacobian, axis=1)
    if not new.all():
        raise ModelError(f"The tetrad {split_name(*named[int(new.argmin())])} follows from those before it.")
    tetrads = slopes[0] * slopes[1] - slopes[2] * slopes[3]
    return ChiSquare(
        float(samples.n * tetrads @ np.linalg.solve(jacobian @ gamma @ jacobian.T, tetrads)), len(named)
    )


@dataclass(frozen=True)
class NestedTest(ChiSquare):
    """A small p-value speaks against the extra tetrads of the stricter model."""

    stricter: Model


def compare_nested(first: Model, second: Model, data: Data, *, robust: bool | None = None) -> NestedTest:
    """The difference of two joint statistics, for models of which one implies all the other's tetrads."""
    if odd := set(first.observed) ^ set(second.observed):
        raise ModelError(
            f"The models need the same observed variables; only one has {', '.join(sorted(odd))}."
        )
    splits = all_splits(len(first.observed))
    one = are_t_separated(first, splits)
    other = are_t_separated(second.replace(observed=first.observed), splits)
    if (one == other).all():
        raise ModelError("The two models imply the same tetrads, so tetrads cannot tell them apart.")
    if (one & ~other).any() and (other & ~one).any():
        raise ModelError("The models do not nest: each implies a tetrad that the other does not.")
    ordered = (first, second) if one.sum() > other.sum() else (second, first)
    strict, loose = (confirm(model, data, robust=robust) for model in ordered)
    if loose.status == "no tetrads" and strict.status == "tested":
        return NestedTest(strict.statistic, strict.df, strict.model)
    for result in (strict, loose):
        if result.status != "tested":
            raise DataError(result.reason)
    df = strict.df - loose.df
    if df < 1:
        raise ModelError(
            "The stricter model's extra tetrads follow from the others, so there is nothing to test."
        )
    # Satorra and Bentler's (2001) scaling of a difference, which can fail to be positive in small samples.
    scaling = (strict.df * strict.scaling - loose.df * loose.scaling) / df
    difference = strict.statistic * strict.scaling - loose.statistic * loose.scaling
    return NestedTest(max(0.0, difference) / (scaling if scaling > 0 else strict.scaling), df, strict.model)
