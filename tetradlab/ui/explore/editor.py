"""The Explore page's diagram: edit the model, pick a split, and see what each edit changed."""

import streamlit as st

from tetradlab.model.graph import Model
from tetradlab.model.splits import NamedSplit
from tetradlab.plots.marks import Marks
from tetradlab.sharing.scenario import Scenario
from tetradlab.ui.components.canvas import canvas, drawing_hint
from tetradlab.ui.components.text import plain
from tetradlab.ui.runtime import live
from tetradlab.ui.state import workspace

VIEW_KEY = "view"


def pick_split(split: NamedSplit | tuple[str, ...] | None) -> None:
    if split and split != workspace.current().split:
        st.session_state[VIEW_KEY] = "Why"
    workspace.update(split=split)


def store_model(model: Model) -> Model:
    workspace.edit_model(model)
    return workspace.current().model


def editor(scenario: Scenario, marks: Marks | None) -> None:
    def changed(model: Model, picked: tuple[str, ...]) -> None:
        workspace.edit_model(model)
        pick_split(picked)

    canvas(
        "editor",
        scenario.model,
        marks,
        mode="edit",
        pick=4,
        picked=scenario.split or (),
        on_change=changed,
        hint=drawing_hint(scenario.model) or "Click four observed variables to see why a tetrad vanishes.",
    )
    if len(scenario.model.observed) >= 4:
        truth = live.truth_of(scenario.model, scenario.settings)
        count = f"**{truth.total_separated:,} of {truth.total:,}** splits are t-separated."
        st.markdown(f"{count} {plain(workspace.last_edit())}")
