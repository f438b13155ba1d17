"""Experiments: sweep any setting, or rerun the thesis."""

import streamlit as st

from tetradlab.ui.controls import drawer
from tetradlab.ui.frame import page
from tetradlab.ui.runs import bench
from tetradlab.ui.sweep_form import form, sweep_form
from tetradlab.ui.sweep_results import sweep_results
from tetradlab.ui.text import messages
from tetradlab.ui.thesis import thesis_form, thesis_results
from tetradlab.ui.widgets import open_tab

with page(lambda: form().link()) as setup:
    left, right = st.columns([30, 70], gap="large")
    with left:
        view, tab = open_tab(["Your sweep", "The thesis"], "experiments view")
    if view == "Your sweep":
        with tab, messages():
            sweep_form(setup, bench("sweep"))
        with right, messages():
            sweep_results(bench("sweep"))
        drawer(setup, leave_out=())
    else:
        with tab, messages():
            thesis_form(bench("thesis"))
        with right, messages():
            thesis_results(bench("thesis"))
