"""Classifier: look inside the forest, and see where it fails."""

import streamlit as st

from tetradlab.ui import classifier, controls
from tetradlab.ui.frame import page
from tetradlab.ui.text import messages
from tetradlab.ui.widgets import open_tab

with page() as setup:
    left, right = st.columns([21, 79], gap="medium")
    with left:
        classifier.forest_controls(setup)
    with right:
        view, tab = open_tab(list(classifier.VIEWS), "classifier view")
    with tab, messages():
        classifier.VIEWS[view](setup)
    controls.drawer(setup, leave_out=classifier.FOREST_CONTROLS)
