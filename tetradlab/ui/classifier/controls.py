"""The Classifier page's controls of the forest."""

import streamlit as st

from tetradlab.methods.forest.settings import OWN_MODEL, ForestSettings
from tetradlab.sharing.scenario import Scenario
from tetradlab.ui.components.controls import model_chooser
from tetradlab.ui.components.widgets import bound, setting
from tetradlab.ui.state import workspace

FOREST_SETTINGS = ("embedding", "distributions", "weights", "trees", "training_graphs")


def forest_controls(scenario: Scenario) -> None:
    def train_on_own(on: bool) -> None:
        workspace.change_settings(training_graphs=(OWN_MODEL,) if on else ForestSettings().training_graphs)

    model_chooser(scenario)
    st.toggle(
        "Train on this model alone",
        help="The confirmatory use: if the model is your hypothesis, the forest can learn from it.",
        **bound("train on own", scenario.settings.forest.training_graphs == (OWN_MODEL,), train_on_own),
    )
    for name in FOREST_SETTINGS:
        setting(name)
