"""Figures of a sweep's table: curves, a heatmap, and the thesis's sensitivity/specificity scatter."""

import itertools
from collections.abc import Mapping, Sequence
from html import unescape
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from tetradlab.errors import DataError, SettingError
from tetradlab.experiments.rates import RATE_COLUMNS, RATE_NAMES
from tetradlab.experiments.sweep.table import swept_settings
from tetradlab.methods.catalogue import METHODS
from tetradlab.methods.method import Style
from tetradlab.model.labels import short_names
from tetradlab.model.presets import PRESET_TITLES
from tetradlab.options import Option
from tetradlab.plots.setting_names import setting_label, value_label
from tetradlab.plots.style import (
    FONT_SIZE,
    NEUTRAL,
    Spec,
    as_text,
    axis,
    caption,
    completed,
    figure,
    legend,
    numbers,
    ordered_colours,
    panels,
    rule,
    share_axis,
    wrapped,
)
from tetradlab.plots.tradeoff import tradeoff_guides
from tetradlab.wording import counted

_DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "triangle-down", "star")
_PATTERNS = ("", "/", ".", "x")
_LOGARITHMIC = {"n", "level", "distributions", "weights", "trees"}
_LOW_TO_HIGH = [[0, "#F08A4B"], [0.6, "#F7F7F7"], [1, "#6BAEDC"]]  # light enough for dark type throughout
_GUTTER = -0.2  # where the scatter puts a rate that is undefined
_RATE = Option(str, "Rate", "", choices=dict.fromkeys(RATE_NAMES, ""))
_VIEW = Option(str, "View", "", choices=dict.fromkeys(("curves", "heatmap", "tradeoff"), ""), unset="Any")
_TARGET = Option(float, "Target", "", unset="None")
_BELOW = legend(y=0, yref="container", yanchor="bottom")
_CHARACTERS_ACROSS = 60  # of titles, over all the panels of a row, in the narrowest figure on a laptop
_MANY_PANELS = 4  # from here on there is no room for a legend at the side
_MAX_TITLE = 40  # characters; a model in Python may be named by its whole text
_LINE_HEIGHT = 21  # pixels
_DASH_SAMPLE = 40  # pixels of line in the legend, enough to tell the dashes apart
_SMALL_TICKS_FROM = 3  # panels
_ROW_HEIGHT, _ROW_GAP, _FRAME_HEIGHT = 190, 70, 170  # in pixels, for several rows of panels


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
    """A panel for each model with a line for each method.

    With `lines`, a panel for each method with a line for each value of that setting, and a row a model.
    """
    if lines:
        return _curves_by_value(table, rate, x, lines, target)
    models, styles = list(dict.fromkeys(table.model)), _styles(table)
    traces, layout = [], _panel_layout(_model_titles(models), rate.capitalize())
    for (suffix, domain), model in zip(panels(len(models)), models, strict=True):
        own = table[table.model == model]
        layout[f"xaxis{suffix}"] = _setting_axis(x, table[x], len(models), domain=domain)
        if own[rate].isna().all():
            layout["annotations"].append(_undefined(sum(domain) / 2, 0.5, len(models)))
        for key, style in styles.items():
            curve = _curve(own[own.method == key], rate, x, style)
            traces.append(curve | {"xaxis": f"x{suffix}", "showlegend": not suffix})
    return figure(traces, shapes=[] if target is None else [rule("y", target)], **layout)


def _curves_by_value(table: pd.DataFrame, rate: str, x: str, lines: str, target: float | None) -> go.Figure:
    models, methods = list(dict.fromkeys(table.model)), _styles(table)
    titles, looks = _model_titles(models), _value_styles(table, lines)
    layout = _panel_layout([unescape(style.label) for style in methods.values()], "")
    heading = {"text": setting_label(lines), "font": {"size": FONT_SIZE}, "side": "top"}
    layout["legend"] = _BELOW | {"title": heading, "itemwidth": _DASH_SAMPLE}
    if len(models) > 1:
        layout["height"] = _FRAME_HEIGHT + len(models) * (_ROW_HEIGHT + _ROW_GAP) - _ROW_GAP
    gap = _ROW_GAP / (len(models) * (_ROW_HEIGHT + _ROW_GAP) - _ROW_GAP)
    traces, shapes = [], []
    for row, (suffix, (top, bottom)) in enumerate(panels(len(models), gap)):
        own, y, is_last = table[table.model == models[row]], f"y{suffix}", row == len(models) - 1
        title = rate.capitalize()
        if len(models) > 1:
            title = f"<b>{wrapped(titles[row], _MAX_TITLE // 2)}</b><br>{title}"
        layout[f"yaxis{suffix}"] = share_axis(title, domain=[1 - bottom, 1 - top])
        if own[rate].isna().all():
            layout["annotations"].append(_undefined(0.5, 1 - (top + bottom) / 2, 1))
        if target is not None:
            shapes.append(rule(y, target))
        for column, (key, (_, domain)) in enumerate(zip(methods, panels(len(methods)), strict=True)):
            number = row * len(methods) + column + 1
            panel = str(number) if number > 1 else ""
            x_axis = _setting_axis(x, table[x], len(methods), domain=domain, anchor=y)
            layout[f"xaxis{panel}"] = x_axis if is_last else x_axis | {"title": {"text": ""}}
            for place, (value, style) in enumerate(looks.items()):
                rows = own[(own.method == key) & (own[lines] == value)]
                curve = _curve(rows, rate, x, style, _DASHES[place % len(_DASHES)])
                traces.append(curve | {"xaxis": f"x{panel}", "yaxis": y, "legendrank": place})
    return figure(_once_in_legend(traces), shapes=shapes, **layout)


def _value_styles(table: pd.DataFrame, name: str) -> dict[Any, Style]:
    values = list(dict.fromkeys(table[name]))
    if pd.api.types.is_numeric_dtype(table[name]):
        values.sort()
    return {
        value: Style(as_text(value_label(name, value)), colour, symbol)
        for value, colour, symbol in zip(values, ordered_colours(len(values)), itertools.cycle(_SYMBOLS))
    }


def _once_in_legend(traces: Sequence[Spec]) -> list[Spec]:
    """By a trace that has points, since Plotly leaves the others out while a sweep is unfinished."""
    standing_for = {trace["name"]: trace for trace in traces if np.isfinite(trace["y"]).any()}
    return [trace | {"showlegend": standing_for.get(trace["name"]) is trace} for trace in traces]


def _curve(rows: pd.DataFrame, rate: str, x: str, style: Style, dash: str = "solid") -> Spec:
    rows = rows.sort_values(x)
    is_number = rows[x].dtype.kind in "iuf"
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "name": style.label,
        "legendgroup": style.label,
        "x": rows[x].tolist() if is_number else [as_text(value_label(x, value)) for value in rows[x]],
        "y": numbers(rows[rate]),
        "error_y": _intervals(rows, rate, style.colour),
        "hovertemplate": "%{x}: %{y:.1%}",
        "line": {"color": style.colour, "width": 3, "dash": dash},
        "marker": {"symbol": style.symbol, "size": 11},
    }


def _undefined(x: float, y: float, count: int) -> Spec:
    return caption(_fitted("undefined for this model", count), x, y, xref="paper", yref="paper")


def heatmap_figure(table: pd.DataFrame, rate: str, x: str, y: str) -> go.Figure:
    """A panel for each method, for one model's rows."""
    keys, styles = list(dict.fromkeys(table.method)), _styles(table)
    xs, ys = sorted(set(table[x])), sorted(set(table[y]))
    traces, layout = [], _panel_layout([unescape(styles[key].label) for key in keys], "")
    layout["yaxis"] = axis(setting_label(y), type="category", showgrid=False)
    for (suffix, domain), key in zip(panels(len(keys), 0.02), keys, strict=True):
        cells = table[table.method == key].drop_duplicates([x, y]).pivot(index=y, columns=x).reindex(ys)
        value, low, high = (
            pd.DataFrame(cells[rate + end]).reindex(columns=xs).to_numpy(float)
            for end in ("", "_low", "_high")
        )
        layout[f"xaxis{suffix}"] = axis(_fitted(setting_label(x), len(keys)), domain=domain, type="category")
        traces.append(
            {
                "type": "heatmap",
                "xaxis": f"x{suffix}",
                "x": [as_text(value_label(x, one)) for one in xs],
                "y": [as_text(value_label(y, one)) for one in ys],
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
    traces, layout = [], _panel_layout(_model_titles(models), "Sensitivity")
    layout["yaxis"] = _axis_with_gutter("Sensitivity", table.sensitivity)
    crowded, small = len(models) >= _MANY_PANELS, {"font": {"size": FONT_SIZE - 2}}
    layout["legend"] = (
        _BELOW | small if crowded else legend(orientation="v", x=1.01, y=1, yanchor="top", **small)
    )
    guessing, ideal = tradeoff_guides()
    ideal |= {"mode": "markers", "name": "ideal"}  # named in the legend, since a label would hit the title
    for (suffix, domain), model in zip(panels(len(models)), models, strict=True):
        own = table[table.model == model]
        if own.specificity.isna().all():
            x_axis = _groups_axis(groups, values, len(models))
        else:
            x_axis = share_axis("Specificity", range=[-0.04, 1.1], dtick=1 if crowded else 0.5, tickangle=0)
            traces += [guide | {"xaxis": f"x{suffix}"} for guide in (guessing, ideal)]
        layout[f"xaxis{suffix}"] = x_axis | {"domain": domain} | _tick_font(len(models))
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
    traces += _scatter_legend(table, groups, values)
    if table.specificity.notna().any():
        traces.append(ideal | {"x": [None], "y": [None], "showlegend": True})
    return figure(traces, **layout)


def _groups_axis(groups: str, values: Sequence[object], count: int) -> Spec:
    """Where there is no specificity, its room is used to spread the groups out."""
    spread = {"range": [-0.25, 1.25], "tickvals": list(np.linspace(0, 1, len(values)))}
    if count >= _MANY_PANELS:  # the legend names the groups too
        return axis("Specificity<br>undefined", showticklabels=False, **spread)
    labels = [as_text(value_label(groups, value)) for value in values]
    return axis(f"{_short(groups)}<br>(specificity undefined)", ticktext=labels, **spread)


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
    names = (_equation(groups, value) for value in values)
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
    titles = [_fitted(title, len(titles)) for title in titles]
    on_top = {"xref": "paper", "yref": "paper", "yanchor": "bottom", "xanchor": "center"}
    notes = [
        caption(f"<b>{title}</b>", sum(domain) / 2, 1, **on_top)
        for title, (_, domain) in zip(titles, panels(len(titles)), strict=True)
    ]
    extra_lines = max((title.count("<br>") for title in titles), default=0)
    margin = {"l": 80, "r": 20, "t": 34 + _LINE_HEIGHT * extra_lines, "b": 62}
    return {
        "annotations": notes,
        "yaxis": share_axis(y_title),
        "legend": _BELOW,
        "showlegend": True,
        "margin": margin,
    }


def _model_titles(models: Sequence[str]) -> list[str]:
    titles = [model_title(name).removesuffix(" impurity") for name in models]
    labels = short_names(titles, _MAX_TITLE)
    return [labels[title] for title in titles]


def _fitted(text: str, count: int) -> str:
    """Wrapped to the width of one of `count` panels."""
    return wrapped(text, max(1, _CHARACTERS_ACROSS // count))


def _tick_font(count: int) -> Spec:
    return {"tickfont": {"size": FONT_SIZE - 4}} if count >= _SMALL_TICKS_FROM else {}


def _setting_axis(name: str, values: pd.Series, count: int, **more: Any) -> Spec:
    """For one of `count` panels in a row."""
    if name in _LOGARITHMIC:
        more |= {"type": "log", "tickvals": sorted(set(values)), "tickformat": ",~g"}
    return axis(_fitted(setting_label(name), count), **more, **_tick_font(count))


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
    """The thesis's letter, where there is one."""
    return setting if setting in ("n", "b") else setting_label(setting)


def _equation(setting: str, value: object) -> str:
    sign = " =" if _short(setting) == setting else ":"
    return as_text(f"{_short(setting)}{sign} {value_label(setting, value)}")


def _described(row: pd.Series, label: str, varied: Sequence[str]) -> str:
    settings = "".join(f"<br>{_equation(name, row[name])}" for name in varied)
    return f"{label}: {row.accuracy:.0%} right{settings}"
