"""Sweeps against plain loops: python -m benchmarks.sweeps [--published]

With --published, figure 5.6 runs at the published scale, which takes about ten minutes.
"""

import itertools
import sys

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.ensemble import RandomForestClassifier
from sklearn.kernel_approximation import RBFSampler

import tetradlab as tl
from benchmarks.timing import faster, row, seconds, shown
from tetradlab.experiments.sweep.run import SweepRun
from tetradlab.experiments.thesis.designs import (
    EXPERIMENTS,
    SAMPLE_SIZES,
    SCALES,
    SIGNIFICANCE_LEVELS,
    thesis_cells,
)
from tetradlab.experiments.thesis.published import beside_published
from tetradlab.methods.forest.training_set import build_training_set
from tetradlab.methods.training import Training
from tetradlab.model.presets import BASIC_PRESETS
from tetradlab.model.splits import all_splits


def plain_pvalue(data: pd.DataFrame, split: np.ndarray) -> float:
    n, s = len(data), np.cov(data.to_numpy()[:, split].T)
    variance = (
        np.linalg.det(s[:2, :2]) * np.linalg.det(s[2:, 2:]) * (n + 1) / (n - 1) - np.linalg.det(s)
    ) / (n - 2)
    return float(2 * stats.norm.sf(abs(np.linalg.det(s[:2, 2:])) / variance**0.5))


def figure_5_1() -> None:
    def plain() -> list[bool]:
        verdicts = []
        for name, b, n, seed in itertools.product(BASIC_PRESETS, (0, 0.1), SAMPLE_SIZES, range(100)):
            data = tl.simulate(tl.preset(name), n, b, seed)
            verdicts += [
                plain_pvalue(data, split) > level
                for split in all_splits(4).T
                for level in SIGNIFICANCE_LEVELS
            ]
        return verdicts

    ours = seconds(lambda: SweepRun(thesis_cells("figure-5.1", "published")).finish())
    faster("Figure 5.1, against a loop over samples, splits and levels", ours, seconds(plain, 2), 20)


def figure_5_6(scale: str) -> None:
    """The baseline is extrapolated, for each forest, from 60 embedded splits and 10 trees."""
    baseline = 0.0
    for cell in thesis_cells("figure-5.6", scale):
        if cell.training:
            baseline += _plain_pipeline_seconds(
                cell.training, cell.settings.replicates_for(cell.model) * cell.settings.splits_for(cell.model)
            )
    run = SweepRun(thesis_cells("figure-5.6", scale))
    ours = seconds(run.finish, 1)
    for numbers in beside_published("figure-5.6", run.table()).to_numpy():
        row(*numbers)
    faster(f"Figure 5.6 at the {scale} scale, against a scikit-learn pipeline", ours, baseline, 10)


def _plain_pipeline_seconds(training: Training, tested: int) -> float:
    values = tl.simulate(tl.preset("large-impure"), training.process.n).to_numpy()
    sampler = RBFSampler(n_components=training.forest.weights).fit(values[:, :4])
    embedding = (
        seconds(
            lambda: [sampler.transform(values[:, split]).mean(axis=0) for split in all_splits(20).T[:60]], 2
        )
        / 60
    )
    examples = build_training_set(training)
    tree = seconds(lambda: RandomForestClassifier(10).fit(examples.features, examples.labels), 1) / 10
    return embedding * (training.count_examples() + tested) + tree * training.forest.trees


def two_workers() -> None:
    def sweep(workers: int) -> float:
        return seconds(lambda: tl.sweep("large-impure", b=np.linspace(0, 0.3, 16), workers=workers), 1)

    faster("A sweep of 16 values of b on two workers, against one", sweep(2), sweep(1), 1.6)


def quick_scale() -> None:
    times = {key: seconds(SweepRun(thesis_cells(key, "quick")).finish, 1) for key in EXPERIMENTS}
    slowest = max(times, key=times.__getitem__)
    row(f"The slowest experiment at the quick scale ({slowest})", shown(times[slowest]), "", "", "under 60 s")


if __name__ == "__main__":
    figure_5_1()
    two_workers()
    quick_scale()
    figure_5_6(list(SCALES)["--published" in sys.argv])
