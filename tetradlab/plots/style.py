"""What all figures share. Text and grid colours are left to the theme, so figures suit light and dark."""

import itertools
import textwrap
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike
from plotly.colors import sample_colorscale

from tetradlab.arrays import Floats
from tetradlab.errors import SettingError
from tetradlab.experiments.rates import Rate
from tetradlab.methods.catalogue import METHODS
from tetradlab.methods.method import Style

Spec = dict[str, Any]

ACCENT, WARNING, NEUTRAL = "#6E66E3", "#E2530F", "#8A8FA3"
FIRST_PAIR, SECOND_PAIR = "#B855AA", "#12909E"
FONT_SIZE = 17
# For a figure without a title on the left, which may get only 310 pixels beside a lesson's diagram.
NARROW_MARGIN = {"l": 44, "r": 12, "t": 16, "b": 62}
# From blue to amber, the direction that colour-blind readers see best. It gets lighter all the way, and
# keeps a contrast of at least 3 to 1 with both the light and the dark background.
_ORDERED = ["rgb(58,88,226)", "rgb(152,82,196)", "rgb(212,92,122)", "rgb(200,132,0)"]
_SPARE_STYLES = (
    ("#B855AA", "triangle-right"),
    ("#7A7A7A", "pentagon"),
    ("#12909E", "triangle-down"),
    ("#D03B3B", "bowtie"),
    ("#6B8E23", "hourglass"),
    ("#6E66E3", "hexagon"),
)


def completed(styles: Mapping[str, Style]) -> dict[str, Style]:
    """Users' own methods take spare colours and markers in turn, where they have none."""
    spare, complete = itertools.cycle(_SPARE_STYLES), {}
    for key, style in styles.items():
        colour, symbol = (style.colour, style.symbol) if key in METHODS else next(spare)
        complete[key] = Style(as_text(style.label), style.colour or colour, style.symbol or symbol)
    return complete


def ordered_colours(count: int) -> list[str]:
    """For values that have an order, from the lowest to the highest."""
    return list(sample_colorscale(_ORDERED, np.linspace(0, 1, count).tolist()))


def figure(traces: Sequence[Spec], **layout: Any) -> go.Figure:
    base = {
        "font": {"size": FONT_SIZE},
        "margin": {"l": 80, "r": 20, "t": 16, "b": 62},
        "legend": legend(),
        "hoverlabel": {"font": {"size": FONT_SIZE - 2}},
        "dragmode": False,
    }
    # Plotly's validation costs more than the rest of a repaint, so the tests do it instead.
    return go.Figure({"data": list(traces), "layout": base | layout}, _validate=False)


def editable(drawn: go.Figure) -> go.Figure:
    """For a notebook. Without validation, Plotly does not understand edits such as `title="..."`."""
    try:
        return go.Figure(
            data=[trace.to_plotly_json() for trace in drawn.data], layout=drawn.layout.to_plotly_json()
        )
    except ValueError as error:  # ours are valid, so it is the colour or symbol of a user's own method
        raise SettingError(f"Plotly cannot draw this: {' '.join(str(error).split())[:200]}") from None


def legend(**changes: Any) -> Spec:
    base = {"font": {"size": FONT_SIZE}, "bgcolor": "rgba(0,0,0,0)", "orientation": "h"}
    return base | {"x": 0, "y": 1.0, "yanchor": "bottom"} | changes


def axis(title: str = "", /, **more: Any) -> Spec:
    text = {"text": title, "font": {"size": FONT_SIZE}, "standoff": 10}
    return {"title": text, "tickfont": {"size": FONT_SIZE - 2}, "zeroline": False, "automargin": True} | more


def share_axis(title: str = "", **more: Any) -> Spec:
    return axis(
        title, **{"range": [-0.03, 1.05], "tickformat": ".0%", "dtick": 0.25, "showgrid": True} | more
    )


def as_text(name: str) -> str:
    """A user's name for Plotly, which reads a little HTML, and TeX between dollar signs."""
    return escape(name, quote=False).replace("$", "&#36;")


def wrapped(text: str, width: int) -> str:
    """Text for Plotly, which never wraps by itself, in lines of about `width` characters."""
    return "<br>".join(map(as_text, textwrap.wrap(text, width, break_long_words=False)))


def numbers(values: ArrayLike, decimals: int = 4) -> Floats:
    """An array, which Plotly copies and sends much faster than a list."""
    return np.round(np.asarray(values, dtype=float), decimals)


def error_bars(rates: Sequence[Rate], colour: str) -> Spec:
    above, below = ([rate.high - rate.value for rate in rates], [rate.value - rate.low for rate in rates])
    return {
        "array": numbers(above),
        "arrayminus": numbers(below),
        "color": colour,
        "thickness": 2,
        "width": 5,
    }


def rule(axis_name: str, value: float, colour: str = NEUTRAL, across: str = "paper") -> Spec:
    """A dashed line across the plot, at a value of an axis such as "x" or "y2"."""
    own, other = ("x", "y") if axis_name.startswith("x") else ("y", "x")
    ends = {f"{own}ref": axis_name, f"{own}0": value, f"{own}1": value, f"{other}0": 0, f"{other}1": 1}
    return {
        "type": "line",
        f"{other}ref": across,
        "line": {"color": colour, "width": 2.5, "dash": "dash"},
    } | ends


def caption(text: str, x: float, y: float, **more: Any) -> Spec:
    return {"text": text, "x": x, "y": y, "showarrow": False, "font": {"size": FONT_SIZE - 1}} | more


def panels(count: int, gap: float = 0.06) -> list[tuple[str, list[float]]]:
    """Each panel's axis suffix ("", "2", ...) and its share of the figure's width."""
    width = (1 - gap * (count - 1)) / count
    starts = (k * (width + gap) for k in range(count))
    return [(str(k + 1) if k else "", [start, min(1, start + width)]) for k, start in enumerate(starts)]
