"""Figures of the classifiers' insides."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from tetradlab.arrays import Floats
from tetradlab.experiments.calibration import Reliability
from tetradlab.methods.catalogue import get_method
from tetradlab.model.labels import short_names
from tetradlab.plots.style import (
    ACCENT,
    NEUTRAL,
    WARNING,
    Spec,
    as_text,
    axis,
    figure,
    numbers,
    panels,
    rule,
    share_axis,
)
from tetradlab.teaching.forest_inspection import ForestInspection

_KINDS = ((True, "t-separated", ACCENT, "circle"), (False, "not t-separated", WARNING, "x"))
_COMPACT = {"l": 50, "r": 8, "t": 8, "b": 50}
_CLEAR_OF_LONG_TICKS = 22  # pixels; in a scaled figure Plotly leaves too little
_WITHOUT_AXES = dict.fromkeys("lrtb", 8)


def sample_figure(values: Floats, names: Sequence[str]) -> go.Figure:
    """The four variables of a split, as its two pairs."""
    traces, layout = [], {}
    labels = [as_text(label) for label in short_names(names).values()]
    for (suffix, domain), k in zip(panels(2, 0.16), (0, 2), strict=True):
        x, y = f"x{suffix}", f"y{suffix}"
        traces.append(
            _dots(values[k], values[k + 1], {"color": NEUTRAL, "size": 4}) | {"xaxis": x, "yaxis": y}
        )
        layout[f"xaxis{suffix}"] = axis(labels[k], domain=domain, anchor=y, showticklabels=False)
        layout[f"yaxis{suffix}"] = axis(labels[k + 1], anchor=x, showticklabels=False)
    return figure(traces, margin=_COMPACT, **layout)


def feature_figure(values: Floats, weights: Floats, phase: float) -> go.Figure:
    """One random feature: each row is projected on w and sent through a cosine, and the mean is kept."""
    projected = weights @ values[: len(weights)]
    line = np.linspace(projected.min(), projected.max(), 300)
    wave = _line(np.cos(line + phase), {"color": NEUTRAL, "width": 1}, x=numbers(line), showlegend=False)
    cosines = np.cos(projected + phase)
    dots = _dots(projected, cosines, {"color": ACCENT, "size": 6, "opacity": 0.5})
    shapes = [rule("y", float(cosines.mean()), WARNING)]
    return figure(
        [wave, dots], xaxis=axis("w · row"), yaxis=axis("cosine", dtick=1), shapes=shapes, margin=_COMPACT
    )


def embedding_figure(features: Floats, marked: int | None = None) -> go.Figure:
    colours = [WARNING if k == marked else ACCENT for k in range(len(features))]
    bars = {
        "type": "bar",
        "x": list(range(1, len(features) + 1)),
        "y": numbers(features),
        "marker": {"color": colours},
    }
    return figure([bars], xaxis=axis("Feature"), yaxis=axis(nticks=4), margin=_COMPACT, bargap=0)


def map_figure(inspection: ForestInspection, picked: int | None = None) -> go.Figure:
    """Training examples as a pale cloud, and the current model's splits large among them."""
    clouds, splits = [], []
    for label, name, colour, symbol in _KINDS:
        marker: Spec = {"color": colour, "symbol": symbol}
        cloud = inspection.training_points[inspection.training_labels == label].T
        own = inspection.points[inspection.truth.separated == label].T
        clouds.append(_dots(cloud[0], cloud[1], marker | {"size": 6, "opacity": 0.35}, name))
        splits.append(_dots(own[0], own[1], marker | {"size": 15, "line": {"color": "white", "width": 2}}))
    traces = clouds + splits
    if picked is not None:
        ring = {"symbol": "circle-open", "size": 30, "color": "#009E73", "line": {"width": 4}}
        traces.append(
            _dots(inspection.points[[picked], 0], inspection.points[[picked], 1], ring, "this split")
        )
    # A few samples with extreme rows lie far out, and would squeeze the rest into a dot.
    ends = np.vstack([np.percentile(inspection.training_points, [1, 99], axis=0), inspection.points])
    x, y = (
        [low - 0.08 * (high - low), high + 0.08 * (high - low)]
        for low, high in zip(ends.min(0), ends.max(0), strict=True)
    )
    hidden = {"showticklabels": False, "showgrid": False}
    return figure(traces, xaxis=axis(range=x, **hidden), yaxis=axis(range=y, **hidden), margin=_WITHOUT_AXES)


def vote_figure(votes: np.ndarray) -> go.Figure:
    """A marker for each tree."""
    columns = int(np.ceil(np.sqrt(2 * len(votes))))
    y, x = np.divmod(np.arange(len(votes)), columns)
    ordered = np.sort(votes)[::-1]
    traces = []
    for label, name, colour, symbol in _KINDS:
        marker = {"color": colour, "symbol": symbol, "size": min(22, 220 / columns)}
        traces.append(_dots(x[ordered == label], -y[ordered == label], marker, name))
    return figure(traces, xaxis={"visible": False}, yaxis={"visible": False}, margin=_WITHOUT_AXES)


def fingerprints_figure(features: Mapping[str, Floats]) -> go.Figure:
    """Several samples' embeddings for each of two cases, as thin lines."""
    traces = []
    for (name, rows), colour, dash in zip(features.items(), (ACCENT, WARNING), ("solid", "dot"), strict=True):
        style = {"color": colour, "width": 2, "dash": dash}
        traces += [_line(row, style, x0=1, name=name, showlegend=not k) for k, row in enumerate(rows)]
    yaxis = axis("Value, less the mean of all")
    yaxis["title"]["standoff"] = _CLEAR_OF_LONG_TICKS
    return figure(traces, xaxis=axis("Feature"), yaxis=yaxis, showlegend=True)


def reliability_figure(reliability: Reliability) -> go.Figure:
    method = get_method("general")
    ideal = _line([0, 1], {"color": NEUTRAL, "dash": "dash"}, x=[0, 1], name="Perfect")
    found = {
        "type": "scatter",
        "mode": "lines+markers",
        "name": method.label,
        "x": numbers(reliability.predicted),
        "y": numbers(reliability.observed),
        "marker": {"symbol": method.symbol, "size": 13},
        "line": {"color": method.colour, "width": 3},
    }
    return figure(
        [ideal, found],
        xaxis=share_axis("Probability of “t-separated”"),
        yaxis=share_axis("Share that is t-separated"),
    )


def _line(y: ArrayLike, style: Spec, **more: object) -> Spec:
    return {"type": "scatter", "mode": "lines", "hoverinfo": "skip", "y": numbers(y), "line": style} | more


def _dots(x: ArrayLike, y: ArrayLike, marker: Spec, name: str = "") -> Spec:
    points = {
        "x": numbers(x, 3),
        "y": numbers(y, 3),
        "marker": marker,
        "name": name,
        "showlegend": bool(name),
    }
    return {"type": "scatter", "mode": "markers", "hoverinfo": "skip"} | points
