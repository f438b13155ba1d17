"""The frame of the Learn page: its navigation, and one step of a lesson."""

from urllib.parse import urlencode

import streamlit as st

from tetradlab.paths import read_asset
from tetradlab.sharing.links import to_link
from tetradlab.sharing.scenario import Scenario
from tetradlab.ui.components.glossary import glossary_button
from tetradlab.ui.components.widgets import bound
from tetradlab.ui.learn.course import ACTIONS, lesson
from tetradlab.ui.learn.position import PRACTICE, CoursePosition, go, neighbour
from tetradlab.ui.learn.step import StepView


def navigation(here: CoursePosition) -> None:
    titles = {name: f"{number}. {lesson(name).title}" for number, name in enumerate(ACTIONS, 1)}
    titles[PRACTICE] = "Practice"
    with st.container(horizontal=True, vertical_alignment="center"):
        if here.present:
            st.html(f"<style>{read_asset('present.css')}</style>")
            st.markdown(f"**{titles[here.lesson]}**".replace(".", r"\."), width="stretch")
        else:
            chosen = bound("lesson choice", here.lesson, lambda name: go(lesson=name, step=1), titles)
            st.selectbox("Lesson", label_visibility="collapsed", **chosen)
        if here.lesson != PRACTICE:
            st.markdown(f"Step {here.step} of {len(ACTIONS[here.lesson])}", width="content")
            for label, by, remote_key in (("Back", -1, "PageUp"), ("Next", 1, "PageDown")):
                target = neighbour(by)
                st.button(
                    label,
                    type="primary" if by > 0 else "secondary",
                    disabled=not target,
                    on_click=go,
                    kwargs=target,
                    key=f"remote-{remote_key}" if here.present else None,
                )
        st.toggle(
            "Present",
            help="Large type, and only the lesson's own controls. A presenter's remote turns the steps.",
            **bound("presenting", here.present, lambda on: go(present=on)),
        )


def lesson_step(here: CoursePosition) -> None:
    heading, prose, action = lesson(here.lesson).steps[here.step - 1]
    left, right = st.columns([36, 64], gap="large")
    view = StepView(here.lesson, right.container(), right.container())
    with left:
        st.subheader(heading, anchor=False)
        with st.container(key="prose"):
            st.markdown(prose)
        with st.container():
            scenario = action(view)
        if not here.present:
            further(prose, scenario)


def further(prose: str, scenario: Scenario) -> None:
    with st.container(horizontal=True):
        glossary_button(prose)
        # A new tab, so that it replaces neither the lesson nor the visitor's own model.
        st.link_button("Open in Explore", f"./?{urlencode(to_link(scenario))}", icon=":material/open_in_new:")
