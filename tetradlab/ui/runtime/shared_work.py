"""What all visitors share: trained forests, and the finished cells of sweeps."""

from collections.abc import Hashable

from tetradlab.experiments.cell import Builder
from tetradlab.experiments.sweep.run import SweepRun
from tetradlab.methods.method import Method, Scorer
from tetradlab.methods.training import Training
from tetradlab.progress import Progress
from tetradlab.ui.runtime import jobs
from tetradlab.ui.runtime.scheduler import Job


def scorer_key(method: Method, training: Training | None) -> Hashable:
    return "scorer", method.key, training


def shared_scorer(job: Job, method: Method, training: Training | None, progress: Progress) -> Scorer:
    """Trained once for everyone who asks. The job goes on for as long as any of them waits."""
    if not method.build:
        return method.scorer(training, progress)
    job.part = scorer_key(method, training)
    scorer = jobs.SCHEDULER.shared(job.part, lambda: method.scorer(training, progress))
    job.part = None
    return scorer


def recall_cells(run: SweepRun) -> SweepRun:
    """A cell's rates depend on the cell alone, so they serve after a reload, and for the whole class."""
    for cell in run.cells:
        if measured := jobs.CACHE.recall(("cell", cell)):
            run.done[cell] = measured
    return run


def complete(run: SweepRun, job: Job, threads: int = 1, build: Builder = Method.scorer) -> SweepRun:
    """Run the cells that nobody has done by now."""
    for task in recall_cells(run).go(threads, threads=True, progress=job.progress, build=build):
        for cell in task.cells:
            jobs.CACHE.keep(("cell", cell), run.done[cell])
    return run
