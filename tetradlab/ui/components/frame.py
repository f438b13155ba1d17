"""What surrounds every page."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from tetradlab.paths import read_asset
from tetradlab.ui.components.text import messages, plain
from tetradlab.ui.components.widgets import button
from tetradlab.ui.runtime import jobs
from tetradlab.ui.runtime.streamlit_internals import Container, session_id
from tetradlab.ui.state.browser_copies import keep_in_step
from tetradlab.ui.state.store import open_store
from tetradlab.ui.state.visit import Page, Visit


@contextmanager
def page(name: Page, heading: str) -> Iterator[Visit]:
    """Act on the visitor's gestures, keep the browser's copies in step, and show errors as messages."""
    jobs.prepare_process()
    jobs.SESSIONS.track(session_id())
    with jobs.SCHEDULER.page_running():
        store = open_store(lambda: Visit().opened(name, st.query_params.to_dict()))
        store.act_on_gestures()
        st.html(f"<style>{read_asset('app.css')}{read_asset('layout.css')}</style>")
        with st.container(key="unseen"):
            st.title(heading, anchor=False)  # for screen readers
            scripts = "".join(read_asset(f"{script}.js") for script in ("history", "remote", "after_typing"))
            st.html(f"<script>{scripts}</script>", unsafe_allow_javascript=True)
            fits = keep_in_step(store, name)
        with st.container(key="problem"):
            _show_problem(store.visit.problem)
            if not fits:
                st.warning(
                    "This is too large for a link. Save the model as a file, or a reload will lose it."
                )
        with messages():
            yield store.visit
        if store.act_on_missed():
            st.rerun()


def regions(layout: str, count: int) -> list[Container]:
    """The parts of a page. layout.css places them by the room that there is, also beside an open drawer."""
    grid = st.container(key=f"layout-{layout}")
    return [grid.container(key=f"region-{layout}-{number}") for number in range(1, count + 1)]


def _show_problem(problem: str) -> None:
    if problem:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.error(plain(problem), icon=":material/error:")
            button("Close", lambda visit: visit.explore)  # any action clears it
