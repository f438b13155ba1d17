"""The thesis's figures and tables, one click each."""

import functools

import streamlit as st

from tetradlab.experiments.cost import duration
from tetradlab.experiments.sweep.run import SweepRun
from tetradlab.experiments.thesis.designs import EXPERIMENTS, SCALES, thesis_cells
from tetradlab.experiments.thesis.published import SOURCE, beside_published
from tetradlab.plots.reports.sweep import thesis_report
from tetradlab.plots.thesis import thesis_figures
from tetradlab.ui.components.text import facts
from tetradlab.ui.experiments.runs import (
    SweepState,
    exportable,
    plan_threads,
    run_controls,
    run_downloads,
    run_progress,
)


@functools.cache
def _expected(key: str, scale: str) -> str:
    _, seconds = plan_threads(SweepRun(thesis_cells(key, scale)))
    return duration(seconds)


def thesis_form(place: SweepState) -> None:
    scale = st.segmented_control(
        "Scale",
        list(SCALES),
        default="quick",
        required=True,
        format_func=str.capitalize,
        key="thesis scale",
        help="\n\n".join(f"**{name.capitalize()}**: {scale.description}." for name, scale in SCALES.items()),
        persist_state="session",
    )
    if place.run and (place.busy or place.run.count_done() < len(place.run.cells)):
        run_controls(place, place.run.cells, place.about)

    def start(key: str) -> None:
        chosen = st.session_state["thesis scale"]
        place.start(thesis_cells(key, chosen), (key, chosen))

    with st.container(gap="xsmall", key="experiments"):
        for key, experiment in EXPERIMENTS.items():
            name, _, subject = experiment.title.partition(":")
            st.button(
                f"**{name}**:{subject} :gray[({_expected(key, scale)})]",
                type="tertiary",
                icon=":material/play_arrow:",
                wrap=True,
                key=f"rerun {key}",
                on_click=start,
                args=(key,),
            )


def thesis_results(place: SweepState) -> None:
    if place.run is None:
        st.info(f"Click a figure or table to rerun it. They are from {SOURCE}.", icon=":material/menu_book:")
        return
    run, (key, scale), table = place.run, place.about, place.run.table()
    experiment = EXPERIMENTS[key]
    st.subheader(f"{experiment.title} ({scale} scale)", anchor=False)
    st.markdown(
        f"**The thesis found:** {experiment.finding}  \n**Where we may differ:** {experiment.differences}"
    )
    with st.container():
        run_progress(place, len(table))
    if len(table) == len(run.cells) and len(numbers := beside_published(key, table)):
        facts(numbers.columns, numbers.to_numpy())
        st.caption(f"Published: {SOURCE}. Ours: at the {scale} scale, with {SCALES[scale].description}.")
    if len(table):
        exportable(thesis_figures(table), key.replace(".", "-"))
        run_downloads(run, key, lambda: thesis_report(key, scale, run))
