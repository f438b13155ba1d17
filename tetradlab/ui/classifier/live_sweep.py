"""A small sweep that starts by itself, on the shared forests."""

import functools
from collections.abc import Sequence

import pandas as pd

from tetradlab.experiments.cell import Cell
from tetradlab.experiments.sweep.run import SweepRun
from tetradlab.ui.components.progress import watch
from tetradlab.ui.runtime import jobs
from tetradlab.ui.runtime.live import PAGE_BUDGET
from tetradlab.ui.runtime.scheduler import Job
from tetradlab.ui.runtime.shared_work import complete, recall_cells, shared_scorer


class LiveSweep:
    """`table` has the cells done so far."""

    def __init__(self, slot: str, cells: Sequence[Cell]) -> None:
        def work(job: Job) -> pd.DataFrame:
            return complete(SweepRun(cells), job, build=functools.partial(shared_scorer, job)).table()

        self._run = recall_cells(SweepRun(cells))
        self._job = jobs.request(
            slot, ("rates", tuple(cells)), work, self._run.estimate().seconds(budget=PAGE_BUDGET)
        )
        self.table: pd.DataFrame = self._job.result() if self._job.done else self._run.table()

    def follow(self) -> bool:
        """Whether the table is complete. If not, show progress, and rerun the page as it grows."""
        if len(self.table) < len(self._run.cells):
            watch({"Methods": self._job}, lambda: recall_cells(self._run).count_done() > len(self.table))
        return len(self.table) == len(self._run.cells)
