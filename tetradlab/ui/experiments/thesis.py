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
from tetradlab.ui.components.widgets import button, control
from tetradlab.ui.experiments.runs import exportable, run_button, run_downloads, run_progress, stop_button
from tetradlab.ui.runtime.sweeps import SweepState, follow_sweep, plan_threads
from tetradlab.ui.state.experiments import ExperimentsState
from tetradlab.ui.state.visit import Visit


@functools.cache
def _expected(key: str, scale: str) -> str:
    _, seconds = plan_threads(SweepRun(thesis_cells(key, scale)))
    return duration(seconds)


def thesis_form(state: ExperimentsState) -> SweepState | None:
    """Returns the experiment to show."""
    control(
        st.segmented_control,
        "Scale",
        state.scale,
        lambda visit, scale: visit.experiments.replace(scale=scale),
        choices={name: name.capitalize() for name in SCALES},
        required=True,
        help="\n\n".join(f"**{name.capitalize()}**: {scale.description}." for name, scale in SCALES.items()),
    )
    shown = None
    if state.experiment:
        cells = thesis_cells(state.experiment, state.experiment_scale)
        shown = follow_sweep("thesis", cells, runs=state.experiment_runs)
        if shown.busy:
            stop_button(lambda visit: visit.experiments.replace(experiment_runs=False))
        elif not shown.finished:
            run_button(shown.run, lambda visit: visit.experiments.replace(experiment_runs=True), begun=True)
    with st.container(gap="xsmall", key="experiments"):
        for key, experiment in EXPERIMENTS.items():
            name, _, subject = experiment.title.partition(":")
            button(
                f"**{name}**:{subject} :gray[({_expected(key, state.scale)})]",
                functools.partial(_start, key=key),
                name=f"rerun {key}",
                type="tertiary",
                icon=":material/play_arrow:",
                wrap=True,
            )
    return shown


def _start(visit: Visit, key: str) -> ExperimentsState:
    return visit.experiments.start_experiment(key)


def thesis_results(state: ExperimentsState, sweep: SweepState | None) -> None:
    if sweep is None:
        st.info(f"Click a figure or table to rerun it. They are from {SOURCE}.", icon=":material/menu_book:")
        return
    run, key, scale, table = sweep.run, state.experiment, state.experiment_scale, sweep.run.table()
    experiment = EXPERIMENTS[key]
    st.subheader(f"{experiment.title} ({scale} scale)", anchor=False)
    st.markdown(
        f"**The thesis found:** {experiment.finding}  \n**Where we may differ:** {experiment.differences}"
    )
    with st.container():
        run_progress(sweep, len(table))
    if len(table) == len(run.cells) and len(numbers := beside_published(key, table)):
        facts(numbers.columns, numbers.to_numpy())
        st.caption(f"Published: {SOURCE}. Ours: at the {scale} scale, with {SCALES[scale].description}.")
    if len(table):
        exportable(thesis_figures(table), key.replace(".", "-"), state)
        run_downloads(run, key, lambda: thesis_report(key, scale, run), state)
