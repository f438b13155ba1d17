"""Start, watch and stop a sweep. It goes on while the visitor touches other controls and pages."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from tetradlab.data.export import to_csv
from tetradlab.experiments.cell import Cell
from tetradlab.experiments.cost import Budget, duration
from tetradlab.experiments.sweep.run import SweepRun
from tetradlab.ui.components.chart import chart
from tetradlab.ui.components.progress import watch
from tetradlab.ui.components.widgets import download
from tetradlab.ui.runtime import jobs
from tetradlab.ui.runtime.scheduler import Job
from tetradlab.ui.runtime.shared_work import complete, recall_cells

MAX_PAGE_CELLS = 1000
SWEEP_BUDGET = Budget(3 * 3600, 600e6, "Sweep fewer values, or use the tetradlab command.")


def plan_threads(run: SweepRun) -> tuple[int, float]:
    """Two threads, unless two tasks at once would not fit in the memory budget; and the expected seconds."""
    estimate = run.estimate()
    threads = 1 if 2 * estimate.bytes > SWEEP_BUDGET.bytes else 2
    return threads, estimate.seconds(threads, SWEEP_BUDGET)


@dataclass
class SweepState:
    """One place on a page where runs happen. `about` is whatever the page needs to show the run."""

    slot: str
    run: SweepRun | None = None
    about: Any = None
    job: Job | None = None

    @property
    def busy(self) -> bool:
        return self.job is not None and not self.job.done

    def resumed(self, cells: Sequence[Cell]) -> SweepRun:
        """The run of these cells, with those that are done already."""
        earlier = self.run.done if self.run else {}
        return recall_cells(SweepRun(cells, {cell: earlier[cell] for cell in cells if cell in earlier}))

    def start(self, cells: Sequence[Cell], about: Any) -> None:
        self.stop()
        run = self.resumed(cells)
        threads, seconds = plan_threads(run)
        self.run, self.about = run, about
        work = functools.partial(complete, run, threads=threads)
        self.job = jobs.request_private(self.slot, object(), work, seconds)

    def reopen(self, cells: Sequence[Cell], about: Any) -> None:
        """Show the cells that are done already, if there are any, without starting the rest."""
        if (run := self.resumed(cells)).done:
            self.run, self.about = run, about

    def stop(self) -> None:
        jobs.release(self.slot)
        self.job = None


def sweep_state(slot: str) -> SweepState:
    if slot not in st.session_state:
        st.session_state[slot] = SweepState(slot)
    return st.session_state[slot]


def run_controls(place: SweepState, cells: Sequence[Cell], about: Any) -> None:
    """The button, and the expected time."""
    # Not in a callback, which would run the cells from before an edit that came with the click.
    if st.session_state.get(key := f"run {place.slot}"):
        place.start(cells, about)
    if place.busy:
        st.button("Stop", icon=":material/stop:", on_click=place.stop, width="stretch")
        st.caption("Stopping keeps the points that are done.")
        return
    run = place.resumed(cells)
    _, seconds = plan_threads(run)
    done, is_shown = run.count_done(), place.run is not None and place.run.cells == cells
    finished = done == len(cells)
    label = {(True, False): "Show", (False, True): "Go on"}.get((finished, is_shown), "Run")
    icon = ":material/play_arrow:"
    st.button(label, key, type="primary", icon=icon, width="stretch", disabled=finished and is_shown)
    left = "all done." if finished else f"{done:,} done: about {duration(seconds)} to go."
    outdated = " **The figure is of other settings.**" if place.run and not is_shown else ""
    st.caption(f"{len(cells):,} cells, {left}{outdated}")


def run_progress(place: SweepState, shown: int) -> None:
    """`shown` is how many cells the page has drawn; it reruns when there are more."""
    run, job = place.run, None if place.job and place.job.cancelled else place.job
    if run is None:
        return
    if job and job.done:
        job.result()  # an error in the run becomes a message
    if job and (place.busy or run.count_done() > shown):
        watch({f"{shown:,} of {len(run.cells):,} cells": job}, lambda: run.count_done() > shown)
    elif shown < len(run.cells):
        st.caption(f"Stopped at {shown:,} of {len(run.cells):,} cells.")


def exportable(figures: Mapping[str, go.Figure], key: str) -> None:
    """Figures with a camera button, which saves them in the format chosen beside the downloads."""
    image = {"format": st.session_state.get("image format", "SVG").lower(), "filename": key, "scale": 2}
    for number, (title, figure) in enumerate(figures.items()):
        if title:
            st.markdown(f"**{title}**")
        chart(
            figure,
            f"{key}-{number}",
            "wide",
            displayModeBar=True,
            modeBarButtons=[["toImage"]],
            toImageButtonOptions=image,
        )


def run_downloads(run: SweepRun, name: str, report: Callable[[], str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        download(
            "Report", f"{name}.html", report, help="One HTML file with the figures, models and settings."
        )
        download(
            "CSV",
            f"{name}.csv",
            lambda: to_csv(run.table()),
            help="A row for each cell, with its settings and seed.",
        )
        st.caption("The camera on a figure saves it as", width="content")
        st.segmented_control(
            "Image format",
            ["SVG", "PNG"],
            default="SVG",
            required=True,
            key="image format",
            label_visibility="collapsed",
        )
