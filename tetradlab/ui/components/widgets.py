"""Widgets that show a value which lives elsewhere, such as in the scenario."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from tetradlab.errors import TetradLabError
from tetradlab.experiments.settings import Settings
from tetradlab.ui.state import workspace

SLIDER_VALUES: dict[str, Sequence[float]] = {
    # Wishart's test gives way between 0 and 0.05, which even steps would squeeze into a few pixels.
    "b": tuple(
        k / 1000 for k in (0, 2, 5, 10, 15, 20, 30, 40, 50, 75, 100, 150, 200, 300, 400, 500, 750, 1000)
    ),
    "n": (20, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000),
    "level": (0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5),
    "noise": (0.1, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0),
    "distributions": (25, 50, 100, 150, 250, 500, 1000),
    "weights": (10, 30, 100, 150, 250, 500, 1000),
    "trees": (10, 20, 40, 100, 250, 500, 1000),
    "max_splits": (100, 300, 1000, 3000, 15_000, 100_000),
    "replicates": (1, 5, 10, 20, 50, 100, 200, 500, 1000),
    "training_noise": (0.25, 0.5, 1.0, 2.0),
}
_UNSET = "auto"  # to a selectbox, None means that nothing is chosen


def bound(
    key: str, value: Any, store: Callable[[Any], object], choices: Mapping[Any, str] | None = None
) -> dict[str, Any]:
    """The arguments that make a widget show `value` and pass changes to `store`. `choices` gives labels.

    A value that changed elsewhere gets a new widget. Writing to the old one's state would race with the
    browser, which can send its stale value back as if the visitor had chosen it.
    """
    revisions = st.session_state.setdefault("widget revisions", Counter())
    shown = st.session_state.get(f"{key} {revisions[key]}", value)
    if set(shown) != set(value) if isinstance(value, list) else shown != value:
        revisions[key] += 1
    current = f"{key} {revisions[key]}"

    def changed() -> None:
        try:
            store(st.session_state[current])
        except TetradLabError as error:
            workspace.report(error)

    arguments: dict[str, Any] = {"key": current, "on_change": changed}
    if choices is None:
        return arguments | {"value": value}
    start = {"default": value} if isinstance(value, list) else {"index": list(choices).index(value)}
    return arguments | start | {"options": list(choices), "format_func": choices.__getitem__}


def setting(name: str) -> None:
    """The widget for one of the visitor's settings."""
    spec, value = Settings.describe(name), getattr(workspace.current().settings, name)
    steps = sorted({*SLIDER_VALUES[name], value} - {None}) if name in SLIDER_VALUES else []
    choices = (
        {_UNSET: spec.unset} | {step: f"{step:,}" for step in steps} if spec.unset else spec.choices or None
    )
    shown = list(value) if spec.kind is tuple else _UNSET if value is None else value

    def store(new: Any) -> None:
        workspace.change_settings(**{name: None if new == _UNSET else new})

    common = bound(f"setting {name}", shown, store, choices)
    common.update(label=spec.label, help=spec.help)
    if spec.kind is tuple:
        st.multiselect(wrap=True, **common)
    elif choices:
        st.selectbox(**common)
    elif steps:
        st.select_slider(options=steps, format_func="{:,.10g}".format, **common)
    elif spec.kind is bool:
        st.toggle(**common)
    elif spec.high > 100:
        st.number_input(min_value=int(spec.low), max_value=int(spec.high), **common)
    else:
        st.slider(min_value=spec.kind(spec.low), max_value=spec.kind(spec.high), **common)


def open_tab(labels: Sequence[str], key: str) -> tuple[str, Any]:
    """Tabs of which only the open one is filled: its label and its container."""
    tabs = st.tabs(labels, key=key, on_change="rerun")
    return next((label, tab) for label, tab in zip(labels, tabs, strict=True) if tab.open)


def download(label: str, name: str, make: Callable[[], str | bytes], **more: Any) -> None:
    """The content is made only when the button is pressed."""
    st.download_button(
        label, make, name, on_click="ignore", icon=":material/download:", key=f"get {name}", **more
    )
