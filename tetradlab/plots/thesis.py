"""The thesis's figures, from an experiment's table."""

import pandas as pd
import plotly.graph_objects as go

from tetradlab.plots.sweeps.curves import curves_figure
from tetradlab.plots.sweeps.scatter import scatter_figure

_VARIED = ("n", "level", "distributions", "weights", "trees", "embedding", "training_graphs")


def thesis_figures(table: pd.DataFrame) -> dict[str, go.Figure]:
    """By caption: one figure for the linear data and one for the nonlinear."""
    varied = [name for name in _VARIED if table[name].nunique() > 1]
    groups = next((name for name in ("n", "training_graphs") if name in varied), "n")
    figures = {}
    for b, rows in table.groupby("b"):
        title = f"Nonlinear data, b = {b!s}" if b else "Linear data"
        figures[title] = (
            curves_figure(rows, "accuracy", "embedding")
            if "embedding" in varied
            else scatter_figure(rows, groups, varied)
        )
    return figures
