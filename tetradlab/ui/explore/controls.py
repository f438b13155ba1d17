"""The Explore page's few controls."""

import streamlit as st

from tetradlab.sharing.scenario import Scenario
from tetradlab.simulation.process import MAX_SEED
from tetradlab.ui.components.controls import MAIN_SETTINGS, model_chooser
from tetradlab.ui.components.widgets import setting
from tetradlab.ui.state import workspace


def main_controls(scenario: Scenario) -> None:
    model_chooser(scenario)
    for name in MAIN_SETTINGS:
        setting(name)
    st.button(
        "Draw again",
        icon=":material/casino:",
        help="New samples from the same model.",
        width="stretch",
        on_click=lambda: workspace.change_settings(
            seed=(scenario.settings.sampling.seed + 1) % (MAX_SEED + 1)
        ),
    )
