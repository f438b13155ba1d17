"""Figures of correlations and tetrads."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from tetradlab.arrays import Floats
from tetradlab.methods.tetrads import SplitCorrelations
from tetradlab.model.splits import all_splits, split_name
from tetradlab.plots.histograms import EACH_PANEL, histogram
from tetradlab.plots.style import (
    ACCENT,
    NARROW_MARGIN,
    NEUTRAL,
    WARNING,
    Spec,
    as_text,
    axis,
    caption,
    figure,
    legend,
    numbers,
    rule,
)

_DIVERGING = [[0, WARNING], [0.5, "#F2F3F9"], [1, ACCENT]]
# Room for the labels and the legend. Plotly's own margins can lag behind when the window changes shape.
_PRODUCTS_MARGIN = {"l": 120, "r": 8, "t": 68, "b": 8}
_USUAL_PRODUCT = 0.35  # the scale stays still up to this, so that the bars move with the loadings
_ROOM_FOR_A_NUMBER = 0.6  # at the end of a bar, as a share of the bars' span


def correlation_figure(correlations: Floats, names: Sequence[str]) -> go.Figure:
    labels = list(map(as_text, names))
    cells = {"type": "heatmap", "x": labels, "y": labels, "z": numbers(correlations), "zmin": -1, "zmax": 1}
    cells |= {"colorscale": _DIVERGING, "showscale": False, "xgap": 3, "ygap": 3, "hoverinfo": "skip"}
    cells |= {"texttemplate": "%{z:.2f}", "textfont": {"size": 21, "color": "#1B1E2B"}}
    return figure(
        [cells], xaxis=axis(), yaxis=axis(autorange="reversed", showgrid=False), margin=NARROW_MARGIN
    )


def products_figure(correlations: Floats, names: Sequence[str]) -> go.Figure:
    """Each split's two products of correlations, one under the other. The tetrad is their difference."""
    splits = all_splits(len(names))
    r = SplitCorrelations(correlations, splits)
    tetrads = (f"{round(tetrad, 3) + 0:.3f}".replace("-", "−") for tetrad in r.tetrad[0])
    labels = [
        f"{as_text(split_name(*(names[i] for i in split)))}<br><b>tetrad {tetrad}</b>"
        for split, tetrad in zip(splits.T, tetrads, strict=True)
    ]
    bars = {
        "type": "bar",
        "orientation": "h",  # upright bars leave their labels no room beside a diagram
        "y": labels,
        "texttemplate": "%{x:.2f}",
        "constraintext": "none",
        "cliponaxis": False,
        "textposition": "outside",
        "hoverinfo": "skip",
    }
    hatched = {"color": WARNING, "pattern": {"shape": "/"}}
    traces = [
        bars | {"name": "r(a,c) r(b,d)", "x": numbers(r.ac[0] * r.bd[0]), "marker": {"color": ACCENT}},
        bars | {"name": "r(a,d) r(b,c)", "x": numbers(r.ad[0] * r.bc[0]), "marker": hatched},
    ]
    products = np.concatenate([r.ac * r.bd, r.ad * r.bc])
    low, high = min(0, products.min()), max(_USUAL_PRODUCT, products.max())
    room = _ROOM_FOR_A_NUMBER * (high - low)
    return figure(
        traces,
        xaxis=axis(range=[low - room if low < 0 else 0, high + room], showticklabels=False, showgrid=False),
        yaxis=axis(autorange="reversed", ticklabelstandoff=6),
        legend=legend(orientation="v"),
        margin=_PRODUCTS_MARGIN,
    )


def running_sum_figure(parts: Sequence[float], total: float) -> go.Figure:
    """Treks' products stacked one after another, up to the correlation."""
    steps = {
        "type": "waterfall",
        "x": [f"Trek {k + 1}" for k in range(len(parts))],
        "y": numbers(parts),
        "increasing": {"marker": {"color": ACCENT}},
        "decreasing": {"marker": {"color": WARNING}},
        "width": 0.6,
        "texttemplate": "%{delta:.3f}",
        "textposition": "inside",
        "hoverinfo": "skip",
    }
    note = caption(f"correlation {total:.3f}", 0, total, xref="paper", xanchor="left", yanchor="bottom")
    return figure(
        [steps],
        xaxis=axis(type="category", showticklabels=bool(parts)),
        yaxis=axis(range=[0, 1]),
        shapes=[rule("y", total)],
        annotations=[note],
        margin=NARROW_MARGIN,
        showlegend=False,
    )


def sampling_figure(tetrads: Floats, titles: Sequence[str], span: float) -> go.Figure:
    """Histograms of two splits' sample tetrads, of shape (samples, 2), with the newest sample marked."""
    edges = np.linspace(-span, span, 61)
    pointer = {"symbol": "triangle-up", "size": 18, "color": NEUTRAL}
    on_paper = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
    traces, notes = [], []
    for values, title, colour, name, top in zip(
        tetrads.T, titles, (ACCENT, WARNING), ("y2", "y"), (0.94, 0.41), strict=True
    ):
        traces.append(histogram(values, edges, colour, share=False) | {"yaxis": name})
        newest = {"x": numbers(values[-1:]), "y": [0] * len(values[-1:]), "yaxis": name, "cliponaxis": False}
        traces.append({"type": "scatter", "mode": "markers", "marker": pointer} | newest)
        notes.append(caption(f"<b>{title}</b>", 0, top, **on_paper))
    counts: Spec = {"rangemode": "tozero", "nticks": 3, "tickformat": "d"}
    if len(tetrads) < 8:
        counts["range"] = [0, 4]
    return figure(
        traces,
        xaxis=axis("Tetrad in the sample", range=[-span, span]),
        yaxis=axis(domain=[0, 0.41], **counts),
        yaxis2=axis(domain=[0.53, 0.94], **counts),
        shapes=[rule("x", 0, across=across) for across in EACH_PANEL],
        annotations=notes,
        showlegend=False,
    )


def interval_figure(
    labels: Sequence[str], values: Floats, low: Floats, high: Floats, title: str
) -> go.Figure:
    """Estimates with their intervals, one under another, against zero."""
    bars = {
        "array": numbers(high - values),
        "arrayminus": numbers(values - low),
        "thickness": 3,
        "width": 5,
        "color": ACCENT,
    }
    points = {
        "type": "scatter",
        "mode": "markers",
        "x": numbers(values),
        "y": list(map(as_text, labels)),
        "error_x": bars,
        "marker": {"size": 18, "color": ACCENT},
        "hovertemplate": "%{x:.3f}<extra></extra>",
    }
    reach = 1.1 * max(0.05, float(np.abs([low, high]).max()))
    return figure(
        [points],
        xaxis=axis(title, range=[-reach, reach]),
        yaxis=axis(range=[len(labels) - 0.5, -0.5], type="category"),
        shapes=[rule("x", 0)],
    )
