"""The model as text, in step with the drawing both ways."""

from collections.abc import Callable

import streamlit as st

from tetradlab.errors import ModelError, ModelTextError
from tetradlab.model.formats.dagitty import to_dagitty
from tetradlab.model.formats.text import MAX_TEXT_LENGTH, parse_model, to_text
from tetradlab.model.graph import Model
from tetradlab.ui.components.text import messages, plain
from tetradlab.ui.components.widgets import bound


def model_text(key: str, model: Model, store: Callable[[Model], Model]) -> None:
    """`store` takes the typed model and returns it as stored.

    What was typed stays as typed, mistakes included, until the model changes in another way.
    """
    syntax = st.segmented_control(
        "Syntax",
        ["lavaan", "DAGitty"],
        default="lavaan",
        required=True,
        key=f"{key} syntax",
        label_visibility="collapsed",
    )
    typed_for, text, error = st.session_state.get(f"{key} typed", (None, "", None))

    def read(typed: str) -> None:
        try:
            st.session_state[f"{key} typed"] = ((store(_keeping(model, typed)), syntax), typed, None)
        except ModelError as mistake:
            st.session_state[f"{key} typed"] = ((model, syntax), typed, mistake)

    with messages():
        if typed_for != (model, syntax):
            text, error = to_text(model) if syntax == "lavaan" else to_dagitty(model, positions=False), None
        st.text_area(
            "Model text",
            height=240,
            max_chars=MAX_TEXT_LENGTH,
            placeholder="F =~ a + b + c + d",
            help="Either syntax is read. Press Ctrl+Enter or click outside the box to apply.",
            **bound(key, text, read),
        )
    if error:
        st.error(f"{plain(error)} The diagram still shows the last good model.", icon=":material/error:")
        if isinstance(error, ModelTextError) and error.line:
            st.code(
                f"{error.line} | {''.join(text.splitlines()[error.line - 1 : error.line])}", language=None
            )


def _keeping(old: Model, text: str) -> Model:
    """The typed model, with the positions and marks that its text has no way to say."""
    new = parse_model(text)
    if "{" not in text:
        new = new.replace(linear=old.linear, bent=old.bent)
    return new.replace(positions=new.positions or old.positions)
