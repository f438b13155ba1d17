"""Buttons that save a model in other tools' formats."""

from collections.abc import Callable

import streamlit as st

from tetradlab.errors import TetradLabError
from tetradlab.model.formats.dagitty import to_dagitty
from tetradlab.model.formats.dot import to_dot
from tetradlab.model.formats.lavaan import to_lavaan
from tetradlab.model.graph import Model
from tetradlab.plots.diagram import to_svg
from tetradlab.plots.marks import Marks
from tetradlab.ui.components.text import plain
from tetradlab.ui.components.widgets import download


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
