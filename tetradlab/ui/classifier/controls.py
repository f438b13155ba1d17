"""The Classifier page's controls of the forest."""

import streamlit as st

from tetradlab.ui.components.controls import model_chooser, setting
from tetradlab.ui.components.widgets import control
from tetradlab.ui.state.explore import ExploreState

FOREST_SETTINGS = ("embedding", "distributions", "weights", "trees", "training_graphs")


def forest_controls(state: ExploreState) -> None:
    model_chooser(state)
    control(
        st.toggle,
        "Train on this model alone",
        state.trains_on_own,
        lambda visit, alone: visit.explore.train_on_own(alone),
        help="The confirmatory use: if the model is your hypothesis, the forest can learn from it.",
    )
    for name in FOREST_SETTINGS:
        setting(state, name)
