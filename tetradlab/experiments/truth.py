"""Which of a model's splits are scored, and their true labels."""

from dataclasses import dataclass

import numpy as np

from tetradlab.arrays import Booleans
from tetradlab.model.graph import Model
from tetradlab.model.separation import are_t_separated
from tetradlab.model.splits import Splits, all_splits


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
        if 0 < positives < total:
            wanted = min(max(wanted, 1), max_splits - 1)
        rng = np.random.default_rng(seed)
        kinds = ((separated, wanted), (~separated, max_splits - wanted))
        drawn = [rng.choice(np.flatnonzero(kind), size=size, replace=False) for kind, size in kinds]
        chosen = np.sort(np.concatenate(drawn))
        splits, separated = splits[:, chosen], separated[chosen]
    return Truth(splits, separated, total, positives)
