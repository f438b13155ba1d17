"""Each method's accuracy on several models."""

from collections.abc import Mapping

import pandas as pd
import plotly.graph_objects as go

from tetradlab.methods.catalogue import METHODS
from tetradlab.plots.style import (
    NEUTRAL,
    axis,
    figure,
    numbers,
    share_axis,
)
from tetradlab.plots.sweeps.panels import interval_bars

_PATTERNS = ("", "/", ".", "x")


def accuracy_bars(table: pd.DataFrame, labels: Mapping[str, str]) -> go.Figure:
    """Accuracy of each method, on the models in the order of their `labels`."""
    traces = []
    for number, method in enumerate(METHODS.values()):
        if len(rows := table[table.method == method.key]):
            shape = _PATTERNS[number % len(_PATTERNS)]
            pattern = {"shape": shape, "solidity": 0.15, "fillmode": "overlay", "fgcolor": "white"}
            trace = {
                "type": "bar",
                "name": method.label,
                "x": rows.model.map(labels).tolist(),
                "y": numbers(rows.accuracy),
                "marker": {"color": method.colour, "pattern": pattern},
                "error_y": interval_bars(rows, "accuracy", NEUTRAL),
                "hovertemplate": "%{y:.1%}",
            }
            traces.append(trace)
    models = axis(tickangle=0, categoryarray=list(labels.values()), range=[-0.5, len(labels) - 0.5])
    return figure(traces, xaxis=models, yaxis=share_axis("Accuracy", range=[0, 1.02]), showlegend=True)
