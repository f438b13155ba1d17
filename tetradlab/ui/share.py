"""Keep and share a setup: its link, model files, exports and the Python behind the numbers."""

from collections.abc import Callable
from urllib.parse import urlencode

import streamlit as st

from tetradlab.errors import TetradLabError
from tetradlab.experiments.links import to_link
from tetradlab.experiments.model_files import MAX_MODEL_FILE_BYTES, from_model_file, to_model_file
from tetradlab.experiments.script import to_script
from tetradlab.experiments.setup import Setup
from tetradlab.model.dagitty import to_dagitty
from tetradlab.model.dot import to_dot
from tetradlab.model.graph import Model
from tetradlab.model.lavaan import to_lavaan
from tetradlab.plots.diagram import to_svg
from tetradlab.plots.marks import Marks
from tetradlab.ui import workspace
from tetradlab.ui.text import plain
from tetradlab.ui.widgets import download


def share_panel(setup: Setup, marks: Marks | None) -> None:
    st.markdown("**Link** with the model, the settings and the seed. The address bar holds it too.")
    st.code(f"{st.context.url or ''}?{urlencode(to_link(setup))}", language=None)
    with st.container(horizontal=True):
        download("Save model file", "model.tetradlab.json", lambda: to_model_file(setup), type="primary")
        model_exports(setup.model, marks)
    st.file_uploader(
        "Open a model file, or lavaan or DAGitty text",
        key="model file",
        on_change=_open_file,
        max_upload_size=MAX_MODEL_FILE_BYTES // 10**6,
    )
    with st.expander("Show the Python"):
        st.code(to_script(setup))


def model_exports(model: Model, marks: Marks | None) -> None:
    writers: dict[str, tuple[str, Callable[[Model], str]]] = {
        "lavaan": ("model.lav", to_lavaan),
        "DAGitty": ("model.dagitty", to_dagitty),
    }
    for label, (name, write) in writers.items():
        try:
            download(label, name, write(model).encode)
        except TetradLabError as error:
            st.button(label, icon=":material/download:", disabled=True, help=plain(error))
    download("DOT", "model.dot", lambda: to_dot(model))
    download("SVG", "diagram.svg", lambda: to_svg(model, marks))


def _open_file() -> None:
    if file := st.session_state["model file"]:
        try:
            st.session_state.setup = from_model_file(file.getvalue(), workspace.current())
            workspace.report("")
        except TetradLabError as error:
            workspace.report(f"{file.name} could not be opened, and your model is kept. {error}")
