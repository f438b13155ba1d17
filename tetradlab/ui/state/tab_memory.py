"""Text that must outlast a reload but may not enter the link. The visitor's own browser tab keeps it."""

from collections.abc import Callable

import streamlit as st

from tetradlab.paths import read_asset


def tab_memory(key: str, text: str, on_recall: Callable[[str], object]) -> None:
    """Keep `text`. Until this session has had any, what an earlier one left goes to `on_recall`."""
    started = f"{key} started"

    def recalled() -> None:
        if not st.session_state.get(started):
            st.session_state[started] = True
            on_recall(str(st.session_state[key].get("text")))

    if text:
        st.session_state[started] = True
    data = {"key": f"tetradlab {key}", "text": text if st.session_state.get(started) else None}
    component = st.components.v2.component("tetradlab_tab_memory", js=read_asset("tab_memory.js"))
    with st.container(key="unseen-memory"):
        component(key=key, data=data, on_text_change=recalled)
