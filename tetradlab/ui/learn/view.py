"""The frame of the Learn page: its navigation, and one step of a lesson."""

from urllib.parse import urlencode

import streamlit as st

from tetradlab.paths import read_asset
from tetradlab.sharing.links import to_link
from tetradlab.sharing.scenario import Scenario
from tetradlab.teaching.prose import LESSONS
from tetradlab.ui.components.frame import regions
from tetradlab.ui.components.glossary import glossary_button
from tetradlab.ui.components.widgets import button, control
from tetradlab.ui.learn.course import lesson
from tetradlab.ui.learn.step import StepView
from tetradlab.ui.state.learn import PRACTICE, LearnState, count_steps


def navigation(state: LearnState) -> None:
    titles = {name: f"{number}. {lesson(name).title}" for number, name in enumerate(LESSONS, 1)}
    titles[PRACTICE] = "Practice"
    with st.container(horizontal=True, vertical_alignment="center"):
        if state.present:
            st.html(f"<style>{read_asset('present.css')}</style>")
            st.markdown(f"**{titles[state.lesson]}**".replace(".", r"\."), width="stretch")
        else:
            control(
                st.selectbox,
                "Lesson",
                state.lesson,
                lambda visit, name: visit.learn.choose_lesson(name),
                choices=titles,
                label_visibility="collapsed",
            )
        if state.lesson != PRACTICE:
            st.markdown(f"Step {state.step} of {count_steps(state.lesson)}", width="content")
            back, forward = ("remote-PageUp", "remote-PageDown") if state.present else ("", "")
            button(
                "Back", lambda visit: visit.learn.turned(-1), name=back, disabled=state.turned(-1) == state
            )
            button("Next", lambda visit: visit.learn.turned(1), name=forward, type="primary")
        control(
            st.toggle,
            "Present",
            state.present,
            lambda visit, on: visit.learn.replace(present=on),
            help="Large type, and only the lesson's own controls. A presenter's remote turns the steps.",
        )


def lesson_step(state: LearnState) -> None:
    heading, prose, action = lesson(state.lesson).steps[state.step - 1]
    left, right = regions("learn", 2)
    view = StepView(state, right.container(), right.container())
    with left:
        st.subheader(heading, anchor=False)
        with st.container(key="prose"):
            st.markdown(prose)
        with st.container():
            scenario = action(view)
        if not state.present:
            further(prose, scenario)


def further(prose: str, scenario: Scenario) -> None:
    with st.container(horizontal=True):
        glossary_button(prose)
        # A new tab, so that it replaces neither the lesson nor the visitor's own model.
        st.link_button("Open in Explore", f"./?{urlencode(to_link(scenario))}", icon=":material/open_in_new:")
