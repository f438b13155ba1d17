"""The Explore page's few controls."""

import streamlit as st

from tetradlab.plots.marks import Marks
from tetradlab.ui.components.controls import MAIN_SETTINGS, model_chooser, setting
from tetradlab.ui.components.glossary import glossary_button
from tetradlab.ui.components.widgets import button
from tetradlab.ui.explore.share import share_panel
from tetradlab.ui.state.explore import ExploreState
from tetradlab.ui.state.visit import Visit


def main_controls(state: ExploreState) -> None:
    model_chooser(state)
    for name in MAIN_SETTINGS:
        setting(state, name)


def tools(visit: Visit, marks: Marks | None) -> None:
    button(
        "Draw again",
        lambda visit: visit.explore.draw_again(),
        icon=":material/casino:",
        help="New samples from the same model.",
        width="stretch",
    )
    share = st.popover("Share", icon=":material/share:", key="share", on_change="rerun", width="stretch")
    if share.open:
        with share.container(width=520, key="share-panel"):
            share_panel(visit, marks)
    glossary_button(width="stretch")
