"""What surrounds every page."""

import functools
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal

import plotly.graph_objects as go
import streamlit as st
from threadpoolctl import threadpool_limits

from tetradlab.paths import ASSETS
from tetradlab.sharing.scenario import Scenario
from tetradlab.ui.components.text import messages
from tetradlab.ui.runtime import jobs
from tetradlab.ui.state import workspace

Size = Literal["small", "medium", "full", "wide"]

threadpool_limits(1)  # visitors and jobs already fill the cores, and idle BLAS threads spin


@functools.cache
def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


@contextmanager
def page(own_link: Callable[[], Mapping[str, str | None]] = dict) -> Iterator[Scenario]:
    """Restore the visitor's scenario, keep the link in step, and show errors as messages.

    `own_link` gives what this page adds to the link.
    """
    jobs.SESSIONS.track(jobs.visitor())
    with jobs.SCHEDULER.page_running():
        st.html(f"<style>{asset('app.css')}</style>")
        with st.container(key="unseen"):
            st.html(
                f"<script>{asset('history.js')}{asset('remote.js')}</script>", unsafe_allow_javascript=True
            )
        scenario = workspace.current()
        workspace.publish_link(own_link())
        workspace.show_problem()
        with messages():
            yield scenario


def chart(figure: go.Figure, key: str, size: Size = "full", **config: Any) -> None:
    """The sizes are set in app.css, where they follow the window."""
    with st.container(key=f"stage-{size}-{key}", height=400, border=False):
        st.plotly_chart(
            figure, key=key, config={"displayModeBar": False, "displaylogo": False} | config, height="stretch"
        )
