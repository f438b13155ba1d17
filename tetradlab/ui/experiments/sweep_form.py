"""What a visitor sweeps on the Experiments page. It is kept in the link."""

import dataclasses
import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from tetradlab.errors import SettingError
from tetradlab.experiments.settings import Settings
from tetradlab.experiments.sweep.grid import grid, parse_values
from tetradlab.model.graph import Model
from tetradlab.model.presets import PRESET_TITLES, preset
from tetradlab.sharing.scenario import Scenario
from tetradlab.ui.components.controls import MAIN_SETTINGS, method_chooser
from tetradlab.ui.components.text import model_name
from tetradlab.ui.components.widgets import bound
from tetradlab.ui.experiments.runs import MAX_PAGE_CELLS, SweepState, run_controls
from tetradlab.ui.state import workspace

SUGGESTED_VALUES = {
    "b": "0, 0.01, 0.02, 0.05, 0.1, 0.2",
    "n": "50, 100, 200, 500, 1000, 2000",
    "level": "0.001, 0.01, 0.05, 0.1",
    "noise": "0.25, 0.5, 1, 2",
    "max_degree": "1:6:6",
    "distributions": "25, 100, 250",
    "weights": "10, 30, 100",
    "trees": "10, 50, 100",
    "embedding": "joint, pairs, marginal",
    "training_noise": "0.5, 1, 2",
}
_OWN, _NOTHING = "own", "nothing"
_MODELS = {_OWN: "The model on Explore"} | PRESET_TITLES
_MAX_TEXT = 400


@dataclass(frozen=True)
class Form:
    models: tuple[str, ...] = (_OWN,)
    axes: tuple[str, ...] = ("b",)
    texts: Mapping[str, str] = field(default_factory=SUGGESTED_VALUES.copy)  # as typed, mistakes included

    @staticmethod
    def from_link(link: Mapping[str, str]) -> "Form":
        models, axes = link.get("models", _OWN).split(), link.get("sweep", "b").split()
        for what, names, known in (("model", models, _MODELS), ("setting", axes, SUGGESTED_VALUES)):
            if unknown := [name for name in names if name not in known]:
                raise SettingError(f"There is no {what} {unknown[0][:60]!r} to sweep.")
        if not 1 <= len(axes) == len(set(axes)) <= 2:
            raise SettingError("A sweep on the page is over one or two settings.")
        texts = {name: link.get(f"over_{name}", text) for name, text in SUGGESTED_VALUES.items()}
        if max(map(len, texts.values())) > _MAX_TEXT:
            raise SettingError(f"The values of one setting can take at most {_MAX_TEXT} characters.")
        return Form(tuple(dict.fromkeys(models)), tuple(axes), texts)

    def link(self) -> dict[str, str]:
        over = {f"over_{name}": self.texts[name] for name in self.axes}
        return {"models": " ".join(self.models), "sweep": " ".join(self.axes)} | over

    def named_models(self, own: Model) -> dict[str, Model]:
        models = (own if name == _OWN else preset(name) for name in self.models)
        return {model_name(model): model for model in models}


def form() -> Form:
    if "sweep form" not in st.session_state:
        try:
            st.session_state["sweep form"] = Form.from_link(st.query_params.to_dict())
            st.session_state["sweep reopened"] = "sweep" in st.query_params
        except SettingError as error:
            st.session_state["sweep form"] = Form()
            workspace.report(f"The link's sweep could not be opened. {error}")
    return st.session_state["sweep form"]


def sweep_form(scenario: Scenario, place: SweepState) -> None:
    now = form()
    chosen = bound("sweep models", list(now.models), lambda names: _change(models=tuple(names)), _MODELS)
    st.multiselect("Models", wrap=True, **chosen)
    labels = {name: Settings.describe(name).label for name in SUGGESTED_VALUES}
    first, second, *_ = *now.axes, _NOTHING
    _axis_row("Sweep", 0, first, labels)
    others = {name: label for name, label in labels.items() if name != first}
    _axis_row("And", 1, second, {_NOTHING: "Nothing else"} | others)
    method_chooser(scenario, compact=True)

    axes = {name: parse_values(name, now.texts[name]) for name in now.axes}
    cells = grid(
        now.named_models(scenario.model), scenario.methods, scenario.settings, axes, max_cells=MAX_PAGE_CELLS
    )
    if st.session_state.pop("sweep reopened", False):
        place.reopen(cells, now.axes)
    run_controls(place, cells, now.axes)
    fixed = (f"{name} = {getattr(scenario.settings, name):,g}" for name in MAIN_SETTINGS if name not in axes)
    st.caption(f"Fixed at Explore's values: {', '.join([*fixed, 'and the rest under Settings'])}.")


def _axis_row(label: str, position: int, name: str, choices: Mapping[str, str]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(label, **bound(f"sweep {label}", name, functools.partial(_set_axis, position), choices))
        if name != _NOTHING:
            typed = bound(f"over {name}", form().texts[name], functools.partial(_set_text, name))
            help = "Values separated by commas, or first:last:count."
            st.text_input("Over", max_chars=_MAX_TEXT, help=help, **typed)


def _set_axis(position: int, name: str) -> None:
    axes = list(form().axes)
    axes[position : position + 1] = [] if name == _NOTHING else [name]
    _change(axes=tuple(dict.fromkeys(axes)))


def _set_text(name: str, text: str) -> None:
    _change(texts={**form().texts, name: text})


def _change(**changes: Any) -> None:
    st.session_state["sweep form"] = dataclasses.replace(form(), **changes)
