"""This visitor's scenario. It lives in the session and in the address bar, so a reload loses nothing."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from tetradlab.errors import TetradLabError
from tetradlab.model.changes import compare_t_separations
from tetradlab.model.graph import Model
from tetradlab.sharing.links import MAX_LINK_LENGTH, from_link, to_link
from tetradlab.sharing.scenario import Scenario


def current() -> Scenario:
    if "scenario" not in st.session_state:
        try:
            st.session_state.scenario = from_link(st.query_params.to_dict())
        except TetradLabError as error:
            st.session_state.scenario = Scenario()
            report(f"This link could not be opened, so the app starts afresh. {error}")
    return st.session_state.scenario


def update(**changes: Any) -> None:
    st.session_state.scenario = current().replace(**changes)


def change_settings(**changes: Any) -> None:
    update(settings=current().settings.replace(**changes))


def edit_model(model: Model) -> None:
    """Change the model, and remember what that did to its t-separations."""
    before = current().model
    update(model=model)
    if model != before:
        st.session_state.last_edit = (model, compare_t_separations(before, model))


def last_edit() -> str:
    model, changes = st.session_state.get("last_edit", (None, ""))
    return str(changes) if model == current().model else ""


def report(problem: object) -> None:
    """From a callback: show this at the top of the page, until the visitor closes it."""
    st.session_state.problem = str(problem)


def publish_link(of_page: Mapping[str, str | None]) -> None:
    """Change the address bar in one step, and only if it differs. None removes a parameter."""
    scenario = current()
    if st.session_state.get("linked", (None,))[0] is not scenario:
        st.session_state.linked = (scenario, to_link(scenario))
    wanted = {
        key: value for key, value in (dict(of_page) | st.session_state.linked[1]).items() if value is not None
    }
    if sum(map(len, (*wanted, *wanted.values()))) > MAX_LINK_LENGTH:
        report("This model is too large for a link. Save it as a file, or a reload will lose it.")
    elif wanted != st.query_params.to_dict():
        st.query_params.from_dict(wanted)
