"""Classifier: look inside the forest, and see where it fails."""

import streamlit as st

from tetradlab.ui import controls
from tetradlab.ui.classifier_inside import pipeline_view
from tetradlab.ui.classifier_trials import noise_view, reliability_view, transfer_view
from tetradlab.ui.frame import page
from tetradlab.ui.text import messages
from tetradlab.ui.widgets import open_tab

VIEWS = ("Inside the forest", "Other graphs", "Change the noise", "General classifier")

with page() as setup:
    left, right = st.columns([21, 79], gap="medium")
    with left:
        controls.forest_controls(setup)
    with right:
        view, tab = open_tab(VIEWS, "classifier view")
    with tab, messages():
        if view == "Inside the forest":
            pipeline_view(setup)
        elif view == "Other graphs":
            transfer_view(setup)
        elif view == "Change the noise":
            noise_view(setup)
        else:
            reliability_view()
    controls.drawer(setup, leave_out=controls.FOREST_SETTINGS)
