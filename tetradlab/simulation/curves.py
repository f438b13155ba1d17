"""The shapes that a bent arrow can take: ours, by name, or a user's own function."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from tetradlab.arrays import Floats
from tetradlab.errors import SettingError

Curve = Callable[[Floats, int], Floats]  # of the parent's values and the arrow's degree

_LARGEST_EXPONENT = 30  # so that a sum of squares stays finite


def _power(x: Floats, degree: int) -> Floats:
    power = x.copy()
    for _ in range(degree - 1):  # many times faster than a general power
        power *= x
    return power


CURVES: dict[str, Curve] = {
    "power": _power,
    "saturating": lambda x, degree: 2 * np.tanh(degree * x),
    "kink": lambda x, degree: degree * np.maximum(x, 0),
    "exponential": lambda x, degree: np.exp(np.minimum(degree * x / 3, _LARGEST_EXPONENT)),
    "wave": lambda x, degree: 2 * np.sin(degree * x / 2),
}


@dataclass(frozen=True)
class OwnCurve:
    """A user's `f(x)` or `f(x, degree)`. What it returns is checked, since a NaN would spread unseen."""

    function: Callable[..., Any]
    name: str
    takes_degree: bool

    def __call__(self, x: Floats, degree: int) -> Floats:
        arguments = (x, degree) if self.takes_degree else (x,)
        try:
            with np.errstate(all="ignore"):
                y = np.asarray(self.function(*arguments), dtype=float)
        except (TypeError, ValueError) as error:
            raise SettingError(f"The curve {self} must map an array to an array: {error}") from error
        if y.shape != x.shape:
            raise SettingError(f"The curve {self} must return one value for each value of x.")
        with np.errstate(over="ignore"):
            infinite = ~np.isfinite(y * y)
        if infinite.any():
            raise SettingError(f"The curve {self} is undefined or too large at x = {x[infinite][0]:.3g}.")
        return y

    def __str__(self) -> str:
        return self.name


def as_own_curve(value: Any) -> OwnCurve | None:
    if isinstance(value, OwnCurve):
        return value
    if not callable(value):
        return None
    name = getattr(value, "__name__", "").strip("<>") or "own"
    if name in CURVES:
        name = f"own {name}"
    return OwnCurve(value, name, takes_degree=_takes_degree(value))


def _takes_degree(function: Callable[..., Any]) -> bool:
    """A second parameter with a default is the degree only by that name: `lambda x, k=k` binds a constant."""
    if isinstance(function, np.ufunc):
        return function.nin > 1
    try:
        _, second, *_ = inspect.signature(function).parameters.values()
    except ValueError:  # it has one parameter, or is compiled and does not say
        return False
    return second.kind <= second.POSITIONAL_OR_KEYWORD and (
        second.default is second.empty or second.name == "degree"
    )
