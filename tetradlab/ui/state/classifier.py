"""The Classifier page's state."""

from dataclasses import dataclass
from typing import Literal

from tetradlab.ui.state.page_state import PageState

View = Literal["inside", "graphs", "noise", "general"]


@dataclass(frozen=True)
class ClassifierState(PageState):
    LINKED = ("view", "followed", "feature")

    view: View = "inside"
    followed: tuple[str, ...] = ()  # the split that is followed through the forest
    feature: int = 2  # from 1
