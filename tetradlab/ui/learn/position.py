"""Where a visitor is in the course. All of it is kept in the link."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from tetradlab.errors import TetradLabError
from tetradlab.options import Options, option
from tetradlab.simulation.process import MAX_SEED
from tetradlab.teaching.quiz import QUESTION_KINDS
from tetradlab.ui.learn.course import ACTIONS
from tetradlab.ui.state import workspace

PRACTICE = "practice"
STOPS = (*ACTIONS, PRACTICE)


@dataclass(frozen=True, kw_only=True)
class CoursePosition(Options):
    lesson: str = option(STOPS[0], str, "Lesson", "", choices=dict.fromkeys(STOPS, ""))
    step: int = option(1, int, "Step, or question", "", low=1, high=1_000_000)
    task: int = option(1, int, "Level", "", low=1, high=len(QUESTION_KINDS))
    questions: int = option(0, int, "Question set", "", high=MAX_SEED)
    present: bool = option(False, bool, "Present", "")

    def link(self) -> dict[str, str]:
        return self.texts()


def place() -> CoursePosition:
    if "place" not in st.session_state:
        st.session_state.place = CoursePosition()
        try:
            given = {name: spec for name, spec in CoursePosition.options().items() if name in st.query_params}
            go(**{name: spec.parse(name, st.query_params[name]) for name, spec in given.items()})
        except TetradLabError as error:
            workspace.report(f"This link could not be opened, so the course starts at its beginning. {error}")
    return st.session_state.place


def go(**changes: Any) -> None:
    new = place().replace(**changes)
    if new.lesson != PRACTICE:
        new = new.replace(step=min(new.step, len(ACTIONS[new.lesson])))
    st.session_state.place = new


def neighbour(by: int) -> dict[str, Any] | None:
    """The step before or after this one, across lessons."""
    steps = [(name, k + 1) for name, actions in ACTIONS.items() for k in range(len(actions))]
    steps.append((PRACTICE, 1))
    index = steps.index((place().lesson, place().step)) + by
    return dict(zip(("lesson", "step"), steps[index], strict=True)) if 0 <= index < len(steps) else None
