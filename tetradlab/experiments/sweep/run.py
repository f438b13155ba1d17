"""The one runner behind the page, the command and `tl.sweep`."""

import functools
import hashlib
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import joblib
import numpy as np
import pandas as pd

from tetradlab.errors import SettingError
from tetradlab.experiments.cost import Budget
from tetradlab.experiments.settings import Settings
from tetradlab.experiments.sweep.cluster import run_on_cluster
from tetradlab.experiments.sweep.grid import Cell, grid
from tetradlab.experiments.sweep.tasks import Builder, Measured, Task, build_afresh, plan, run_task
from tetradlab.methods.catalogue import featured_methods
from tetradlab.model.graph import Model
from tetradlab.model.presets import preset, preset_name
from tetradlab.progress import Progress, silent
from tetradlab.threads import using_threads

BUDGET = Budget(7 * 86400, 8e9, "Sweep fewer values, or choose smaller settings.")
_WORTH_STARTING_WORKERS = 4.0  # seconds


class SweepRun:
    """Cells, and the rates of those that are done. It can be stopped and go on."""

    def __init__(self, cells: Sequence[Cell], done: dict[Cell, Measured] | None = None) -> None:
        self.cells = cells
        self.done = {} if done is None else done

    @functools.cached_property
    def fingerprint(self) -> str:
        """The same for the same models, methods and settings, on any machine."""
        described = repr([(cell.model, cell.columns()) for cell in self.cells])
        return "s" + hashlib.sha256(described.encode()).hexdigest()[:12]

    def count_done(self) -> int:
        return sum(cell in self.done for cell in self.cells)

    def tasks(self) -> list[Task]:
        return plan(cell for cell in self.cells if cell not in self.done)

    def seconds(self, workers: int = 1, budget: Budget = BUDGET) -> float:
        """The expected time of what is left; a run past the budget is refused."""
        tasks = self.tasks()
        each = [task.seconds for task in tasks] or [0.0]
        seconds = max(sum(each) / workers, max(each))
        budget.check(
            f"The {len(self.cells):,} cells", seconds, max((task.bytes for task in tasks), default=0)
        )
        return seconds

    def table(self) -> pd.DataFrame:
        """One row for each cell that is done, in the order of the cells."""
        rows = [
            cell.columns() | self.done[cell] | {"cell": k}
            for k, cell in enumerate(self.cells)
            if cell in self.done
        ]
        return pd.DataFrame(rows).assign(sweep=self.fingerprint)

    def go(
        self,
        workers: int | None = None,
        *,
        scheduler: str | None = None,
        threads: bool = False,
        progress: Progress = silent,
        build: Builder = build_afresh,
    ) -> Iterator[Task]:
        """Run what is left, and yield each task once its cells are in `done`.

        Workers are processes, a Dask cluster's, or threads; only threads report from within a task.
        `build` lets the app supply the scorers that it has trained already.
        """
        if workers is not None and workers < 1:
            raise SettingError(f"workers must be at least 1, not {workers}.")
        tasks = self.tasks()
        seconds = np.array([task.seconds for task in tasks])
        shares = np.zeros(len(tasks))
        cores = workers or (joblib.cpu_count() if seconds.sum() > _WORTH_STARTING_WORKERS else 1)
        workers = max(1, min(cores, len(tasks)))

        def report(index: int, share: float, what: str) -> None:
            shares[index] = share
            progress(float(shares @ seconds / seconds.sum()), what)

        if scheduler:
            results: Iterable[tuple[int, list[Measured]]] = run_on_cluster(tasks, scheduler)
        else:
            # joblib renews a worker that has grown, as one with a large forest does. No task is lost.
            warnings.filterwarnings("ignore", "A worker stopped while some jobs")
            near = threads or workers == 1
            call = joblib.delayed(functools.partial(_numbered, build=build, threads=cores // workers))
            reports = (functools.partial(report, index) if near else silent for index in range(len(tasks)))
            pool = joblib.Parallel(
                workers, "threading" if near else "loky", "generator_unordered", batch_size=1
            )
            results = pool(map(call, range(len(tasks)), tasks, reports))
        for index, measured in results:
            self.done.update(zip(tasks[index].cells, measured, strict=True))
            yield tasks[index]
            report(index, 1, "Scoring the samples")

    def finish(self, workers: int | None = None, **how: Any) -> pd.DataFrame:
        self.seconds(workers or joblib.cpu_count())
        for _ in self.go(workers, **how):
            pass
        return self.table()


def _numbered(
    index: int, task: Task, progress: Progress, build: Builder, threads: int
) -> tuple[int, list[Measured]]:
    with using_threads(threads):
        return index, run_task(task, progress, build)


def sweep(
    models: str | Model | Sequence[str | Model] | Mapping[str, Model],
    methods: Iterable[str] | None = None,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """Rates for every combination. Keywords are those of `Settings`, and a list of values is swept.

    >>> sweep("one-t-separation", ["wishart"], b=[0, 0.1], n=[100, 1000]).shape[0]
    4
    """
    if not isinstance(models, Mapping):
        listed = [models] if isinstance(models, str | Model) else models
        found = [preset(model) if isinstance(model, str) else model for model in listed]
        models = {preset_name(model) or f"model {k}": model for k, model in enumerate(found, 1)}
    axes = {name: list(values) for name, values in settings.items() if _is_swept(name, values)}
    fixed = Settings().replace(**{name: value for name, value in settings.items() if name not in axes})
    keys = featured_methods() if methods is None else [methods] if isinstance(methods, str) else methods
    return SweepRun(grid(models, keys, fixed, axes)).finish(workers, scheduler=scheduler)


def _is_swept(name: str, values: Any) -> bool:
    if not isinstance(values, list | tuple | range | np.ndarray):
        return False
    return Settings.describe(name).kind is not tuple or not all(isinstance(value, str) for value in values)
