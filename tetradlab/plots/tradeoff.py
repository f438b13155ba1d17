"""The sensitivity/specificity plot."""

from collections.abc import Iterator, Sequence

import plotly.graph_objects as go

from tetradlab.arrays import Floats
from tetradlab.experiments.comparison import Outcome
from tetradlab.experiments.rates import Rate
from tetradlab.methods.method import Style
from tetradlab.plots.style import (
    NEUTRAL,
    Spec,
    caption,
    completed,
    error_bars,
    figure,
    legend,
    numbers,
    share_axis,
)

SENSITIVITY_TITLE = "Sensitivity: t-separated, and kept"
SPECIFICITY_TITLE = "Specificity: not t-separated, and rejected"


def tradeoff_figure(outcomes: Sequence[Outcome]) -> go.Figure:
    """Each method's curve over its thresholds, and its operating point with 95% intervals."""
    if outcomes and not (outcomes[0].rates.sensitivity.defined and outcomes[0].rates.specificity.defined):
        return _one_rate_figure(outcomes)
    traces = []
    for outcome, style in _styled(outcomes):
        curve, rates = outcome.curve, outcome.rates
        traces.append(_curve(outcome, style, numbers(curve.specificity), numbers(curve.sensitivity)))
        x = {
            "x": [rates.specificity.value],
            "error_x": error_bars([rates.specificity], style.colour),
        }
        traces.append(_operating_point(outcome, style, rates.sensitivity) | x)
    return figure(
        [*tradeoff_guides(), *traces],
        xaxis=share_axis(SPECIFICITY_TITLE, automargin=False),
        yaxis=share_axis(SENSITIVITY_TITLE, range=[-0.03, 1.12], automargin=False),
        legend=legend(orientation="v", x=0.03, y=0.03),
        showlegend=True,
        annotations=[caption("guessing", 0.15, 0.75, opacity=0.7)],
    )


def tradeoff_guides() -> list[Spec]:
    """The line of guessing and the ideal corner."""
    quiet = {"type": "scatter", "showlegend": False, "hoverinfo": "skip"}
    guessing = {
        "x": [0, 1],
        "y": [1, 0],
        "mode": "lines",
        "line": {"color": NEUTRAL, "dash": "dot", "width": 1},
    }
    ideal = {
        "x": [1],
        "y": [1],
        "mode": "markers+text",
        "text": ["ideal"],
        "textposition": "top center",
        "marker": {"symbol": "star", "size": 22, "color": NEUTRAL},
        "cliponaxis": False,
    }
    return [quiet | guessing, quiet | ideal]


def _one_rate_figure(outcomes: Sequence[Outcome]) -> go.Figure:
    """With only one kind of split there is no trade-off, so show the one rate against the threshold."""
    positive = outcomes[0].rates.sensitivity.defined
    name = "sensitivity" if positive else "specificity"
    traces = []
    for outcome, style in _styled(outcomes):
        traces.append(
            _curve(outcome, style, numbers(outcome.curve.thresholds), numbers(getattr(outcome.curve, name)))
        )
        traces.append(
            _operating_point(outcome, style, getattr(outcome.rates, name)) | {"x": [outcome.threshold]}
        )
    why = "Every split is t-separated: specificity" if positive else "No split is t-separated: sensitivity"
    return figure(
        traces,
        xaxis=share_axis("Threshold on the p-value or probability", tickformat=".2f"),
        yaxis=share_axis("Sensitivity: kept" if positive else "Specificity: rejected", range=[-0.03, 1.2]),
        legend=legend(orientation="v"),  # above the plot, which these curves cross in any corner
        showlegend=True,
        annotations=[caption(f"{why} is undefined", 0.5, 1.12)],
    )


def _styled(outcomes: Sequence[Outcome]) -> Iterator[tuple[Outcome, Style]]:
    styles = completed({outcome.method.key: outcome.method.style for outcome in outcomes})
    return zip(outcomes, styles.values(), strict=True)


def _curve(outcome: Outcome, style: Style, x: Floats, y: Floats) -> Spec:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "customdata": outcome.curve.thresholds,
        "line": {"color": style.colour, "width": 3.5},
        "opacity": 0.75,
        "legendgroup": outcome.method.key,
        "showlegend": False,
        "hovertemplate": "Threshold %{customdata:.2~g}<br>%{y:.0%}<extra></extra>",
    }


def _operating_point(outcome: Outcome, style: Style, height: Rate) -> Spec:
    method, rates = outcome.method, outcome.rates
    return {
        "type": "scatter",
        "mode": "markers",
        "name": f"{style.label}: <b>{rates.accuracy}</b> right",
        "y": [height.value],
        "error_y": error_bars([height], style.colour),
        "marker": {
            "symbol": style.symbol,
            "size": 19,
            "color": style.colour,
            "line": {"color": "white", "width": 1.5},
        },
        "legendgroup": method.key,
        "hovertemplate": f"sensitivity {rates.sensitivity}<br>specificity {rates.specificity}<extra></extra>",
    }
