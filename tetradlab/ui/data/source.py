"""Choose an example, upload a file or paste text, and see what was read."""

from typing import Any

import streamlit as st

from tetradlab.data.examples import EXAMPLES
from tetradlab.data.reading.files import read_data
from tetradlab.data.reading.limits import MAX_FILE_BYTES, MAX_FILE_COLUMNS, MAX_FILE_ROWS
from tetradlab.data.reading.matrix import SAMPLE_SIZE
from tetradlab.data.selection import describe_data
from tetradlab.errors import DataError, SampleSizeNeeded, TetradLabError
from tetradlab.model.graph import MAX_OBSERVED
from tetradlab.ui.components.text import headline, plain
from tetradlab.ui.components.widgets import button, control, uploader
from tetradlab.ui.runtime import jobs
from tetradlab.ui.runtime.sessions import SessionData
from tetradlab.ui.runtime.streamlit_internals import session_id
from tetradlab.ui.state.data import OWN, DataState
from tetradlab.ui.state.dataset import Dataset
from tetradlab.ui.state.visit import Visit

_MAX_PASTED = 2_000_000


def source_controls(state: DataState) -> None:
    titles, own = {name: example.title for name, example in EXAMPLES.items()}, state.uploads.dataset
    if own or state.source == OWN or OWN in state.diagrams:
        titles[OWN] = own.name if own else "Your own data"
    control(
        st.selectbox, "Data", state.source, lambda visit, new: visit.data.choose_source(new), choices=titles
    )
    limits = f"{MAX_FILE_BYTES // 10**6} MB, {MAX_FILE_ROWS:,} rows and {MAX_FILE_COLUMNS:,} columns"
    uploader(
        "Your own file",
        _read,
        help="CSV, TSV, Excel, SPSS or Stata: rows, or a covariance or correlation matrix. At most "
        f"{limits}. It stays in memory, for you alone, until a minute after you close or reload this tab.",
    )
    # A new key closes it once its text has been read.
    key = f"paste {state.uploads.count}"
    with st.popover("Or paste it", icon=":material/content_paste:", width="stretch", key=key):
        control(
            st.text_area,
            "Rows, or a matrix",
            _pasted(state),
            _keep_pasted,
            max_chars=_MAX_PASTED,
            height=220,
            width=420,
        )
        button(
            "Read it", lambda visit: _read(visit, "Pasted text", _pasted(visit.data).encode()), type="primary"
        )


def ask_sample_size(matrix: SessionData) -> None:
    name, content, question = matrix.content
    headline(plain(question))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        control(
            st.number_input,
            "Sample size n",
            None,
            lambda visit, n: _read(visit, name, content, n),
            min_value=int(SAMPLE_SIZE.low),
            max_value=int(SAMPLE_SIZE.high),
            width=220,
        )
        button("Cancel", lambda visit: visit.data.choose_source(visit.data.source))


def column_chooser(state: DataState) -> None:
    """The file's columns, on offer as observed nodes."""
    observed, columns = state.diagram.model.observed, state.dataset.columns if state.dataset else []
    control(
        st.multiselect,
        "Columns in the model",
        list(observed),
        lambda visit, names: visit.data.choose_columns(names),
        choices={name: name for name in (*columns, *observed)},
        max_selections=MAX_OBSERVED,
    )


def about_data(state: DataState) -> list[str]:
    if (dataset := state.dataset) is None:
        return []
    return [
        f"{dataset.name}." if state.source == OWN else EXAMPLES[state.source].credit,
        *describe_data(dataset.data),
    ]


def _hold(content: Any) -> SessionData:
    return jobs.SESSIONS.hold(session_id(), content)


def _pasted(state: DataState) -> str:
    return state.uploads.pasted.content if state.uploads.pasted else ""


def _keep_pasted(visit: Visit, text: str) -> DataState:
    return visit.data.replace(uploads=visit.data.uploads.replace(pasted=_hold(text)))


def _read(visit: Visit, name: str, content: bytes, n: int | None = None) -> DataState:
    try:
        return visit.data.open_data(Dataset(name, _hold(read_data(content, n))))
    except SampleSizeNeeded as question:
        return visit.data.await_sample_size(_hold((name, content, str(question))))
    except TetradLabError as error:
        raise DataError(f"{name} could not be read, so the data is unchanged. {error}") from None
