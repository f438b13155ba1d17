"""The table of splits, with filters. A click on a row picks that split."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

_MAX_ROWS = 2000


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
    cut = f"The first {_MAX_ROWS:,} of " if len(values) > _MAX_ROWS else ""
    st.caption(f"{cut}{len(values):,} splits. {note} Click a row to see why.")
