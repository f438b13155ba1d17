"""Choose an example, upload a file or paste text, and see what was read."""

import streamlit as st

from tetradlab.data.examples import EXAMPLES
from tetradlab.data.reading.files import read_data
from tetradlab.data.reading.limits import MAX_FILE_BYTES, MAX_FILE_COLUMNS, MAX_FILE_ROWS
from tetradlab.data.reading.matrix import SAMPLE_SIZE
from tetradlab.data.selection import describe_data
from tetradlab.errors import SampleSizeNeeded, TetradLabError
from tetradlab.model.graph import MAX_OBSERVED
from tetradlab.ui.components.text import plain
from tetradlab.ui.components.widgets import bound
from tetradlab.ui.runtime.streamlit_internals import forget_upload
from tetradlab.ui.state import analysis as data_state
from tetradlab.ui.state import workspace
from tetradlab.ui.state.analysis import OWN, Analysis

AWAITING_N = "awaiting n"
_MAX_PASTED = 2_000_000


def source_controls(now: Analysis) -> None:
    own = data_state.own_analysis()
    titles = {name: example.title for name, example in EXAMPLES.items()} | ({OWN: own.name} if own else {})

    def choose(name: str) -> None:
        st.session_state.pop(AWAITING_N, None)
        if name == OWN:
            st.session_state.analysis = own
        else:
            data_state.open_example(name)

    st.selectbox("Data", **bound("source", now.name if now.is_example else OWN, choose, titles))
    # A new key empties the uploader once its file has been read.
    upload_key = f"upload {st.session_state.get('uploads', 0)}"
    limits = f"{MAX_FILE_BYTES // 10**6} MB, {MAX_FILE_ROWS:,} rows and {MAX_FILE_COLUMNS:,} columns"
    st.file_uploader(
        "Your own file",
        key=upload_key,
        on_change=_uploaded,
        args=(upload_key,),
        help="CSV, TSV, Excel, SPSS or Stata: rows, or a covariance or correlation matrix. At most "
        f"{limits}. It stays in memory, for you alone, until a minute after you close or reload this tab.",
    )
    with st.popover("Or paste it", icon=":material/content_paste:", width="stretch"):
        st.text_area("Rows, or a matrix", max_chars=_MAX_PASTED, height=220, key="pasted", width=420)
        st.button(
            "Read it", type="primary", on_click=lambda: _read(st.session_state.pasted.encode(), "Pasted text")
        )
    if AWAITING_N in st.session_state:
        content, name, question = st.session_state[AWAITING_N]
        st.info(plain(question))
        st.number_input(
            "Sample size n",
            int(SAMPLE_SIZE.low),
            int(SAMPLE_SIZE.high),
            None,
            key="matrix n",
            on_change=lambda: _read(content, name, st.session_state["matrix n"]),
        )


def column_chooser(now: Analysis) -> None:
    """The file's columns, on offer as observed nodes."""
    model = now.model
    options = {name: name for name in (*data_state.offered_columns(), *model.observed)}

    def store(names: list[str]) -> None:
        nodes = {*names, *model.latents}
        kept = model.with_edges(edge for edge in model.all_edges if {edge.source, edge.target} <= nodes)
        data_state.set_model(kept.replace(observed=tuple(names)))

    st.multiselect(
        "Columns in the model",
        max_selections=MAX_OBSERVED,
        **bound("columns", list(model.observed), store, options),
    )


def about_data(now: Analysis) -> list[str]:
    if not now.has_data:
        return []
    return [EXAMPLES[now.name].credit if now.is_example else f"{now.name}.", *describe_data(now.data)]


def _uploaded(key: str) -> None:
    if file := st.session_state[key]:
        st.session_state.uploads = st.session_state.get("uploads", 0) + 1
        _read(file.getvalue(), file.name)
        forget_upload(file.file_id)


def _read(content: bytes, name: str, n: int | None = None) -> None:
    st.session_state.pop(AWAITING_N, None)
    workspace.report("")
    try:
        data_state.open_own(read_data(content, n), name)
    except SampleSizeNeeded as question:
        st.session_state[AWAITING_N] = (content, name, str(question))
    except TetradLabError as error:
        workspace.report(f"{name} could not be read, so the data is unchanged. {error}")
