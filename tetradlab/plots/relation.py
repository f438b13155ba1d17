"""What b does to one relation in the simulated data."""

import numpy as np
import plotly.graph_objects as go

from tetradlab.model.graph import NodePair
from tetradlab.model.labels import short_names
from tetradlab.plots.style import ACCENT, NEUTRAL, Spec, as_text, axis, figure, numbers
from tetradlab.simulation.simulator import Simulation

_POINTS = 1000
_MAX_NAME = 28  # characters that fit along the shortest axis


def relation_figure(simulation: Simulation, linear: Simulation, edge: NodePair, b: float) -> go.Figure:
    """A child against its parent in one sample, and the same random draws with b = 0."""
    nodes = [simulation.model.nodes.index(name) for name in edge]

    def cloud(source: Simulation, name: str, marker: Spec) -> Spec:
        x, y = source.values[nodes, 0]
        extremes = np.argsort(-np.abs(y))[:10]  # a high power shows in a few rows, so always draw those
        rows = np.union1d(np.arange(min(_POINTS, len(x))), extremes)
        points = {"x": numbers(x[rows], 2), "y": numbers(y[rows], 2), "hoverinfo": "skip"}
        return {"type": "scatter", "mode": "markers", "name": name, "marker": marker} | points

    traces = [cloud(simulation, f"b = {b:g}", {"color": ACCENT, "size": 7, "opacity": 0.7})]
    if b:
        traces.insert(0, cloud(linear, "b = 0", {"color": NEUTRAL, "size": 6, "symbol": "x-thin-open"}))
    labels = short_names(simulation.model.nodes, _MAX_NAME)
    parent, child = (as_text(labels[name]) for name in edge)
    return figure(traces, xaxis=axis(parent), yaxis=axis(child), showlegend=True)
