"""Truth, scores and verdicts for each split of the first sample."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from tetradlab.data.export import to_csv
from tetradlab.experiments.comparison import Comparison
from tetradlab.ui.components.split_table import involving, pickable_table
from tetradlab.ui.components.widgets import download

_FILTERS = ("All splits", "T-separated", "Not t-separated", "Some method is wrong")


def comparison_table(comparison: Comparison, on_pick: Callable[[tuple[str, ...]], object]) -> None:
    table, separated = comparison.splits(), comparison.truth.separated
    with st.container(horizontal=True, vertical_alignment="center"):
        kind = st.selectbox(
            "Show", _FILTERS, key="split filter", persist_state="session", label_visibility="collapsed"
        )
        rows = involving(table, comparison.model.observed, "split variables")
        download("CSV", "splits.csv", lambda: to_csv(table))
    columns: dict[str, Any] = {"T-separated": separated}
    wrong = np.zeros(len(table), dtype=bool)
    for outcome in comparison.outcomes:
        scores = outcome.scores[0]
        kept = scores > outcome.threshold
        wrong |= kept != separated
        name = outcome.method.label
        columns[f"{name}: {outcome.method.score_name}"] = scores
        columns[f"{name}: verdict"] = np.char.add(
            np.where(kept == separated, "✓ ", "✗ "), np.where(kept, "kept", "rejected")
        )
    rows &= dict(zip(_FILTERS, (True, separated, ~separated, wrong), strict=True))[kind]
    pickable_table(
        "splits", table[rows], pd.DataFrame(columns)[rows], on_pick, "Scores are of the first sample."
    )
