"""What a step of a lesson draws on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from tetradlab.experiments.settings import Settings
from tetradlab.model.graph import Model
from tetradlab.model.splits import NamedSplit
from tetradlab.plots.marks import Marks
from tetradlab.sharing.scenario import Scenario
from tetradlab.ui.components.canvas import canvas
from tetradlab.ui.components.chart import chart
from tetradlab.ui.components.progress import watch
from tetradlab.ui.components.text import headline
from tetradlab.ui.runtime.live import Scores
from tetradlab.ui.runtime.streamlit_internals import Container

DIAGRAM_HEIGHT = "var(--stage)"  # from app.css
SPLIT = ("X1", "X2", "X3", "X4")


@dataclass(frozen=True)
class StepView:
    """A step's widgets go under its prose, and its pictures and one sentence beside it."""

    name: str  # of the lesson; widgets with the same label keep their value from step to step
    pictures: Container
    sentence: Container

    def kept(self, label: str) -> dict[str, Any]:
        return {"key": f"{self.name} {label}", "persist_state": "session"}

    def choose(self, label: str, options: Sequence[str]) -> str:
        return st.radio(label, options, **self.kept(label))

    def show(
        self,
        model: Model | None = None,
        marks: Marks | None = None,
        figure: go.Figure | None = None,
        **clicks: Any,
    ) -> None:
        """A diagram, a figure, or both side by side."""
        left = right = self.pictures
        if model is not None and figure is not None:
            left, right = self.pictures.container(key="two-pictures").columns(2)
        if model is not None:
            with left:
                canvas(f"{self.name} diagram", model, marks, height=DIAGRAM_HEIGHT, **clicks)
        if figure is not None:
            with right:
                chart(figure, "lesson")

    def follow(self, scores: Scores) -> None:
        with self.sentence.container():
            watch(scores.pending)

    def say(self, text: str) -> None:
        with self.sentence:
            headline(text)


def linear_scenario(model: Model, split: NamedSplit | None = None) -> Scenario:
    return Scenario(model, Settings(b=0), split=split)


# A step draws itself, and returns its state for the Explore page.
Step = Callable[[StepView], Scenario]
