"""Figures of a sweep's table: curves, a heatmap, and the thesis's sensitivity/specificity scatter."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from tetradlab.errors import DataError, SettingError
from tetradlab.experiments.rates import RATE_COLUMNS, RATE_NAMES
from tetradlab.experiments.settings import Settings
from tetradlab.experiments.sweep.table import swept_settings
from tetradlab.methods.catalogue import METHODS
from tetradlab.methods.method import Style
from tetradlab.model.presets import BASIC_PRESETS, PRESET_TITLES, SMALL_PRESETS
from tetradlab.options import Option
from tetradlab.plots.style import (
    NEUTRAL,
    Spec,
    as_text,
    axis,
    caption,
    completed,
    figure,
    legend,
    numbers,
    panels,
    rule,
    share_axis,
)
from tetradlab.plots.tradeoff import tradeoff_guides
from tetradlab.wording import counted

_DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
_PATTERNS = ("", "/", ".", "x")
_LOGARITHMIC = {"n", "level", "distributions", "weights", "trees"}
_LOW_TO_HIGH = [[0, "#F08A4B"], [0.6, "#F7F7F7"], [1, "#6BAEDC"]]  # light enough for dark type throughout
_GUTTER = -0.2  # where the scatter puts a rate that is undefined
_VALUE_NAMES = {" ".join(BASIC_PRESETS): "the two basic", " ".join(SMALL_PRESETS): "all five"}
_RATE = Option(str, "Rate", "", choices=dict.fromkeys(RATE_NAMES, ""))
_VIEW = Option(str, "View", "", choices=dict.fromkeys(("curves", "heatmap", "tradeoff"), ""), unset="Any")
_TARGET = Option(float, "Target", "", unset="None")
_BELOW = legend(y=0, yref="container", yanchor="bottom")


def model_title(name: str) -> str:
    return PRESET_TITLES.get(name, name)


def sweep_figure(
    table: pd.DataFrame, rate: str, view: str | None, along: str | None, target: float | None
) -> go.Figure:
    """The figure for a table whose swept settings have to be read from its rows."""
    rate, view = _RATE.check("rate", rate), _VIEW.check("view", view)
    target = _TARGET.check("target", target)
    if missing := [name for name in ("model", "method", *RATE_COLUMNS, "n") if name not in table]:
        raise DataError(f"The table lacks a sweep's columns {', '.join(missing)}.")
    if table.empty:
        raise DataError("The table has no rows to draw.")
    axes = sorted(swept_settings(table), key=lambda name: (name != along, -table[name].nunique()))
    if along is not None and along not in axes:
        raise SettingError(f"along must be a swept setting ({', '.join(axes) or 'none is'}), not {along!r}.")
    if view == "tradeoff" or (view is None and len(axes) not in (1, 2)):
        return scatter_figure(table, axes[-1] if axes else "n", axes)
    if view == "heatmap" and len(axes) == 2 and table.model.nunique() == 1:
        return heatmap_figure(table, rate, *axes)
    if view != "heatmap" and len(axes) in (1, 2):
        return curves_figure(table, rate, axes[0], axes[1] if len(axes) == 2 else None, target)
    raise SettingError(
        "Curves need one or two swept settings, and a heatmap two settings and one model. This table has "
        f"{counted(table.model.nunique(), 'model')} and sweeps {', '.join(axes) or 'nothing'}. "
        "Choose some of its rows."
    )


def curves_figure(
    table: pd.DataFrame, rate: str, x: str, lines: str | None = None, target: float | None = None
) -> go.Figure:
    """A panel for each model, a colour for each method, and a dash for each value of `lines`."""
    models, styles = list(dict.fromkeys(table.model)), _styles(table)
    values = list(dict.fromkeys(table[lines])) if lines else [None]
    traces, layout = [], _panel_layout(_panel_titles(models), rate.capitalize())
    for (suffix, domain), model in zip(panels(len(models)), models, strict=True):
        layout[f"xaxis{suffix}"] = _setting_axis(x, table[x], domain=domain)
        if table[rate][table.model == model].isna().all():
            layout["annotations"].append(
                caption("undefined for this model", sum(domain) / 2, 0.5, xref="paper")
            )
        for key, (number, value) in itertools.product(dict.fromkeys(table.method), enumerate(values)):
            rows = table[
                (table.model == model) & (table.method == key) & (table[lines] == value if lines else True)
            ]
            rows, method = rows.sort_values(x), styles[key]
            name = method.label + (f", {lines} = {_value_name(value)}" if lines else "")
            traces.append(
                {
                    "type": "scatter",
                    "mode": "lines+markers",
                    "xaxis": f"x{suffix}",
                    "name": name,
                    "legendgroup": name,
                    "x": rows[x].tolist(),
                    "y": numbers(rows[rate]),
                    "showlegend": not suffix,
                    "error_y": _intervals(rows, rate, method.colour),
                    "hovertemplate": "%{x}: %{y:.1%}",
                    "line": {"color": method.colour, "width": 3, "dash": _DASHES[number % len(_DASHES)]},
                    "marker": {"symbol": method.symbol, "size": 11},
                }
            )
    return figure(traces, shapes=[] if target is None else [rule("y", target)], **layout)


def heatmap_figure(table: pd.DataFrame, rate: str, x: str, y: str) -> go.Figure:
    """A panel for each method, for one model's rows."""
    keys, styles = list(dict.fromkeys(table.method)), _styles(table)
    xs, ys = sorted(set(table[x])), sorted(set(table[y]))
    traces, layout = [], _panel_layout([styles[key].label for key in keys], "")
    layout["yaxis"] = axis(Settings.describe(y).label, type="category", showgrid=False)
    for (suffix, domain), key in zip(panels(len(keys), 0.02), keys, strict=True):
        cells = table[table.method == key].drop_duplicates([x, y]).pivot(index=y, columns=x).reindex(ys)
        value, low, high = (
            pd.DataFrame(cells[rate + end]).reindex(columns=xs).to_numpy(float)
            for end in ("", "_low", "_high")
        )
        layout[f"xaxis{suffix}"] = axis(Settings.describe(x).label, domain=domain, type="category")
        traces.append(
            {
                "type": "heatmap",
                "xaxis": f"x{suffix}",
                "x": list(map(_value_name, xs)),
                "y": list(map(_value_name, ys)),
                "z": numbers(value),
                "zmin": 0,
                "zmax": 1,
                "colorscale": _LOW_TO_HIGH,
                "textfont": {"color": "#1B1E2B"},
                "showscale": False,
                "xgap": 2,
                "ygap": 2,
                "text": [["" if np.isnan(v) else f"{v:.0%}" for v in row] for row in value],
                "texttemplate": "%{text}",
                "customdata": numbers(np.dstack([low, high])),
                "hoverongaps": False,
                "hovertemplate": "%{z:.1%} (%{customdata[0]:.0%} to %{customdata[1]:.0%})<extra></extra>",
            }
        )
    return figure(traces, **layout)


def scatter_figure(table: pd.DataFrame, groups: str, varied: Sequence[str] = ()) -> go.Figure:
    """A point for each cell and a panel for each model. Markers grow with the value of `groups`."""
    models, styles = list(dict.fromkeys(table.model)), _styles(table)
    values = sorted(set(table[groups]))
    traces, layout = [], _panel_layout(_panel_titles(models), "Sensitivity")
    layout["yaxis"] = _axis_with_gutter("Sensitivity", table.sensitivity)
    layout["legend"] = legend(orientation="v", x=1.01, y=1, yanchor="top", font={"size": 15})
    for (suffix, domain), model in zip(panels(len(models)), models, strict=True):
        own = table[table.model == model]
        if own.specificity.isna().all():  # so use the room to spread the groups out
            ticks = {
                "tickvals": list(np.linspace(0, 1, len(values))),
                "ticktext": list(map(_value_name, values)),
            }
            x_axis = axis(f"{_short(groups)}<br>(specificity undefined)", range=[-0.15, 1.15], **ticks)
        else:
            x_axis = share_axis("Specificity", range=[-0.04, 1.1], dtick=0.5)
            traces += [guide | {"xaxis": f"x{suffix}"} for guide in tradeoff_guides()]
        layout[f"xaxis{suffix}"] = x_axis | {"domain": domain}
        for key, (number, value) in itertools.product(dict.fromkeys(own.method), enumerate(values)):
            rows, method = own[(own.method == key) & (own[groups] == value)], styles[key]
            step = number / max(1, len(values) - 1)
            trace = {
                "type": "scatter",
                "mode": "markers",
                "xaxis": f"x{suffix}",
                "legendgroup": key,
                "showlegend": False,
                "x": numbers(rows.specificity.fillna(step)),
                "y": numbers(rows.sensitivity.fillna(_GUTTER + 0.16 * (step - 0.5))),
                "error_x": _intervals(rows, "specificity", NEUTRAL, 0.6),
                "error_y": _intervals(rows, "sensitivity", NEUTRAL, 0.6),
                "marker": _graded_marker(method.symbol, method.colour, number, len(values)),
                "text": [_described(row, method.label, varied) for _, row in rows.iterrows()],
                "hoverinfo": "text",
            }
            traces.append(trace)
    return figure([*traces, *_scatter_legend(table, groups, values)], **layout)


def _graded_marker(symbol: str, colour: str, number: int, count: int) -> Spec:
    """Larger for each next value, and hollow for every other one."""
    hollow = "-open" if number % 2 == 0 and count > 1 else ""
    size = 8 + 10 * number / max(1, count - 1)
    line = {"width": 2, "color": colour}
    return {"symbol": symbol + hollow, "size": size, "color": colour, "line": line, "opacity": 0.85}


def _scatter_legend(table: pd.DataFrame, groups: str, values: Sequence[object]) -> list[Spec]:
    """Each method and each value once, since all their combinations would not fit."""
    empty = {"type": "scatter", "mode": "markers", "x": [None], "y": [None]}
    methods = [
        empty | {"name": m.label, "legendgroup": key, "marker": _graded_marker(m.symbol, m.colour, 1, 3)}
        for key, m in _styles(table).items()
    ]
    markers = (_graded_marker("circle", NEUTRAL, number, len(values)) for number in range(len(values)))
    names = (f"{_short(groups)} = {_value_name(value)}" for value in values)
    return methods + [empty | {"name": name, "marker": m} for name, m in zip(names, markers, strict=True)]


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
                "error_y": _intervals(rows, "accuracy", NEUTRAL),
                "hovertemplate": "%{y:.1%}",
            }
            traces.append(trace)
    models = axis(tickangle=0, categoryarray=list(labels.values()), range=[-0.5, len(labels) - 0.5])
    return figure(traces, xaxis=models, yaxis=share_axis("Accuracy", range=[0, 1.02]), showlegend=True)


def _styles(table: pd.DataFrame) -> dict[str, Style]:
    """Of the table's methods. One that is known only by its key, as from a file, is named by that."""
    known = {key: method.style for key, method in METHODS.items()} | getattr(table, "styles", {})
    keys = dict.fromkeys(table.method)
    styles = completed(known | {key: Style(key, "", "") for key in keys if key not in known})
    return {key: styles[key] for key in keys}


def _panel_layout(titles: Sequence[str], y_title: str) -> Spec:
    on_top = {"xref": "paper", "yref": "paper", "yanchor": "bottom", "xanchor": "center"}
    notes = [
        caption(f"<b>{title}</b>", sum(domain) / 2, 1, **on_top)
        for title, (_, domain) in zip(titles, panels(len(titles)), strict=True)
    ]
    margin = {"l": 80, "r": 20, "t": 34, "b": 62}
    return {
        "annotations": notes,
        "yaxis": share_axis(y_title),
        "legend": _BELOW,
        "showlegend": True,
        "margin": margin,
    }


def _panel_titles(models: Sequence[str]) -> list[str]:
    return [as_text(model_title(name).removesuffix(" impurity")) for name in models]


def _setting_axis(name: str, values: pd.Series, **more: Any) -> Spec:
    ticks = (
        {"type": "log", "tickvals": sorted(set(values)), "tickformat": ",~g"} if name in _LOGARITHMIC else {}
    )
    return axis(Settings.describe(name).label, **ticks, **more)


def _axis_with_gutter(title: str, rates: pd.Series) -> Spec:
    if not rates.isna().any():
        return share_axis(title, range=[-0.04, 1.17])
    ticks = {"tickvals": [_GUTTER, 0, 0.5, 1], "ticktext": ["undefined", "0%", "50%", "100%"]}
    return axis(title, range=[2 * _GUTTER, 1.2], showgrid=True, **ticks)


def _intervals(rows: pd.DataFrame, rate: str, colour: str, thickness: float = 1.5) -> Spec:
    above, below = rows[f"{rate}_high"] - rows[rate], rows[rate] - rows[f"{rate}_low"]
    return {
        "array": numbers(above),
        "arrayminus": numbers(below),
        "color": colour,
        "thickness": thickness,
        "width": 0,
    }


def _short(setting: str) -> str:
    return "graphs" if setting == "training_graphs" else setting


def _value_name(value: object) -> str:
    return _VALUE_NAMES.get(str(value)) or (f"{value:,g}" if isinstance(value, float) else str(value))


def _described(row: pd.Series, label: str, varied: Sequence[str]) -> str:
    settings = "".join(f"<br>{name} = {_value_name(row[name])}" for name in varied)
    return f"{label}: {row.accuracy:.0%} right{settings}"
