"""Explore: choose or draw a model, and watch the methods judge its splits."""

import streamlit as st

from tetradlab.experiments.summary import summarise
from tetradlab.plots.tradeoff import tradeoff_figure
from tetradlab.ui import controls, discovery, results
from tetradlab.ui.editor import VIEW_KEY, drawing_hint, editor, pick_split, store_model
from tetradlab.ui.frame import chart, page
from tetradlab.ui.lessons.view import glossary_button
from tetradlab.ui.live import live_comparison
from tetradlab.ui.model_text import model_text
from tetradlab.ui.share import share_panel
from tetradlab.ui.split_table import comparison_table
from tetradlab.ui.text import headline, messages
from tetradlab.ui.why import why, why_panel
from tetradlab.ui.widgets import open_tab

VIEWS = ("Result", "Why", "Scores", "Splits", "Data", "Find", "Text", "Share")

with page() as setup:
    left, middle, right = st.container(key="explore").columns([17, 39, 44], gap="medium")
    reason = why(setup.model, setup.split) if setup.split else None
    found = discovery.recovered(setup) if st.session_state.get(VIEW_KEY) == "Find" else None
    marks = discovery.missing_marks(found) if found else reason.marks() if reason else None
    with left:
        controls.main_controls(setup)
        glossary_button(width="stretch")
    with middle:
        editor(setup, marks)
    with right:
        view, tab = open_tab(VIEWS, VIEW_KEY)
    comparison = None
    with tab, messages():
        if view == "Text":
            model_text("model text", setup.model, store_model)
        elif view == "Share":
            share_panel(setup, marks)
        elif view == "Why":
            why_panel(setup, reason)
        if len(setup.model.observed) < 4:
            st.info(drawing_hint(setup.model), icon=":material/draw:")
        else:
            comparison, scores = live_comparison(setup)
            if view == "Result":
                chart(tradeoff_figure(comparison.outcomes), "tradeoff")
            elif view == "Scores":
                results.score_view(comparison)
            elif view == "Splits":
                comparison_table(comparison, pick_split)
            elif view == "Data":
                results.data_view(comparison)
            elif view == "Find":
                discovery.find_panel(setup, found)
            results.status(comparison, scores, explain=view in ("Result", "Scores", "Splits"))
    if comparison:
        headline(summarise(comparison) if setup.methods else "Choose a method below.")
        controls.method_chooser(setup)
        results.rate_table(comparison)
    controls.drawer(setup)
