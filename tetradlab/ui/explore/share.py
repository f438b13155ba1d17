"""Keep and share a scenario: its link, model files, exports and the Python behind the numbers."""

from urllib.parse import urlencode

import streamlit as st

from tetradlab.errors import TetradLabError
from tetradlab.plots.marks import Marks
from tetradlab.sharing.links import to_link
from tetradlab.sharing.model_files import MAX_MODEL_FILE_BYTES, from_model_file, to_model_file
from tetradlab.sharing.scenario import Scenario
from tetradlab.sharing.script import to_script
from tetradlab.ui.components.exports import model_exports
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


def _open_file() -> None:
    if file := st.session_state["model file"]:
        try:
            st.session_state.scenario = from_model_file(file.getvalue(), workspace.current())
            workspace.report("")
        except TetradLabError as error:
            workspace.report(f"{file.name} could not be opened, and your model is kept. {error}")
