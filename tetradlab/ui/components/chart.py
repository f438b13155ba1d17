"""A Plotly figure that fills the room it is given."""

from typing import Any, Literal

import plotly.graph_objects as go
import streamlit as st

Size = Literal["small", "medium", "short", "full", "wide"]


def chart(figure: go.Figure, key: str, size: Size = "full", **config: Any) -> None:
    """The sizes are set in app.css, where they follow the window."""
    with st.container(key=f"stage-{size}-{key}", height=400, border=False):
        st.plotly_chart(
            figure, key=key, config={"displayModeBar": False, "displaylogo": False} | config, height="stretch"
        )
