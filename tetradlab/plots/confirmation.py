"""The figure of a tested model's implied tetrads."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from tetradlab.model.labels import short_names
from tetradlab.model.splits import split_name
from tetradlab.plots.style import ACCENT, WARNING, as_text
from tetradlab.plots.tetrads import interval_figure
from tetradlab.wording import counted

# In pixels.
_FRAME_HEIGHT = 150  # the legend, the axis and its title
_ROW_HEIGHT = 28
_TWO_LINE_ROW_HEIGHT = 46
_MARKER_SIZE = 13

# In characters, so that labels leave room for the intervals.
_MAX_NAME = 20
_MAX_ONE_LINE = 36


def implied_tetrads_figure(tetrads: pd.DataFrame, level: float, top: int) -> go.Figure:
    """The `top` rows of `Confirmation.tetrads` with the smallest p-values, the smallest uppermost."""
    distance = tetrads.tetrad.abs() / (tetrads.high - tetrads.low)  # orders p-values that underflow to 0
    shown = tetrads.iloc[np.lexsort((-distance, tetrads.pvalue))[:top]].reset_index(drop=True)
    extent = f"{len(shown):,} of {counted(len(tetrads), 'implied tetrad')}"
    if len(shown) > 1:
        extent += ", smallest p first"

    # The figure of all rows gives the axes and the zero line. Each group then brings its own points.
    figure = _intervals(shown, f"Tetrad of correlations, with 95% interval<br>{extent}")
    figure.data = []
    significant = shown.adjusted_pvalue <= level
    for rows, name, colour, symbol in (
        (shown[significant], f"Holm p ≤ {level:g}", WARNING, "diamond"),
        (shown[~significant], f"Holm p > {level:g}", ACCENT, "circle"),
    ):
        if len(rows):
            figure.add_trace(_points(rows, name, colour, symbol))

    names = short_names(pd.unique(tetrads[list("abcd")].to_numpy().ravel()).tolist(), _MAX_NAME)
    labels, row_height = _labels(shown, names)
    return figure.update_layout(
        yaxis={"type": "linear", "tickvals": list(shown.index), "ticktext": labels, "ticklabelstandoff": 8},
        height=_FRAME_HEIGHT + row_height * max(2, len(shown)),
        showlegend=True,
    )


def _intervals(rows: pd.DataFrame, title: str = "") -> go.Figure:
    values, low, high = rows[["tetrad", "low", "high"]].to_numpy().T
    return interval_figure(list(map(str, rows.index)), values, low, high, title)


def _points(rows: pd.DataFrame, name: str, colour: str, symbol: str) -> go.Scatter:
    hover = [
        f"{as_text(split_name(row['a'], row['b'], row['c'], row['d']))}<br>"
        f"{row['tetrad']:.3f} ({row['low']:.3f} to {row['high']:.3f}), Holm p = {row['adjusted_pvalue']:.2g}"
        for row in rows.to_dict("records")
    ]
    points = _intervals(rows).data[0]
    return points.update(
        name=name,
        y=list(rows.index),
        marker={"color": colour, "symbol": symbol, "size": _MARKER_SIZE},
        error_x={"color": colour},
        hovertext=hover,
        hovertemplate="%{hovertext}<extra></extra>",
    )


def _labels(rows: pd.DataFrame, names: dict[str, str]) -> tuple[list[str], int]:
    """Each split's label, on two lines if any is long, and the height of a row."""
    splits = [[names[name] for name in split] for split in rows[list("abcd")].to_numpy()]
    labels = [split_name(*split) for split in splits]
    if max(map(len, labels)) <= _MAX_ONE_LINE:
        return list(map(as_text, labels)), _ROW_HEIGHT
    wrapped = [f"{as_text(f'{a}, {b}')}<br>| {as_text(f'{c}, {d}')}" for a, b, c, d in splits]
    return wrapped, _TWO_LINE_ROW_HEIGHT
