"""A sweep's results: a DataFrame that can draw itself."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from pandas.plotting import PlotAccessor

from tetradlab.experiments.rates import RATE_COLUMNS
from tetradlab.experiments.settings import Settings
from tetradlab.methods.method import Style

# By default these follow from other settings, so they can vary without having been swept.
_DERIVED = ("training_noise", "replicates")


def swept_settings(table: pd.DataFrame) -> list[str]:
    """The settings that tell the rows of one model and method apart."""
    names = sorted((name for name in Settings.options() if name in table), key=_DERIVED.__contains__)
    swept: list[str] = []
    for name in names:
        if table.groupby(["model", "method", *swept])[name].nunique().max() > 1:
            swept.append(name)
    return swept


class SweepPlot(PlotAccessor):
    """The app's figure of a sweep. With pandas' own keywords, such as `kind` or `x`, it is pandas' plot.

    Parameters
    ----------
    rate : {"sensitivity", "specificity", "accuracy"}
        By default the accuracy.
    view : {"curves", "heatmap", "tradeoff"}, optional
        Curves take one or two swept settings, and a heatmap two and one model. The trade-off takes any.
    along : str, optional
        The setting on the horizontal axis. By default the one with the most values.
    target : float, optional
        A rate at which curves get a dashed line.

    Returns
    -------
    plotly.graph_objects.Figure
    """

    def __init__(self, table: pd.DataFrame) -> None:
        super().__init__(table)
        self._table = table

    def __call__(
        self,
        rate: str = "accuracy",
        *,
        view: str | None = None,
        along: str | None = None,
        target: float | None = None,
        **for_pandas: Any,
    ) -> Any:
        if for_pandas:
            return super().__call__(**for_pandas)
        from tetradlab.plots.sweeps import sweep_figure

        return sweep_figure(self._table, rate, view, along, target)


class SweepTable(pd.DataFrame):
    """What `sweep` returns: a DataFrame whose `plot()` gives the app's Plotly figure.

    A choice of its rows is a SweepTable too. To draw results that the command saved, wrap them:
    `SweepTable(pandas.read_csv(path))`. docs/formats.md lists the columns, and `help(table.plot)` the views.

    Parameters
    ----------
    data : DataFrame
        A sweep's results.

    Examples
    --------
    >>> import tetradlab as tl
    >>> table = tl.sweep("one-t-separation", "wishart", b=[0, 0.1], n=[100, 300, 1000])
    >>> table[table.b == 0].plot("specificity", target=0.8).layout.xaxis.title.text
    'Sample size n'
    """

    _metadata = ["styles"]  # noqa: RUF012 (pandas' way to pass an attribute on)
    styles: Mapping[str, Style] = {}  # by key; users' own methods are in no catalogue

    @property
    def _constructor(self) -> Any:
        return _table_or_frame

    @property
    def plot(self) -> SweepPlot:
        return SweepPlot(self)


def _table_or_frame(*arguments: Any, **keywords: Any) -> pd.DataFrame:
    """What has lost the columns of a sweep is an ordinary DataFrame again."""
    frame = pd.DataFrame(*arguments, **keywords)
    return SweepTable(frame) if {"model", "method", *RATE_COLUMNS} <= set(frame.columns) else frame
