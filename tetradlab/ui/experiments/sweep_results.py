"""The results of a visitor's own sweep."""

import functools
from collections.abc import Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from tetradlab.experiments.rates import RATE_NAMES
from tetradlab.experiments.settings import Settings
from tetradlab.experiments.sweep.crossings import crossings
from tetradlab.experiments.sweep.run import SweepRun
from tetradlab.plots.reports.html import Section
from tetradlab.plots.reports.sweep import sweep_report
from tetradlab.plots.sweeps import curves_figure, heatmap_figure, model_title, scatter_figure
from tetradlab.ui.components.text import facts
from tetradlab.ui.experiments.runs import SweepState, exportable, run_downloads, run_progress

_KEPT: dict[str, Any] = {"persist_state": "session", "label_visibility": "collapsed"}
_MAX_ANSWERS = 12


def sweep_results(place: SweepState) -> None:
    if place.run is None:
        invitation = "Choose what to sweep, and press Run. Points appear as they finish."
        st.info(invitation, icon=":material/science:")
        return
    run, axes, table = place.run, list(place.about), place.run.table()
    if table.empty:
        run_progress(place, 0)
        return
    view, rate, target = _view_controls(axes)
    exportable(_figures(table, axes, view, rate, target), "sweep")
    run_progress(place, len(table))
    answers = _answers(table, axes, rate, target)
    if len(answers):
        question = "How large a sample do I need?" if "n" in axes else f"Where does it cross {target:.0%}?"
        st.markdown(f"**{question}** {rate.capitalize()}, read off between the values tried:")
        facts(answers.columns, answers.head(_MAX_ANSWERS).astype(str).to_numpy())
        if len(answers) > _MAX_ANSWERS:
            st.caption(f"The report has all {len(answers)} answers.")
    run_downloads(run, "sweep", functools.partial(_report, run, axes, rate, target))


def _view_controls(axes: list[str]) -> tuple[str, str, float]:
    """The view, the rate and its target."""
    views = ["Curves", "Heatmap", "Trade-off"] if len(axes) > 1 else ["Curves", "Trade-off"]
    # The sample size that one needs is a matter of power, which here is the specificity.
    first = "Specificity" if "n" in axes else "Sensitivity"
    with st.container(horizontal=True, vertical_alignment="center"):
        view = _choice("View", views, f"sweep view {len(axes)}", views[0])
        rate = _choice("Rate", [name.capitalize() for name in RATE_NAMES], f"sweep {first}", first)
        st.caption("Target in %", width="content")
        target = st.number_input("Target", 1, 100, 80, 5, key="sweep target", width=130, **_KEPT)
    return view, rate.lower(), target / 100


def _choice(label: str, options: Sequence[str], key: str, default: str) -> str:
    return st.segmented_control(label, options, default=default, required=True, key=key, **_KEPT)


def _report(run: SweepRun, axes: list[str], rate: str, target: float) -> str:
    table = run.table()
    figures = {name.capitalize(): _figures(table, axes, "Curves", name, None)[""] for name in RATE_NAMES}
    if len(axes) > 1:
        figures |= _figures(table, axes, "Heatmap", rate, None)
    figures["Sensitivity against specificity"] = _figures(table, axes, "Trade-off", rate, None)[""]
    answers = _answers(table, axes, rate, target)
    opening = Section(f"{rate.capitalize()} against a target of {target:.0%}", table=answers)
    return sweep_report(f"A sweep of {' and '.join(axes)}", run, figures, [opening] if len(answers) else [])


def _figures(
    table: pd.DataFrame, axes: list[str], view: str, rate: str, target: float | None
) -> dict[str, go.Figure]:
    if view == "Heatmap":
        by_model = table.groupby("model", sort=False)
        return {
            f"{model_title(str(name))}: {rate}": heatmap_figure(rows, rate, *axes) for name, rows in by_model
        }
    if view == "Trade-off":
        return {"": scatter_figure(table, axes[-1], axes)}
    return {"": curves_figure(table, rate, axes[0], axes[1] if len(axes) > 1 else None, target)}


def _answers(table: pd.DataFrame, axes: list[str], rate: str, target: float) -> pd.DataFrame:
    numeric = [name for name in axes if not Settings.describe(name).choices]
    if not numeric:
        return pd.DataFrame()
    along = "n" if "n" in axes else numeric[0]
    answers = crossings(table, along, [name for name in axes if name != along], rate, target)
    answers["model"] = answers.model.map(model_title)
    return answers.rename(columns={"model": "Model", "method": "Method", "answer": rate.capitalize()})
