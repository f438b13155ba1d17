"""What surrounds every page."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import streamlit as st

from tetradlab.paths import read_asset
from tetradlab.sharing.scenario import Scenario
from tetradlab.ui.components.text import messages, plain
from tetradlab.ui.runtime import jobs
from tetradlab.ui.runtime.streamlit_internals import session_id
from tetradlab.ui.state import workspace


@contextmanager
def page(own_link: Callable[[], Mapping[str, str | None]] = dict) -> Iterator[Scenario]:
    """Restore the visitor's scenario, keep the link in step, and show errors as messages.

    `own_link` gives what this page adds to the link.
    """
    jobs.prepare_process()
    jobs.SESSIONS.track(session_id())
    with jobs.SCHEDULER.page_running():
        st.html(f"<style>{read_asset('app.css')}</style>")
        with st.container(key="unseen"):
            st.html(
                f"<script>{read_asset('history.js')}{read_asset('remote.js')}</script>",
                unsafe_allow_javascript=True,
            )
        scenario = workspace.current()
        workspace.publish_link(own_link())
        _show_problem()
        with messages():
            yield scenario


def _show_problem() -> None:
    with st.container(key="problem"):
        if problem := st.session_state.get("problem"):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.error(plain(problem), icon=":material/error:")
                st.button("Close", on_click=workspace.report, args=("",))
