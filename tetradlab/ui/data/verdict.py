"""The verdict on a visitor's model, its diagram, and where it fails."""

import pandas as pd
import streamlit as st

from tetradlab.data.export import to_csv
from tetradlab.methods.confirmatory.confirm import confirm
from tetradlab.methods.confirmatory.confirmation import Confirmation
from tetradlab.model.graph import Model
from tetradlab.plots.marks import confirmation_marks
from tetradlab.plots.reports.confirmation import confirmation_report
from tetradlab.ui.components.canvas import canvas, drawing_hint
from tetradlab.ui.components.progress import when_done
from tetradlab.ui.components.split_table import involving, pickable_table
from tetradlab.ui.components.text import headline, plain
from tetradlab.ui.components.why import Why
from tetradlab.ui.components.widgets import download
from tetradlab.ui.data.source import AWAITING_N, about_data
from tetradlab.ui.runtime import jobs
from tetradlab.ui.state import analysis as data_state
from tetradlab.ui.state.analysis import Analysis

DATA_VIEW_KEY = "data view"


def robust_choice(now: Analysis) -> bool:
    has_rows = isinstance(now.data, pd.DataFrame)
    help = "Scales the test by the data's fourth moments. A matrix does not hold those."
    label = "Allow for heavy tails"
    chosen = st.toggle(label, True, key="robust", help=help, disabled=not has_rows, persist_state="session")
    return chosen and has_rows


def verdict(now: Analysis, robust: bool, level: float) -> Confirmation | None:
    """Show the verdict. The result is None while there is none that may be shown."""
    if AWAITING_N in st.session_state:
        headline("Give the sample size of your matrix to go on.")
        return None
    if not now.has_data:
        kept = " Your model is still here." if now.model.nodes else ""
        headline(f"Open your data to go on: the server does not keep it past a reload.{kept}")
        return None
    if len(now.model.observed) < 4 or not now.model.all_edges:
        headline("Draw or type a model for these columns, or let the app find one.")
        return None
    if not now.test_is_valid:
        headline(
            "No test is shown: this model was found in these same rows, so a p-value would flatter it. "
            "The tab “Find a model” offers a fair test, and the way back to your own model."
        )
        return None
    size = len(now.model.observed)
    seconds = 1e-7 * size**4 + 2e-11 * size**4 * len(now.data)
    key = (now.token, now.model, robust, bool(now.found))
    job = jobs.request_private(
        "confirm", key, lambda job: confirm(now.model, now.test_data(), robust=robust), seconds
    )
    result = when_done("Testing the model", jobs.wait_briefly(job))
    if result:
        half = " These are the rows that the search did not see." if now.found else ""
        headline(plain(result.verdict(level) + half))
    return result


def pick_split(split: tuple[str, ...]) -> None:
    data_state.set_model(data_state.analysis().model, split)
    st.session_state[DATA_VIEW_KEY] = "Why"


def data_canvas(now: Analysis, result: Confirmation | None, reason: Why | None, level: float) -> None:
    def changed(model: Model, picked: tuple[str, ...]) -> None:
        data_state.set_model(model, picked)
        if picked and picked != now.split:
            st.session_state[DATA_VIEW_KEY] = "Why"

    marks = reason.marks() if reason else confirmation_marks(result, level) if result else None
    canvas(
        "data editor",
        now.model,
        marks,
        mode="edit",
        pick=4,
        picked=now.split or (),
        on_change=changed,
        columns=data_state.offered_columns(),
        hint=drawing_hint(now.model)
        or ("Standardised coefficients. Thick orange lines mark misfit." if result and not reason else ""),
        height="max(25rem, 100vh - 12rem)",
    )


def misfit_view(now: Analysis, result: Confirmation | None, level: float) -> None:
    if result is None or result.status != "tested":
        return
    st.markdown(
        plain(result.blame(level) or "No tetrad is expected to stand out, since the model is not rejected.")
    )
    table = result.tetrads.sort_values("pvalue")
    with st.container(horizontal=True, vertical_alignment="center"):
        shown = table[involving(table, now.model.observed, "tetrad variables")]
        download("CSV", "tetrads.csv", lambda: to_csv(result.tetrads))
        download(
            "Report",
            "report.html",
            lambda: confirmation_report(result, level, about_data(now) + _found_note(now)),
        )
    names = {"tetrad": "Tetrad", "low": "95% low", "high": "95% high", "adjusted_pvalue": "Holm p"}
    pickable_table(
        "tetrads",
        shown,
        shown[list(names)].rename(columns=names),
        pick_split,
        "The model says that each tetrad is 0.",
    )
    st.caption(plain(" ".join(result.details())))


def _found_note(now: Analysis) -> list[str]:
    return (
        ["The model was found in one random half of the rows, and tested on the other."] if now.found else []
    )
