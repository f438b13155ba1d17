"""Results that follow the controls: quick ones at once, slow ones from the background."""

import functools
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from tetradlab.arrays import Floats
from tetradlab.errors import TetradLabError
from tetradlab.experiments import cost
from tetradlab.experiments.comparison import Comparison
from tetradlab.experiments.scores import Truth, choose_splits, score_replicates
from tetradlab.experiments.settings import Settings
from tetradlab.experiments.sweep.grid import Cell
from tetradlab.experiments.sweep.run import SweepRun
from tetradlab.methods.catalogue import all_methods, get_method
from tetradlab.methods.method import Method
from tetradlab.model.graph import Model
from tetradlab.model.splits import NamedSplit, Splits, in_table_order
from tetradlab.progress import stage
from tetradlab.sharing.scenario import Scenario
from tetradlab.ui.runtime import jobs
from tetradlab.ui.runtime.scheduler import Job
from tetradlab.ui.runtime.shared_work import complete, recall_cells, scorer_key, shared_scorer

PAGE_BUDGET = cost.Budget(1200, 600e6, "Choose smaller settings, or use the tetradlab command.")
_AT_ONCE_SECONDS = 0.3
_MAX_SCORES = 2_000_000


@dataclass
class Scores:
    """Each method is in exactly one of the three."""

    ready: dict[str, Floats] = field(default_factory=dict)  # by key
    pending: dict[str, Job] = field(default_factory=dict)  # by label
    refused: dict[str, TetradLabError] = field(default_factory=dict)  # by label


def truth_of(model: Model, settings: Settings) -> Truth:
    key = ("truth", model, settings.max_splits, settings.seed)
    return jobs.SCHEDULER.shared(key, lambda: choose_splits(model, settings.max_splits, settings.seed))


def live_comparison(scenario: Scenario) -> tuple[Comparison, Scores]:
    """The comparison holds only the methods whose scores are ready for exactly this scenario."""
    model, settings = scenario.model, scenario.settings
    _check_scores(model, settings)
    truth = truth_of(model, settings)
    scores = _collect("scores", scenario.methods, model, settings, truth.splits, "chosen")
    return Comparison(model, settings, truth, scores.ready), scores


def split_scores(scenario: Scenario, split: NamedSplit) -> Scores:
    """One split in the first sample, written in the order of the table so that the scores agree."""
    splits = in_table_order(scenario.model.indices(split))
    settings = scenario.settings.replace(replicates=1, max_splits=3)
    return _collect("split", scenario.methods, scenario.model, settings, splits, splits.tobytes())


class LiveSweep:
    """A small sweep that starts by itself, on the shared forests. `table` has the cells done so far."""

    def __init__(self, slot: str, cells: Sequence[Cell]) -> None:
        def work(job: Job) -> pd.DataFrame:
            return complete(SweepRun(cells), job, build=functools.partial(shared_scorer, job)).table()

        self._run = recall_cells(SweepRun(cells))
        self._job = jobs.request(slot, ("rates", tuple(cells)), work, self._run.seconds(budget=PAGE_BUDGET))
        self.table: pd.DataFrame = self._job.result() if self._job.done else self._run.table()

    def follow(self) -> bool:
        """Whether the table is complete. If not, show progress, and rerun the page as it grows."""
        if len(self.table) < len(self._run.cells):
            jobs.watch({"Methods": self._job}, lambda: recall_cells(self._run).count_done() > len(self.table))
        return len(self.table) == len(self._run.cells)


def affordable_seconds(method: Method, model: Model, settings: Settings) -> float:
    """The expected time to train, if that is still to do, and score. Work past the budget is refused."""
    seconds = _training_left(method, model, settings) + cost.simulation_seconds(model, settings)
    seconds += cost.scoring_seconds(method, model, settings)
    PAGE_BUDGET.check("This", seconds, cost.working_bytes(method, model, settings))
    return seconds


def _training_left(method: Method, model: Model, settings: Settings) -> float:
    if not method.trainer or jobs.CACHE.recall(scorer_key(method, settings.training_for(model))):
        return 0.0
    return cost.training_seconds(method, model, settings)


def _check_scores(model: Model, settings: Settings) -> None:
    if (count := settings.replicates_for(model) * settings.splits_for(model)) > _MAX_SCORES:
        limit = f"the limit here is {_MAX_SCORES:,}. {PAGE_BUDGET.advice}"
        raise TetradLabError(f"Samples times splits scored is {count:,}; {limit}")


def _collect(
    slot: str, methods: tuple[str, ...], model: Model, settings: Settings, splits: Splits, which: Hashable
) -> Scores:
    scores = Scores()
    for key in all_methods().keys() - methods:
        jobs.release(f"{slot} {key}")
    for method in map(get_method, methods):
        try:
            found = _scores_or_job(f"{slot} {method.key}", method, model, settings, splits, which)
            if isinstance(found, Job) and not found.done:
                scores.pending[method.label] = found
            else:
                scores.ready[method.key] = found.result() if isinstance(found, Job) else found
        except TetradLabError as error:
            jobs.release(f"{slot} {method.key}")
            scores.refused[method.label] = error
    return scores


def _scores_or_job(
    slot: str, method: Method, model: Model, settings: Settings, splits: Splits, which: Hashable
) -> Any:
    training = settings.training_for(model)
    key = ("scores", method.key, settings.sampling_for(model), which, training if method.trainer else None)
    to_train, seconds = _training_left(method, model, settings), affordable_seconds(method, model, settings)

    def work(job: Job) -> Floats:
        share = to_train / seconds
        scorer = shared_scorer(job, method, training, stage(job.progress, 0, share))
        return score_replicates(model, settings, scorer, splits, stage(job.progress, share, 1))

    # A test is worth a short wait. A classifier follows it, unless it costs next to nothing.
    if seconds < (_AT_ONCE_SECONDS if method.kind == "test" else _AT_ONCE_SECONDS / 10) and not to_train:
        return jobs.at_once(slot, key, work)
    return jobs.request(slot, key, work, seconds, scorer_key(method, training))
