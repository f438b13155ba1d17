"""Score a model's splits in many simulated samples."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tetradlab.arrays import Booleans, Floats, blocks
from tetradlab.data.samples import Samples
from tetradlab.data.simulated import sample_batches
from tetradlab.experiments.settings import Settings
from tetradlab.methods.method import Scorer
from tetradlab.model.graph import Model
from tetradlab.model.separation import are_t_separated
from tetradlab.model.splits import Splits, all_splits
from tetradlab.progress import Progress, silent

_SCORES_PER_BATCH = 4000  # small enough for progress to be reported often


@dataclass(frozen=True, eq=False)
class Truth:
    """The splits that are scored and their labels, with the counts for the whole model."""

    splits: Splits
    separated: Booleans
    total: int
    total_separated: int

    @property
    def is_subset(self) -> bool:
        return len(self.separated) < self.total

    @property
    def nbytes(self) -> int:
        return self.splits.nbytes + self.separated.nbytes


def choose_splits(model: Model, max_splits: int, seed: int) -> Truth:
    """All splits, or a random subset with the model's share of t-separated ones (and one of each kind)."""
    model.require_tetrads()
    splits = all_splits(len(model.observed))
    separated = are_t_separated(model, splits)
    total, positives = len(separated), int(separated.sum())
    if total > max_splits:
        wanted = round(max_splits * positives / total)
        wanted = min(max(wanted, positives > 0), max_splits - (positives < total))
        rng = np.random.default_rng(seed)
        kinds = ((separated, wanted), (~separated, max_splits - wanted))
        chosen = np.sort(np.concatenate([rng.choice(np.flatnonzero(k), size, False) for k, size in kinds]))
        splits, separated = splits[:, chosen], separated[chosen]
    return Truth(splits, separated, total, positives)


def replicate_batches(model: Model, settings: Settings, replicates: range) -> Iterator[Samples]:
    """Test samples, in batches whose values and scores are both small."""
    for samples in sample_batches(model, settings, settings.seed, replicates):
        for block in blocks(len(samples), _SCORES_PER_BATCH / settings.splits_for(model)):
            yield samples[block]


def score_replicates(
    model: Model, settings: Settings, scorer: Scorer, splits: Splits, progress: Progress = silent
) -> Floats:
    """Shape (replicates, splits). Every method sees the same samples."""
    scores = np.empty((settings.replicates_for(model), splits.shape[1]))
    done = 0
    for samples in replicate_batches(model, settings, range(len(scores))):
        progress(done / len(scores), "Scoring the samples")
        scores[done : done + len(samples)] = scorer(samples, splits)
        done += len(samples)
    return scores
