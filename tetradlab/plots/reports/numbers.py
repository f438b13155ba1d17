"""How reports print numbers."""

import math

_SMALLEST_PVALUE = 0.001


def signed(value: float, decimals: int = 3) -> str:
    if math.isnan(value):
        return "undefined"
    return f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−")


def percentage(share: float) -> str:
    return "undefined" if math.isnan(share) else f"{signed(100 * share, 1)}%"


def pvalue(value: float) -> str:
    return f"< {_SMALLEST_PVALUE}" if value < _SMALLEST_PVALUE else signed(value)
