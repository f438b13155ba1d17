"""Explore: choose or draw a model, and watch the methods judge its splits."""

import streamlit as st

from tetradlab.plots.tradeoff import tradeoff_figure
from tetradlab.teaching.summary import summarise
from tetradlab.ui.components import controls
from tetradlab.ui.components.canvas import drawing_hint
from tetradlab.ui.components.chart import chart
from tetradlab.ui.components.frame import page
from tetradlab.ui.components.glossary import glossary_button
from tetradlab.ui.components.model_text import model_text
from tetradlab.ui.components.text import headline, messages
from tetradlab.ui.components.why import why
from tetradlab.ui.components.widgets import open_tab
from tetradlab.ui.explore import discovery, results
from tetradlab.ui.explore.controls import main_controls
from tetradlab.ui.explore.editor import VIEW_KEY, editor, pick_split, store_model
from tetradlab.ui.explore.share import share_panel
from tetradlab.ui.explore.splits import comparison_table
from tetradlab.ui.explore.why import why_panel
from tetradlab.ui.runtime.live import live_comparison

VIEWS = ("Result", "Why", "Scores", "Splits", "Data", "Find", "Text", "Share")

with page() as scenario:
    left, middle, right = st.container(key="explore").columns([17, 39, 44], gap="medium")
    reason = why(scenario.model, scenario.split) if scenario.split else None
    found = discovery.recovered(scenario) if st.session_state.get(VIEW_KEY) == "Find" else None
    marks = discovery.missing_marks(found) if found else reason.marks() if reason else None
    with left:
        main_controls(scenario)
        glossary_button(width="stretch")
    with middle:
        editor(scenario, marks)
    with right:
        view, tab = open_tab(VIEWS, VIEW_KEY)
    comparison = None
    with tab, messages():
        if view == "Text":
            model_text("model text", scenario.model, store_model)
        elif view == "Share":
            share_panel(scenario, marks)
        elif view == "Why":
            why_panel(scenario, reason)
        if len(scenario.model.observed) < 4:
            st.info(drawing_hint(scenario.model), icon=":material/draw:")
        else:
            comparison, scores = live_comparison(scenario)
            if view == "Result":
                chart(tradeoff_figure(comparison.outcomes), "tradeoff")
            elif view == "Scores":
                results.score_view(comparison)
            elif view == "Splits":
                comparison_table(comparison, pick_split)
            elif view == "Data":
                results.data_view(comparison)
            elif view == "Find":
                discovery.find_panel(scenario, found)
            results.status(comparison, scores, explain=view in ("Result", "Scores", "Splits"))
    if comparison:
        headline(summarise(comparison) if scenario.methods else "Choose a method below.")
        controls.method_chooser(scenario)
        results.rate_table(comparison)
    controls.drawer(scenario)
