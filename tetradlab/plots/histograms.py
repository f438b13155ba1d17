"""How scores are spread, for splits that are t-separated and for those that are not."""

import numpy as np
import plotly.graph_objects as go

from tetradlab.arrays import Floats
from tetradlab.experiments.comparison import Outcome
from tetradlab.plots.style import (
    NARROW_MARGIN,
    WARNING,
    Spec,
    axis,
    caption,
    completed,
    figure,
    numbers,
    rule,
)

_EDGES = np.linspace(0, 1, 21)
EACH_PANEL = ("y domain", "y2 domain")  # a line across the whole figure would cut through the captions


def histogram(values: Floats, edges: Floats, colour: str, *, share: bool = True) -> Spec:
    """Binned here, so that the page carries the bars and not every value."""
    counts = np.histogram(np.clip(values, edges[0], edges[-1]), edges)[0]
    return {
        "type": "bar",
        "x": numbers((edges[1:] + edges[:-1]) / 2),
        "y": numbers(counts / max(1, values.size) if share else counts),
        "width": 0.92 * float(edges[1] - edges[0]),
        "marker": {"color": colour},
        "showlegend": False,
        "hovertemplate": "%{y:.1%}<extra></extra>" if share else "%{y}<extra></extra>",
    }


def score_histograms(outcome: Outcome) -> go.Figure:
    """T-separated splits above and the others below, with the threshold as a line."""
    method, separated, rates = outcome.method, outcome.truth.separated, outcome.rates
    colour = completed({method.key: method.style})[method.key].colour
    upper = histogram(outcome.scores[:, separated], _EDGES, colour) | {"yaxis": "y2"}
    lower = histogram(outcome.scores[:, ~separated], _EDGES, colour)
    lower["marker"] |= {"pattern": {"shape": "/"}}
    kept = f"{rates.sensitivity} kept" if separated.any() else "none in this model"
    rejected = "none in this model" if separated.all() else f"{rates.specificity} rejected"
    on_paper = {"xref": "paper", "yref": "paper", "xanchor": "right", "yanchor": "bottom"}
    shares = {"tickformat": ".0%", "rangemode": "tozero", "nticks": 4}
    return figure(
        [upper, lower],
        xaxis=axis(f"{method.score_name} (kept above {outcome.threshold:g})", range=[0, 1]),
        yaxis=axis(domain=[0, 0.41], showticklabels=not separated.all(), **shares),
        yaxis2=axis(domain=[0.53, 0.94], showticklabels=bool(separated.any()), **shares),
        margin=NARROW_MARGIN,
        shapes=[rule("x", outcome.threshold, WARNING, across) for across in EACH_PANEL],
        annotations=[
            caption(f"<b>T-separated</b>: {kept}", 1, 0.94, **on_paper),
            caption(f"<b>Not t-separated</b>: {rejected}", 1, 0.41, **on_paper),
        ],
    )
