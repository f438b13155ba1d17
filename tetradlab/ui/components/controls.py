"""Each page's few controls of the scenario, and the drawer with the rest."""

import functools
from collections.abc import Container

import streamlit as st

from tetradlab.experiments.settings import Settings
from tetradlab.methods.catalogue import all_methods
from tetradlab.methods.training import OWN_MODEL, Training
from tetradlab.model.graph import Model
from tetradlab.model.presets import PRESET_TITLES, preset, preset_name
from tetradlab.sharing.scenario import Scenario
from tetradlab.simulation.process import MAX_SEED, Process
from tetradlab.ui.components.widgets import bound, setting
from tetradlab.ui.state import workspace

MAIN_SETTINGS = ("b", "n", "level")
FOREST_SETTINGS = ("embedding", "distributions", "weights", "trees", "training_graphs")
_DRAWER = {
    "The simulated data": tuple(Process.options()),
    "The forest": tuple(name for name in Training.options() if name not in Process.options()),
    "Scoring": tuple(name for name in Settings.options() if name not in Training.options()),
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


def main_controls(scenario: Scenario) -> None:
    model_chooser(scenario)
    for name in MAIN_SETTINGS:
        setting(name)
    st.button(
        "Draw again",
        icon=":material/casino:",
        help="New samples from the same model.",
        width="stretch",
        on_click=lambda: workspace.change_settings(seed=(scenario.settings.seed + 1) % (MAX_SEED + 1)),
    )


def forest_controls(scenario: Scenario) -> None:
    def train_on_own(on: bool) -> None:
        workspace.change_settings(training_graphs=(OWN_MODEL,) if on else Training().training_graphs)

    model_chooser(scenario)
    st.toggle(
        "Train on this model alone",
        help="The confirmatory use: if the model is your hypothesis, the forest can learn from it.",
        **bound("train on own", scenario.settings.training_graphs == (OWN_MODEL,), train_on_own),
    )
    for name in FOREST_SETTINGS:
        setting(name)


def drawer(scenario: Scenario, leave_out: Container[str] = MAIN_SETTINGS) -> None:
    with st.sidebar:
        for title, names in _DRAWER.items():
            section = st.expander(title, key=f"drawer {title}", on_change="rerun")
            if section.open:
                with section:
                    for name in names:
                        if name not in leave_out:
                            setting(name)
        st.button(
            "Reset the settings",
            disabled=scenario.settings == Settings(),
            on_click=lambda: workspace.update(settings=Settings()),
        )


def method_chooser(scenario: Scenario, *, compact: bool = False) -> None:
    methods = all_methods()
    labels = {key: method.label for key, method in methods.items()}
    widget = st.multiselect if compact else functools.partial(st.pills, selection_mode="multi", wrap=True)
    widget(
        "Methods",
        help="\n\n".join(f"**{method.label}.** {method.summary}" for method in methods.values()),
        **bound(
            f"methods {compact}", list(scenario.methods), lambda keys: workspace.update(methods=keys), labels
        ),
    )
