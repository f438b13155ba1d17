"""The controls of the scenario that several pages have."""

import functools
from collections.abc import Container

import streamlit as st

from tetradlab.experiments.settings import Sampling, Settings
from tetradlab.methods.catalogue import METHODS
from tetradlab.methods.forest.settings import ForestSettings
from tetradlab.model.graph import Model
from tetradlab.model.presets import PRESET_TITLES, preset, preset_name
from tetradlab.options import Options
from tetradlab.sharing.scenario import Scenario
from tetradlab.simulation.process import Process
from tetradlab.ui.components.widgets import bound, setting
from tetradlab.ui.state import workspace

MAIN_SETTINGS = ("b", "n", "level")
_DRAWER: dict[str, type[Options]] = {
    "The simulated data": Process,
    "The forest": ForestSettings,
    "Scoring": Sampling,
}
_OWN, _BLANK = "own", "blank"


def model_chooser(scenario: Scenario) -> None:
    """Presets, a blank canvas, and the visitor's last drawing, which choosing a preset does not lose."""
    name = preset_name(scenario.model)
    if not name and scenario.model.nodes:
        st.session_state.drawing = scenario.model
    titles = PRESET_TITLES | {_BLANK: "Blank canvas"}
    if "drawing" in st.session_state:
        titles[_OWN] = "Your drawing"

    def choose(choice: str) -> None:
        others = {_BLANK: Model(), _OWN: st.session_state.get("drawing")}
        workspace.update(model=others[choice] if choice in others else preset(choice), split=None)

    shown = name or (_OWN if scenario.model.nodes else _BLANK)
    help = "The seven graphs of the thesis, or your own. Edit any of them on the canvas."
    st.selectbox("Model", help=help, **bound("model", shown, choose, titles))


def drawer(scenario: Scenario, leave_out: Container[str] = MAIN_SETTINGS) -> None:
    with st.sidebar:
        for title, group in _DRAWER.items():
            section = st.expander(title, key=f"drawer {title}", on_change="rerun")
            if section.open:
                with section:
                    for name in group.options():
                        if name not in leave_out:
                            setting(name)
        st.button(
            "Reset the settings",
            disabled=scenario.settings == Settings(),
            on_click=lambda: workspace.update(settings=Settings()),
        )


def method_chooser(scenario: Scenario, *, compact: bool = False) -> None:
    methods = METHODS
    labels = {key: method.label for key, method in methods.items()}
    widget = st.multiselect if compact else functools.partial(st.pills, selection_mode="multi", wrap=True)
    widget(
        "Methods",
        help="\n\n".join(f"**{method.label}.** {method.summary}" for method in methods.values()),
        **bound(
            f"methods {compact}", list(scenario.methods), lambda keys: workspace.update(methods=keys), labels
        ),
    )
