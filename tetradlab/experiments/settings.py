"""Every setting of a simulation study."""

import dataclasses
from collections.abc import Hashable
from dataclasses import dataclass

from tetradlab.methods.training import Training
from tetradlab.model.graph import Model
from tetradlab.model.splits import count_splits
from tetradlab.options import option
from tetradlab.simulation.process import MAX_SEED, Process


@dataclass(frozen=True, kw_only=True)
class Settings(Training):
    level: float = option(
        0.05,
        float,
        "Significance level",
        "A test calls a split t-separated when its p-value is above this level.",
        low=1e-6,
        high=0.999,
    )
    seed: int = option(0, int, "Seed", "The same seed gives the same samples.", high=MAX_SEED)
    replicates: int | None = option(
        None,
        int,
        "Samples",
        "How many samples the rates average over. Automatic is 100, or fewer if they are large.",
        low=1,
        high=1_000_000,
        unset="Automatic",
    )
    max_splits: int = option(
        1000,
        int,
        "Splits scored",
        "A model with more splits than this is scored on a random subset.",
        low=3,
        high=5_000_000,
    )

    def with_own_model(self, model: Model) -> "Settings":
        """Keep training on this model, if on any model of one's own, while others are tested."""
        return dataclasses.replace(self, own_model=model)

    def sampling_for(self, model: Model) -> Hashable:
        """Equal for settings that give the same samples and splits."""
        process = tuple(getattr(self, name) for name in Process.options())
        return model, process, self.seed, self.replicates_for(model), self.splits_for(model)

    def splits_for(self, model: Model) -> int:
        return min(self.max_splits, count_splits(len(model.observed)))

    def replicates_for(self, model: Model) -> int:
        if self.replicates is not None:
            return self.replicates
        by_splits = max(20, 20_000 // max(1, self.splits_for(model)))
        by_rows = max(5, 5_000_000 // (self.n * max(1, len(model.families))))
        return min(100, by_splits, by_rows)
