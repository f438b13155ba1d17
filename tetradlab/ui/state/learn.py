"""The Learn page's state: the place in the course, the lessons' controls, and the answers given."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from tetradlab.model.graph import Edge
from tetradlab.options import Option
from tetradlab.simulation.process import MAX_SEED
from tetradlab.teaching.prose import LESSONS, read_prose
from tetradlab.teaching.quiz import QUESTION_KINDS, Answer, question
from tetradlab.ui.state.page_state import PageState, as_parameter, from_parameter

PRACTICE = "practice"

_LIMITS = {
    "lesson": Option(str, "Lesson", "", choices=dict.fromkeys((*LESSONS, PRACTICE), "")),
    "step": Option(int, "Step, or question", "", low=1, high=1_000_000),
    "task": Option(int, "Level", "", low=1, high=len(QUESTION_KINDS)),
    "questions": Option(int, "Question set", "", high=MAX_SEED),
}


def count_steps(lesson: str) -> int:
    return len(read_prose(lesson)[1])


@dataclass(frozen=True)
class LearnState(PageState):
    LINKED = ("lesson", "step", "task", "questions", "present")

    lesson: str = LESSONS[0]
    step: int = 1  # in practice, the number of the question
    task: int = 1  # the kind of question
    questions: int = 0  # the seed of the questions
    present: bool = False
    controls: dict[str, dict[str, Any]] = field(default_factory=dict)  # by lesson, then by name
    # By question set and kind, then by number: the answer, and whether it was right.
    answers: dict[str, dict[int, tuple[Any, bool]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, limits in _LIMITS.items():
            limits.check(name, getattr(self, name))
        if self.lesson != PRACTICE:
            object.__setattr__(self, "step", min(self.step, count_steps(self.lesson)))

    def link(self) -> dict[str, str]:
        controls = self.controls.get(self.lesson)
        return super().link() | ({"controls": as_parameter(controls)} if controls else {})

    def opened(self, link: Mapping[str, str]) -> Self:
        state = super().opened(link)
        controls = from_parameter(link, "controls", dict[str, Any], {})
        return state.replace(controls=self.controls | {state.lesson: controls})

    def choose_lesson(self, lesson: str) -> Self:
        state = self.replace(lesson=lesson, step=1)
        return state._at_open_question() if lesson == PRACTICE else state

    def turned(self, by: int) -> Self:
        """To the step before or after this one, across lessons; unchanged at either end."""
        if self.lesson == PRACTICE:
            return self.replace(step=self.step + by) if self.step + by >= 1 else self
        if 1 <= self.step + by <= count_steps(self.lesson):
            return self.replace(step=self.step + by)
        index = LESSONS.index(self.lesson) + by
        if index < 0:
            return self
        state = self.choose_lesson((*LESSONS, PRACTICE)[index])
        return state.replace(step=count_steps(state.lesson)) if by < 0 else state

    def control(self, name: str) -> Any:
        return self.controls.get(self.lesson, {}).get(name)

    def set_control(self, name: str, value: Any) -> Self:
        own = self.controls.get(self.lesson, {}) | {name: value}
        return self.replace(controls=self.controls | {self.lesson: own})

    def choose_questions(self, **changes: int) -> Self:
        return self.replace(**changes)._at_open_question()

    @property
    def answered(self) -> dict[int, tuple[Answer, bool]]:
        """In this question set and kind. JSON has made a list of an arrow."""
        given = self.answers.get(f"{self.questions} {self.task}", {})
        return {k: (Edge(*a) if isinstance(a, list | tuple) else a, right) for k, (a, right) in given.items()}

    def answer(self, number: int, answer: Answer) -> Self:
        """The first answer to a question stands."""
        right = question(self.questions, self.task, number).is_right(answer)
        given = {number: (answer, right)} | self.answered
        return self.replace(answers=self.answers | {f"{self.questions} {self.task}": given})

    def _at_open_question(self) -> Self:
        return self.replace(step=max(self.answered, default=0) + 1)
