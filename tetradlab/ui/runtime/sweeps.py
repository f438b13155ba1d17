"""The cells of a visitor's sweep that are done, and the job that does the rest."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from tetradlab.experiments.cell import Cell
from tetradlab.experiments.cost import Budget
from tetradlab.experiments.sweep.run import SweepRun
from tetradlab.ui.runtime import jobs
from tetradlab.ui.runtime.scheduler import Job
from tetradlab.ui.runtime.shared_work import complete, recall_cells

SWEEP_BUDGET = Budget(3 * 3600, 600e6, "Sweep fewer values, or use the tetradlab command.")


@dataclass(frozen=True)
class SweepState:
    run: SweepRun
    job: Job | None = None

    @property
    def busy(self) -> bool:
        return self.job is not None and not self.job.done

    @property
    def finished(self) -> bool:
        return self.run.count_done() == len(self.run.cells)


def plan_threads(run: SweepRun) -> tuple[int, float]:
    """Two threads, unless two tasks at once would not fit in the memory budget; and the expected seconds."""
    estimate = run.estimate()
    threads = 1 if 2 * estimate.bytes > SWEEP_BUDGET.bytes else 2
    return threads, estimate.seconds(threads, SWEEP_BUDGET)


def known_so_far(slot: str, cells: Sequence[Cell]) -> SweepRun:
    """With the cells that this visitor's last run did, and those that the server still has."""
    earlier = st.session_state[slot].done if slot in st.session_state else {}
    return recall_cells(SweepRun(cells, {cell: earlier[cell] for cell in cells if cell in earlier}))


def follow_sweep(slot: str, cells: Sequence[Cell], *, runs: bool) -> SweepState:
    """Make the work match the visit: it goes on, also on other pages, for as long as `runs` holds."""
    if slot not in st.session_state or st.session_state[slot].cells != cells:
        st.session_state[slot] = known_so_far(slot, cells)
    run = recall_cells(st.session_state[slot])
    if not runs or SweepState(run).finished:
        jobs.release(slot)
        return SweepState(run)
    threads, seconds = plan_threads(run)
    return SweepState(
        run, jobs.request_private(slot, run, functools.partial(complete, run, threads=threads), seconds)
    )
