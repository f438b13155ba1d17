"""Group cells into tasks that share samples, embeddings and forests, and run one task."""

import functools
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from tetradlab.experiments import cost
from tetradlab.experiments.rates import Tally, tally
from tetradlab.experiments.scores import choose_splits, replicate_batches
from tetradlab.experiments.sweep.grid import Cell
from tetradlab.methods.catalogue import get_method
from tetradlab.methods.method import JointScorer, Method, Scorer
from tetradlab.methods.training import Training
from tetradlab.progress import Progress, silent, stage

Measured = dict[str, float]  # `Rates.columns()`
Builder = Callable[[Method, Training, Progress], Scorer]
Key = TypeVar("Key", bound=Hashable)

_UNTRAINED = Training()


@dataclass(frozen=True)
class Task:
    """Cells of one trained method and its variants, or cells of untrained methods on the same samples."""

    cells: tuple[Cell, ...]

    @functools.cached_property
    def training_seconds(self) -> float:
        variants = _group(self.cells, _variant).values()
        each = sorted(cost.training_seconds(get_method(c.method), c.model, c.settings) for c, *_ in variants)
        return each[-1] + sum(each[:-1]) / 2  # the smaller variants reuse part of the largest

    @functools.cached_property
    def seconds(self) -> float:
        total = self.training_seconds
        for cells in _group(self.cells, _sampling).values():
            total += cost.simulation_seconds(cells[0].model, cells[0].settings)
            for same in _group(cells, lambda cell: cell.method).values():
                total += max(cost.scoring_seconds(get_method(c.method), c.model, c.settings) for c in same)
        return total

    @property
    def bytes(self) -> float:
        return max(
            cost.working_bytes(get_method(cell.method), cell.model, cell.settings) for cell in self.cells
        )


def plan(cells: Iterable[Cell]) -> list[Task]:
    """Quick tasks first, so that points appear early; then the longest, so that workers end together."""
    tasks = [Task(tuple(shared)) for shared in _group(cells, _shared_work).values()]
    return sorted(tasks, key=lambda task: (task.seconds > 1, -task.seconds * (task.seconds > 1)))


def build_afresh(method: Method, training: Training, progress: Progress) -> Scorer:
    return method.build(training, progress)


def run_task(task: Task, progress: Progress = silent, build: Builder = build_afresh) -> list[Measured]:
    """The rates of each cell. They depend on the cell alone, never on which others share its task."""
    variants = list(_group(task.cells, _variant))
    trained = task.training_seconds / task.seconds
    score = _joint_scorer(variants, stage(progress, 0, trained), build)
    measured: dict[Cell, Measured] = {}
    by_samples = _group(task.cells, _sampling).values()
    for number, cells in enumerate(by_samples):
        model, settings = cells[0].model, cells[0].settings
        truth = choose_splits(model, settings.max_splits, settings.seed)
        by_variant = _group(cells, _variant)
        thresholds = {
            v: [get_method(c.method).threshold(c.settings.level) for c in cs] for v, cs in by_variant.items()
        }
        tallies: dict[Hashable, Tally] = {}
        done, count = 0, settings.replicates_for(model)
        for samples in replicate_batches(model, settings, range(count)):
            stage(progress, trained, 1)((number + done / count) / len(by_samples), "Scoring the samples")
            done += len(samples)
            for variant, scores in zip(variants, score(samples, truth.splits), strict=True):
                if variant in by_variant:
                    new = tally(scores, truth.separated, thresholds[variant])
                    tallies[variant] = tallies[variant] + new if variant in tallies else new
        for variant, members in by_variant.items():
            measured |= {cell: tallies[variant].rates(k).columns() for k, cell in enumerate(members)}
    return [measured[cell] for cell in task.cells]


def _joint_scorer(variants: list[tuple[str, Training]], progress: Progress, build: Builder) -> JointScorer:
    if len(variants) > 1 and (trainer := get_method(variants[0][0]).trainer):
        return trainer.build_together([training for _, training in variants], progress)
    scorers = [build(get_method(key), training, progress) for key, training in variants]
    return lambda samples, splits: [scorer(samples, splits) for scorer in scorers]


def _variant(cell: Cell) -> tuple[str, Training]:
    trains = get_method(cell.method).trainer
    return cell.method, cell.settings.training_for(cell.model) if trains else _UNTRAINED


def _sampling(cell: Cell) -> Hashable:
    return cell.settings.sampling_for(cell.model)


def _shared_work(cell: Cell) -> Hashable:
    if trainer := get_method(cell.method).trainer:
        defaults = {name: getattr(_UNTRAINED, name) for name in trainer.nested}
        return cell.method, _variant(cell)[1].replace(**defaults)
    return _sampling(cell)


def _group(cells: Iterable[Cell], key: Callable[[Cell], Key]) -> dict[Key, list[Cell]]:
    groups = defaultdict(list)
    for cell in cells:
        groups[key(cell)].append(cell)
    return dict(groups)
