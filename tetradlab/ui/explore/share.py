"""Keep and share a scenario: its link, model files, exports and the Python behind the numbers."""

from collections.abc import Callable
from urllib.parse import urlencode

import streamlit as st

from tetradlab.errors import TetradLabError
from tetradlab.model.formats.dagitty import to_dagitty
from tetradlab.model.formats.dot import to_dot
from tetradlab.model.formats.lavaan import to_lavaan
from tetradlab.model.graph import Model
from tetradlab.plots.diagram import to_svg
from tetradlab.plots.marks import Marks
from tetradlab.sharing.links import to_link
from tetradlab.sharing.model_files import MAX_MODEL_FILE_BYTES, from_model_file, to_model_file
from tetradlab.sharing.scenario import Scenario
from tetradlab.sharing.script import to_script
from tetradlab.ui.components.text import plain
from tetradlab.ui.components.widgets import download
from tetradlab.ui.state import workspace


def share_panel(scenario: Scenario, marks: Marks | None) -> None:
    st.markdown("**Link** with the model, the settings and the seed. The address bar holds it too.")
    st.code(f"{st.context.url or ''}?{urlencode(to_link(scenario))}", language=None)
    with st.container(horizontal=True):
        download("Save model file", "model.tetradlab.json", lambda: to_model_file(scenario), type="primary")
        model_exports(scenario.model, marks)
    st.file_uploader(
        "Open a model file, or lavaan or DAGitty text",
        key="model file",
        on_change=_open_file,
        max_upload_size=MAX_MODEL_FILE_BYTES // 10**6,
    )
    with st.expander("Show the Python"):
        st.code(to_script(scenario))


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
            st.session_state.scenario = from_model_file(file.getvalue(), workspace.current())
            workspace.report("")
        except TetradLabError as error:
            workspace.report(f"{file.name} could not be opened, and your model is kept. {error}")
