"""The Experiments page's own sweep: its form, and its results."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from tetradlab.experiments.answers import crossings
from tetradlab.experiments.grid import grid, parse_values
from tetradlab.experiments.rates import RATE_NAMES
from tetradlab.experiments.settings import Settings
from tetradlab.experiments.setup import Setup
from tetradlab.model.presets import PRESET_TITLES, preset, preset_name
from tetradlab.plots.report import Section
from tetradlab.plots.reports import sweep_report
from tetradlab.plots.sweeps import curves_figure, heatmap_figure, model_title, scatter_figure
from tetradlab.ui.controls import method_chooser
from tetradlab.ui.runs import MAX_PAGE_CELLS, Bench, exportable, run_controls, run_downloads, run_progress
from tetradlab.ui.text import facts, plain

SUGGESTED_VALUES = {
    "b": "0, 0.01, 0.02, 0.05, 0.1, 0.2",
    "n": "50, 100, 200, 500, 1000, 2000",
    "level": "0.001, 0.01, 0.05, 0.1",
    "noise": "0.25, 0.5, 1, 2",
    "max_degree": "1:6:6",
    "distributions": "25, 100, 250",
    "weights": "10, 30, 100",
    "trees": "10, 50, 100",
    "embedding": "joint, pairs, marginal",
    "training_noise": "0.5, 1, 2",
}
_CURRENT, _NOTHING = "Your model", "nothing"
_KEPT: dict[str, Any] = {"persist_state": "session"}
_MAX_ANSWERS = 12


def sweep_form(setup: Setup, place: Bench) -> None:
    current = preset_name(setup.model) or _CURRENT
    titles = {_CURRENT: "The model on Explore"} | PRESET_TITLES
    chosen = st.multiselect(
        "Models", list(titles), [_CURRENT], format_func=titles.__getitem__, key="sweep models", **_KEPT
    )
    models = {
        current if name == _CURRENT else name: setup.model if name == _CURRENT else preset(name)
        for name in chosen
    }
    texts: dict[str, str] = {}
    for label, first in (("Sweep", []), ("And", [_NOTHING])):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            options = [*first, *(name for name in SUGGESTED_VALUES if name not in texts)]
            name = st.selectbox(label, options, format_func=_label, key=f"sweep {label}", **_KEPT)
            if name != _NOTHING:
                help = "Values separated by commas, or first:last:count."
                texts[name] = st.text_input(
                    "Over", SUGGESTED_VALUES[name], 400, key=f"sweep over {name}", help=help, **_KEPT
                )
    method_chooser(setup, compact=True)
    axes = {name: parse_values(name, text) for name, text in texts.items()}
    cells = grid(models, setup.methods, setup.settings, axes, MAX_PAGE_CELLS)
    run_controls(place, cells, tuple(axes))
    fixed = (
        f"{name} = {getattr(setup.settings, name):,g}" for name in ("b", "n", "level") if name not in axes
    )
    st.caption(f"Fixed at Explore's values: {', '.join([*fixed, 'and the rest under Settings'])}.")


def sweep_results(place: Bench) -> None:
    if place.run is None:
        st.info(
            "Choose what to sweep, and press Run. Points appear as they finish.", icon=":material/science:"
        )
        return
    run, axes, table = place.run, list(place.about), place.run.table()
    if len(table):
        with st.container(horizontal=True, vertical_alignment="center"):
            view = _choice(
                "View", ["Curves", *["Heatmap"] * (len(axes) > 1), "Trade-off"], f"sweep view {len(axes)}"
            )
            # The sample size that one needs is a matter of power, which here is the specificity.
            first = "Specificity" if "n" in axes else "Sensitivity"
            rate = _choice(
                "Rate", [name.capitalize() for name in RATE_NAMES], f"sweep {first}", first
            ).lower()
            st.caption("Target in %", width="content")
            target = (
                st.number_input(
                    "Target",
                    1,
                    100,
                    80,
                    5,
                    key="sweep target",
                    label_visibility="collapsed",
                    width=130,
                    **_KEPT,
                )
                / 100
            )
        exportable(_figures(table, axes, view, rate, target), "sweep")
    run_progress(place, len(table))
    if len(table):
        answers = _answers(table, axes, rate, target)
        if len(answers):
            question = (
                "How large a sample do I need?" if "n" in axes else f"Where does it cross {target:.0%}?"
            )
            st.markdown(f"**{question}** {rate.capitalize()}, read off between the values tried:")
            facts(answers.columns, answers.head(_MAX_ANSWERS).astype(str).to_numpy())
            if len(answers) > _MAX_ANSWERS:
                st.caption(plain(f"The report has all {len(answers)} answers."))

        def report() -> str:
            figures = {
                name.capitalize(): _figures(table, axes, "Curves", name, None)[""] for name in RATE_NAMES
            }
            figures |= _figures(table, axes, "Heatmap", rate, None) if len(axes) > 1 else {}
            figures["Sensitivity against specificity"] = _figures(table, axes, "Trade-off", rate, None)[""]
            first = [Section(f"{rate.capitalize()} against a target of {target:.0%}", table=answers)] * bool(
                len(answers)
            )
            return sweep_report(f"A sweep of {' and '.join(axes)}", run, figures, first)

        run_downloads(run, "sweep", report)


def _label(name: str) -> str:
    return "Nothing else" if name == _NOTHING else Settings.describe(name).label


def _choice(label: str, options: Sequence[str], key: str, default: str = "") -> str:
    return st.segmented_control(
        label,
        options,
        default=default or options[0],
        required=True,
        key=key,
        label_visibility="collapsed",
        **_KEPT,
    )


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
