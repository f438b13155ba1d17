"""What surrounds every page."""

import functools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from threadpoolctl import threadpool_limits

from tetradlab.experiments.setup import Setup
from tetradlab.paths import ASSETS
from tetradlab.ui import workspace
from tetradlab.ui.jobs import WORKSHOP
from tetradlab.ui.text import messages

threadpool_limits(1)  # visitors and jobs already fill the cores, and idle BLAS threads spin


@functools.cache
def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


@contextmanager
def page() -> Iterator[Setup]:
    """Restore the visitor's setup, keep the link in step, and show errors as messages."""
    with WORKSHOP.page_running():
        st.html(f"<style>{asset('app.css')}</style>")
        setup = workspace.current()
        workspace.show_problem()
        workspace.publish_link()
        with messages():
            yield setup


def chart(figure: go.Figure, key: str, height: int | None = None, **config: Any) -> None:
    """Without a height, the figure fills the room that the window has."""
    config = {"displayModeBar": False, "displaylogo": False} | config
    if height:
        st.plotly_chart(figure, key=key, config=config, height=height)
    else:
        with st.container(key=f"stage-{key}", height=400, border=False):
            st.plotly_chart(figure, key=key, config=config, height="stretch")
