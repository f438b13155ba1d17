"""The baseline page: one slider and one Plotly figure."""

import plotly.graph_objects as go
import streamlit as st

slope = st.slider("Slope", 0.0, 1.0, 0.1)
st.plotly_chart(go.Figure(go.Scatter(x=list(range(100)), y=[slope * x for x in range(100)])), key="figure")
