"""Classifier: look inside the forest, and see where it fails."""

import streamlit as st

from tetradlab.ui.classifier.controls import FOREST_SETTINGS, forest_controls
from tetradlab.ui.classifier.inside import pipeline_view
from tetradlab.ui.classifier.trials import noise_view, reliability_view, transfer_view
from tetradlab.ui.components import controls
from tetradlab.ui.components.frame import page
from tetradlab.ui.components.text import messages
from tetradlab.ui.components.widgets import open_tab

VIEWS = ("Inside the forest", "Other graphs", "Change the noise", "General classifier")

with page() as scenario:
    left, right = st.columns([21, 79], gap="medium")
    with left:
        forest_controls(scenario)
    with right:
        view, tab = open_tab(VIEWS, "classifier view")
    with tab, messages():
        if view == "Inside the forest":
            pipeline_view(scenario)
        elif view == "Other graphs":
            transfer_view(scenario)
        elif view == "Change the noise":
            noise_view(scenario)
        else:
            reliability_view()
    controls.drawer(scenario, leave_out=FOREST_SETTINGS)
