"""Practice: predict first, then see the treks."""

import functools

import streamlit as st

from tetradlab.model.graph import Edge
from tetradlab.plots.marks import Mark, split_marks
from tetradlab.plots.reports.worksheet import worksheet
from tetradlab.simulation.process import MAX_SEED
from tetradlab.teaching.quiz import QUESTION_KINDS, Answer, Question, question
from tetradlab.ui.components.canvas import Gesture, canvas
from tetradlab.ui.components.copying import copyable_link
from tetradlab.ui.components.frame import regions
from tetradlab.ui.components.text import headline
from tetradlab.ui.components.why import why
from tetradlab.ui.components.widgets import button, control, download
from tetradlab.ui.learn.step import DIAGRAM_HEIGHT, linear_scenario
from tetradlab.ui.learn.view import further
from tetradlab.ui.state.learn import LearnState
from tetradlab.ui.state.visit import Visit

_KIND_LABELS = {kind: f"Level {kind}: {name}" for kind, name in QUESTION_KINDS.items()}
_BUTTONS: dict[int, dict[str, Answer]] = {1: {"Yes": True, "No": False}, 2: {"There is none": None}}


def practice(state: LearnState) -> None:
    asked, answers = question(state.questions, state.task, state.step), state.answered

    def give(visit: Visit, answer: Answer) -> LearnState:
        return visit.learn.answer(state.step, answer)

    def clicked(visit: Visit, gesture: Gesture) -> LearnState:
        added = (edge for edge in gesture.model.all_edges if edge not in asked.model.all_edges)
        given: list[Answer] = [*gesture.picked, *added]
        return give(visit, given[0]) if given else visit.learn

    left, right = regions("learn", 2)
    with left:
        control(
            st.radio,
            "Level",
            state.task,
            lambda visit, task: visit.learn.choose_questions(task=task),
            choices=_KIND_LABELS,
            label_visibility="collapsed",
        )
        st.subheader(f"Question {state.step}", anchor=False)
        with st.container(key="prose"):
            st.markdown(asked.prompt)
        if state.step in answers:
            _feedback(asked, *answers[state.step])
            button("Next question", lambda visit: visit.learn.turned(1), type="primary")
        else:
            with st.container(horizontal=True):
                for label, answer in _BUTTONS.get(state.task, {}).items():
                    button(label, functools.partial(give, answer=answer), type="primary")
        if answers:
            st.caption(f"{sum(right for _, right in answers.values())} of {len(answers)} right so far.")
        if not state.present:
            _for_a_class(state)
            further(
                asked.prompt + " trek",
                linear_scenario(asked.model, asked.split if state.step in answers else None),
            )
    with right:
        key = f"quiz {state.questions} {state.task} {state.step}"
        if state.step in answers:
            answer = answers[state.step][0]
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
                mode="arrow" if state.task == 3 else "view",
                pick=1 if state.task == 2 else 0,
                action=clicked,
                hint="Click a node." if state.task == 2 else "",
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


def _for_a_class(state: LearnState) -> None:
    with st.expander("For a class"):
        control(
            st.number_input,
            "Question set",
            state.questions,
            lambda visit, seed: visit.learn.choose_questions(questions=seed),
            min_value=0,
            max_value=MAX_SEED,
        )
        st.caption("This link gives everyone the same questions:")
        copyable_link(state.replace(step=1, present=False).link())
        download(
            "Worksheet with answer key", "worksheet.html", lambda: worksheet(state.questions, state.task)
        )
