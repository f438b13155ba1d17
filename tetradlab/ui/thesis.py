"""The thesis's figures and tables, one click each."""

import streamlit as st

from tetradlab.experiments.published import SOURCE, beside_published
from tetradlab.experiments.thesis import EXPERIMENTS, SCALES, thesis_cells
from tetradlab.plots.reports import thesis_report
from tetradlab.plots.thesis import thesis_figures
from tetradlab.ui.runs import Bench, exportable, run_controls, run_downloads, run_progress
from tetradlab.ui.text import facts


def thesis_form(place: Bench) -> None:
    key = st.radio(
        "Experiment",
        list(EXPERIMENTS),
        format_func=lambda name: EXPERIMENTS[name].title.replace("Figure", "Fig."),
        key="thesis experiment",
        persist_state="session",
        label_visibility="collapsed",
    )
    help = "\n\n".join(f"**{name.capitalize()}**: {scale.description}." for name, scale in SCALES.items())
    scale = st.segmented_control(
        "Scale",
        list(SCALES),
        default="quick",
        required=True,
        format_func=str.capitalize,
        key="thesis scale",
        help=help,
        persist_state="session",
    )
    run_controls(place, thesis_cells(key, scale), (key, scale))


def thesis_results(place: Bench) -> None:
    if place.run is None:
        st.info(f"Choose a figure or table of {SOURCE}, and press Run.", icon=":material/menu_book:")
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
