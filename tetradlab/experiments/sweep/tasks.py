"""Group cells into tasks that share samples, embeddings and forests, and run one task."""

import functools
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tetradlab.experiments import cost
from tetradlab.experiments.cell import Builder, Cell, score_batches
from tetradlab.experiments.rates import Tally, tally
from tetradlab.experiments.truth import choose_splits
from tetradlab.methods.method import JointScorer, Method
from tetradlab.methods.training import Training
from tetradlab.progress import Progress, silent, stage

Measured = dict[str, float]  # `Rates.columns()`
Variant = tuple[Method, Training | None]  # what one scorer is built from
Key = TypeVar("Key", bound=Hashable)

_QUICK_SECONDS = 1.0


@dataclass(frozen=True)
class Task:
    """Cells of one method that learns and its variants, or cells of other methods on the same samples."""

    cells: tuple[Cell, ...]

    @functools.cached_property
    def training_seconds(self) -> float:
        each = sorted(cost.training_seconds(cell) for cell, *_ in _group(self.cells, _variant).values())
        return each[-1] + sum(each[:-1]) / 2  # the smaller variants reuse part of the largest

    @functools.cached_property
    def seconds(self) -> float:
        total = self.training_seconds
        for cells in _group(self.cells, _samples).values():
            total += cost.simulation_seconds(cells[0])
            for same in _group(cells, lambda cell: cell.method).values():
                total += max(map(cost.scoring_seconds, same))
        return total

    @property
    def bytes(self) -> float:
        return max(map(cost.working_bytes, self.cells))


def plan(cells: Iterable[Cell]) -> list[Task]:
    """Quick tasks first, so that points appear early; then the longest, so that workers end together."""
    tasks = [Task(tuple(shared)) for shared in _group(cells, _shared_work).values()]
    quick = [task for task in tasks if task.seconds <= _QUICK_SECONDS]
    slow = [task for task in tasks if task.seconds > _QUICK_SECONDS]
    return quick + sorted(slow, key=lambda task: -task.seconds)


def run_task(task: Task, progress: Progress = silent, build: Builder = Method.scorer) -> list[Measured]:
    """The rates of each cell. They depend on the cell alone, never on which others share its task."""
    variants = list(_group(task.cells, _variant))
    trained = task.training_seconds / task.seconds
    scorer = _joint_scorer(variants, stage(progress, 0, trained), build)
    groups = list(_group(task.cells, _samples).values())
    measured: dict[Cell, Measured] = {}
    for number, cells in enumerate(groups):
        share = stage(stage(progress, trained, 1), number / len(groups), (number + 1) / len(groups))
        measured |= _measure(cells, variants, scorer, share)
    return [measured[cell] for cell in task.cells]


def _measure(
    cells: Sequence[Cell], variants: Sequence[Variant], scorer: JointScorer, progress: Progress
) -> dict[Cell, Measured]:
    """For cells with the same samples. Scores are tallied as they come, so memory does not grow."""
    model, settings = cells[0].model, cells[0].settings
    truth = choose_splits(model, settings.sampling.max_splits, settings.sampling.seed)
    by_variant = _group(cells, _variant)
    tallies: dict[Variant, Tally] = {}
    for batch in score_batches(model, settings, scorer, truth.splits, progress):
        for variant, scores in zip(variants, batch, strict=True):
            if variant in by_variant:
                new = tally(scores, truth.separated, [cell.threshold for cell in by_variant[variant]])
                tallies[variant] = tallies[variant] + new if variant in tallies else new
    return {
        cell: tallies[variant].rates(index).columns()
        for variant, members in by_variant.items()
        for index, cell in enumerate(members)
    }


def _joint_scorer(variants: Sequence[Variant], progress: Progress, build: Builder) -> JointScorer:
    trainer = variants[0][0].trainer
    if trainer and len(variants) > 1:
        return trainer.build_together([training for _, training in variants if training], progress)
    scorers = [build(method, training, progress) for method, training in variants]
    return lambda samples, splits: [scorer(samples, splits) for scorer in scorers]


def _variant(cell: Cell) -> Variant:
    return cell.method, cell.training


def _samples(cell: Cell) -> Hashable:
    return cell.settings.samples_key(cell.model)


def _shared_work(cell: Cell) -> Hashable:
    if cell.training is None:
        return _samples(cell)
    nested = cell.method.trainer.nested if cell.method.trainer else ()
    return cell.method, cell.training.replace(**{name: getattr(Training(), name) for name in nested})


def _group(cells: Iterable[Cell], key: Callable[[Cell], Key]) -> dict[Key, list[Cell]]:
    groups = defaultdict(list)
    for cell in cells:
        groups[key(cell)].append(cell)
    return dict(groups)
