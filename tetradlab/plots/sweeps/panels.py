"""What the figures of a sweep share: panels, their titles, and the methods' looks."""

from collections.abc import Sequence

import pandas as pd

from tetradlab.methods.catalogue import METHODS
from tetradlab.methods.method import Style
from tetradlab.model.labels import short_names
from tetradlab.model.presets import PRESET_TITLES
from tetradlab.plots.style import (
    FONT_SIZE,
    Spec,
    caption,
    completed,
    legend,
    numbers,
    panels,
    share_axis,
    wrapped,
)

LEGEND_BELOW = legend(y=0, yref="container", yanchor="bottom")
_CHARACTERS_ACROSS = 60  # of titles, over all the panels of a row, in the narrowest figure on a laptop
MAX_TITLE = 40  # characters; a model in Python may be named by its whole text
_LINE_HEIGHT = 21  # pixels
_SMALL_TICKS_FROM = 3  # panels


def model_title(name: str) -> str:
    return PRESET_TITLES.get(name, name)


def method_styles(table: pd.DataFrame) -> dict[str, Style]:
    """Of the table's methods. One that is known only by its key, as from a file, is named by that."""
    known = {key: method.style for key, method in METHODS.items()} | getattr(table, "styles", {})
    keys = dict.fromkeys(table.method)
    styles = completed(known | {key: Style(key, "", "") for key in keys if key not in known})
    return {key: styles[key] for key in keys}


def panel_layout(titles: Sequence[str], y_title: str) -> Spec:
    titles = [fitted_title(title, len(titles)) for title in titles]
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
        "legend": LEGEND_BELOW,
        "showlegend": True,
        "margin": margin,
    }


def model_titles(models: Sequence[str]) -> list[str]:
    titles = [model_title(name).removesuffix(" impurity") for name in models]
    labels = short_names(titles, MAX_TITLE)
    return [labels[title] for title in titles]


def fitted_title(text: str, count: int) -> str:
    """Wrapped to the width of one of `count` panels."""
    return wrapped(text, max(1, _CHARACTERS_ACROSS // count))


def tick_font(count: int) -> Spec:
    return {"tickfont": {"size": FONT_SIZE - 4}} if count >= _SMALL_TICKS_FROM else {}


def interval_bars(rows: pd.DataFrame, rate: str, colour: str, thickness: float = 1.5) -> Spec:
    above, below = rows[f"{rate}_high"] - rows[rate], rows[rate] - rows[f"{rate}_low"]
    return {
        "array": numbers(above),
        "arrayminus": numbers(below),
        "color": colour,
        "thickness": thickness,
        "width": 0,
    }
