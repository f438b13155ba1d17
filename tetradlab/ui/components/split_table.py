"""The table of splits, with filters. A click on a row picks that split."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from tetradlab.data.export import to_csv
from tetradlab.experiments.comparison import Comparison
from tetradlab.ui.components.widgets import download

_MAX_ROWS = 2000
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


def involving(table: pd.DataFrame, names: Sequence[str], key: str) -> np.ndarray:
    """A filter on variables: the rows whose split has all the chosen ones."""
    chosen = st.multiselect(
        "Variables",
        names,
        key=key,
        max_selections=4,
        placeholder="With variables…",
        label_visibility="collapsed",
    )
    rows = np.ones(len(table), dtype=bool)
    for name in chosen:
        rows &= (table[list("abcd")] == name).any(axis=1).to_numpy()
    return rows


def pickable_table(
    key: str,
    splits: pd.DataFrame,
    values: pd.DataFrame,
    on_pick: Callable[[tuple[str, ...]], object],
    note: str,
) -> None:
    """`splits` has the columns a, b, c and d, and `values` what to show beside them."""
    names = splits[list("abcd")].head(_MAX_ROWS).astype(str)
    shown = values.head(_MAX_ROWS).copy()
    shown.insert(0, "Split", names.a + ", " + names.b + " | " + names.c + ", " + names.d)

    def picked() -> None:
        for row, _ in st.session_state[key].selection.cells[:1]:
            on_pick(tuple(names.iloc[row]))

    config: dict[Any, Any] = {
        c: st.column_config.NumberColumn(format="%.3f") for c in shown.select_dtypes("float")
    }
    config["Split"] = st.column_config.TextColumn(pinned=True)
    st.dataframe(
        shown,
        key=key,
        on_select=picked,
        selection_mode="single-cell",
        hide_index=True,
        column_config=config,
        height=330,
    )
    cut = f"The first {_MAX_ROWS:,} of " * (len(values) > _MAX_ROWS)
    st.caption(f"{cut}{len(values):,} splits. {note} Click a row to see why.")
