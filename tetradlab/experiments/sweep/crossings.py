"""Read a sweep for the value at which a rate crosses a target, such as the sample size that is needed."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from tetradlab.methods.catalogue import get_method


def crossings(
    table: pd.DataFrame, axis: str, others: Sequence[str], rate: str, target: float
) -> pd.DataFrame:
    """One row for each model, method and value of the other axes, with the answer in words."""
    rows = []
    for (model, method, *values), cells in table.groupby(["model", "method", *others], sort=False):
        line = cells.sort_values(axis)
        answer = _crossing(axis, line[axis].to_numpy(), line[rate].to_numpy(), target)
        label = get_method(str(method)).label
        rows.append(
            {"model": model, "method": label, **dict(zip(others, values, strict=True)), "answer": answer}
        )
    return pd.DataFrame(rows)


def _crossing(axis: str, x: np.ndarray, rates: np.ndarray, target: float) -> str:
    if np.isnan(rates).all():
        return "undefined for this model"
    enough = rates >= target
    if enough.all():
        return f"at least {target:.0%} at every {axis} tried"
    if not enough.any():
        return (
            f"below {target:.0%} at every {axis} tried; at best {rates.max():.0%}, at {axis} = "
            f"{x[rates.argmax()]:,g}"
        )
    parts = []
    for k in np.flatnonzero(enough[1:] != enough[:-1]):
        share = (target - rates[k]) / (rates[k + 1] - rates[k])
        about = x[k] * (x[k + 1] / x[k]) ** share if axis == "n" else x[k] + share * (x[k + 1] - x[k])
        verb = "reaches" if enough[k + 1] else "falls below"
        parts.append(
            f"{verb} {target:.0%} near {axis} = {float(f'{about:.2g}'):,g} (between {x[k]:,g} and "
            f"{x[k + 1]:,g})"
        )
    return ", then ".join(parts)
