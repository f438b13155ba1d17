"""Every setting of a simulation study."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from tetradlab.methods.forest.settings import ForestSettings
from tetradlab.methods.training import Training
from tetradlab.model.graph import Model
from tetradlab.model.splits import count_splits
from tetradlab.options import Composite, Options, option
from tetradlab.simulation.process import MAX_SEED, Process

# Automatic replicates keep a result on a page quick, down to the fewest that give a useful interval.
_MOST_REPLICATES = 100
_SCORES, _FEWEST_FOR_MANY_SPLITS = 20_000, 20
_SIMULATED_VALUES, _FEWEST_FOR_MANY_ROWS = 5_000_000, 5


@dataclass(frozen=True, kw_only=True)
class Sampling(Options):
    """Which samples and splits are scored, and the level at which tests judge them."""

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


@dataclass(frozen=True, init=False, repr=False)
class Settings(Composite):
    """The settings of a simulation study: immutable, and checked on creation.

    Parameters
    ----------
    **values
        Any setting in docs/methods.md, such as `n`, `b`, `trees`, `level` and `seed`. Each is also an
        attribute. `replace` changes some, and `values` lists them all.

    Attributes
    ----------
    process, forest, sampling
        The same settings in three groups: how data is made, how the forest is trained, and what is scored.

    Examples
    --------
    >>> import tetradlab as tl
    >>> settings = tl.Settings(b=0, n=200)
    >>> settings.replace(level=0.01)
    Settings(n=200, b=0.0, level=0.01)
    >>> settings.n, settings.forest.trees
    (200, 40)
    """

    process: Process = Process()
    forest: ForestSettings = ForestSettings()
    sampling: Sampling = Sampling()

    def __init__(self, **values: Any) -> None:
        self._assign(values)

    def training_for(self, model: Model) -> Training:
        return Training.of(self.process, self.forest, model)

    def samples_key(self, model: Model) -> Hashable:
        """Equal for settings that give the same samples and splits."""
        return model, self.process, self.sampling.seed, self.replicates_for(model), self.splits_for(model)

    def splits_for(self, model: Model) -> int:
        return min(self.sampling.max_splits, count_splits(len(model.observed)))

    def replicates_for(self, model: Model) -> int:
        if self.sampling.replicates is not None:
            return self.sampling.replicates
        by_splits = _SCORES // max(1, self.splits_for(model))
        by_rows = _SIMULATED_VALUES // (self.process.n * max(1, len(model.families)))
        return min(
            _MOST_REPLICATES, max(_FEWEST_FOR_MANY_SPLITS, by_splits), max(_FEWEST_FOR_MANY_ROWS, by_rows)
        )

    def __repr__(self) -> str:
        return f"Settings({', '.join(f'{name}={value!r}' for name, value in self.changed().items())})"
