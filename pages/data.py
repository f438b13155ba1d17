"""Your data: does a measurement model hold?"""

import streamlit as st

from tetradlab.ui.components.exports import model_exports
from tetradlab.ui.components.frame import page
from tetradlab.ui.components.model_text import model_text
from tetradlab.ui.components.text import messages, plain
from tetradlab.ui.components.why import why
from tetradlab.ui.components.widgets import open_tab, setting
from tetradlab.ui.data import source as data_source
from tetradlab.ui.data import verdict as data_verdict
from tetradlab.ui.data import views as data_views
from tetradlab.ui.state import analysis as data_state

with page(data_state.example_link) as scenario:
    top = st.container()
    with top, messages():
        data_views.adopt_finished_search()
    now, level, result = data_state.analysis(), scenario.settings.sampling.level, None
    reason = why(now.model, now.split) if now.split else None
    left, middle, right = st.columns([21, 39, 40], gap="medium")
    with left:
        data_source.source_controls(now)
        setting("level")
        robust = data_verdict.robust_choice(now)
        st.caption(plain(" ".join(data_source.about_data(now))))
    with top, messages():
        result = data_verdict.verdict(now, robust, level)
    with middle:
        data_verdict.data_canvas(now, result, reason, level)
        data_source.column_chooser(now)
    with right:
        view, tab = open_tab(
            ["Misfit", "Why", "Text", "Find a model", "More tests"], data_verdict.DATA_VIEW_KEY
        )
    with tab, messages():
        if view != "Text" and not now.has_data:
            st.info("This needs your data.")
        elif view == "Misfit":
            data_verdict.misfit_view(now, result, level)
        elif view == "Why":
            data_views.split_view(now, reason, level)
        elif view == "Text":
            model_text("data text", now.model, data_state.set_model)
            with st.container(horizontal=True):
                model_exports(now.model, None)
        elif view == "Find a model":
            data_views.find_view(now)
        else:
            data_views.classical_view(now, robust)
    data_state.keep_own_model()
