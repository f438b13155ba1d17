"""Practice: predict first, then see the treks."""

from urllib.parse import urlencode

import streamlit as st

from tetradlab.model.graph import Edge, Model
from tetradlab.plots.marks import Mark, split_marks
from tetradlab.plots.reports.worksheet import worksheet
from tetradlab.simulation.process import MAX_SEED
from tetradlab.teaching.quiz import QUESTION_KINDS, Answer, Question, question
from tetradlab.ui.components.canvas import canvas
from tetradlab.ui.components.text import headline
from tetradlab.ui.components.why import why
from tetradlab.ui.components.widgets import bound, download
from tetradlab.ui.learn.position import CoursePosition, go
from tetradlab.ui.learn.step import DIAGRAM_HEIGHT, linear_scenario
from tetradlab.ui.learn.view import further

_KIND_LABELS = {kind: f"Level {kind}: {name}" for kind, name in QUESTION_KINDS.items()}
_BUTTONS: dict[int, dict[str, Answer]] = {1: {"Yes": True, "No": False}, 2: {"There is none": None}}


def practice(here: CoursePosition) -> None:
    asked = question(here.questions, here.task, here.step)
    # By step: the answer given, and whether it was right.
    answers: dict[int, tuple[Answer, bool]] = st.session_state.setdefault(
        f"answers {here.questions} {here.task}", {}
    )

    def give(answer: Answer) -> None:
        answers.setdefault(here.step, (answer, asked.is_right(answer)))

    def clicked(model: Model, picked: tuple[str, ...]) -> None:
        given: list[Answer] = [
            *picked,
            *(link for link in model.all_edges if link not in asked.model.all_edges),
        ]
        if given:
            give(given[0])

    left, right = st.columns([36, 64], gap="large")
    with left:
        st.radio(
            "Level",
            label_visibility="collapsed",
            **bound("quiz level", here.task, lambda k: go(task=k, step=1), _KIND_LABELS),
        )
        st.subheader(f"Question {here.step}", anchor=False)
        with st.container(key="prose"):
            st.markdown(asked.prompt)
        if here.step in answers:
            _feedback(asked, *answers[here.step])
            st.button("Next question", type="primary", on_click=go, kwargs={"step": here.step + 1})
        else:
            with st.container(horizontal=True):
                for label, answer in _BUTTONS.get(here.task, {}).items():
                    st.button(label, type="primary", on_click=give, args=(answer,))
        if answers:
            st.caption(f"{sum(right for _, right in answers.values())} of {len(answers)} right so far.")
        if not here.present:
            _for_a_class(here)
            further(
                asked.prompt + " trek",
                linear_scenario(asked.model, asked.split if here.step in answers else None),
            )
    with right:
        key = f"quiz {here.questions} {here.task} {here.step}"
        if here.step in answers:
            answer = answers[here.step][0]
            model = asked.model_after(answer)
            reason = why(model, asked.split)
            marks = reason.marks()
            if isinstance(answer, Edge):
                marks.edges[answer] = Mark(marks.edges.get(answer, Mark()).role, "your arrow")
            canvas(f"{key} answered", model, marks, height=DIAGRAM_HEIGHT)
            headline(str(reason.explanation))
        else:
            canvas(
                key,
                asked.model,
                split_marks(asked.split),
                mode="arrow" if here.task == 3 else "view",
                pick=1 if here.task == 2 else 0,
                on_change=clicked,
                hint="Click a node." if here.task == 2 else "",
                height=DIAGRAM_HEIGHT,
            )


def _feedback(asked: Question, answer: Answer, right: bool) -> None:
    if right:
        st.success("Right.", icon=":material/check:")
    else:
        example = asked.right_answers[0]
        better = {
            1: "",
            2: f" The answer is {example or 'that there is none'}.",
            3: f" {example} would have done it.",
        }
        st.error(f"Not quite.{better[asked.kind]}", icon=":material/close:")


def _for_a_class(here: CoursePosition) -> None:
    with st.expander("For a class"):
        st.number_input(
            "Question set",
            0,
            MAX_SEED,
            **bound("question set", here.questions, lambda seed: go(questions=seed, step=1)),
        )
        st.caption("This link gives everyone the same questions:")
        st.code(
            f"{st.context.url or ''}?{urlencode(here.replace(step=1, present=False).link())}", language=None
        )
        download("Worksheet with answer key", "worksheet.html", lambda: worksheet(here.questions, here.task))
