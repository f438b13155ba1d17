"""Experiments: sweep any setting, or rerun the thesis."""

import streamlit as st

from tetradlab.ui.components.controls import drawer
from tetradlab.ui.components.frame import page
from tetradlab.ui.components.text import messages
from tetradlab.ui.components.widgets import open_tab
from tetradlab.ui.experiments.runs import sweep_state
from tetradlab.ui.experiments.sweep_form import form, sweep_form
from tetradlab.ui.experiments.sweep_results import sweep_results
from tetradlab.ui.experiments.thesis import thesis_form, thesis_results

with page(lambda: form().link()) as scenario:
    left, right = st.columns([30, 70], gap="large")
    with left:
        view, tab = open_tab(["Your sweep", "The thesis"], "experiments view")
    if view == "Your sweep":
        with tab, messages():
            sweep_form(scenario, sweep_state("sweep"))
        with right, messages():
            sweep_results(sweep_state("sweep"))
        drawer(scenario, leave_out=())
    else:
        with tab, messages():
            thesis_form(sweep_state("thesis"))
        with right, messages():
            thesis_results(sweep_state("thesis"))
