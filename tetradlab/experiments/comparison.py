"""Several methods on the same samples of one model: what the Explore page shows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from tetradlab.arrays import Floats
from tetradlab.experiments.rates import Curve, Rates, rates_at, threshold_curve
from tetradlab.experiments.scores import Truth, choose_splits, score_replicates
from tetradlab.experiments.settings import Settings
from tetradlab.methods.catalogue import featured_methods, get_method
from tetradlab.methods.method import Method
from tetradlab.model.graph import Model
from tetradlab.model.splits import split_table
from tetradlab.progress import silent
from tetradlab.threads import all_cores


@dataclass(frozen=True, eq=False)
class MethodResult:
    """One method's scores, of shape (replicates, splits), and its verdicts at one level."""

    method: Method
    scores: Floats
    truth: Truth
    level: float

    @property
    def threshold(self) -> float:
        return self.method.threshold(self.level)

    @cached_property
    def rates(self) -> Rates:
        return rates_at(self.scores, self.truth.separated, self.threshold)

    @cached_property
    def curve(self) -> Curve:
        return threshold_curve(self.scores, self.truth.separated, [self.threshold])

    @cached_property
    def accuracies(self) -> Floats:
        return ((self.scores > self.threshold) == self.truth.separated).mean(axis=1)


@dataclass(frozen=True, eq=False)
class Comparison:
    model: Model
    settings: Settings
    truth: Truth
    scores: Mapping[str, Floats]  # by method key

    @cached_property
    def outcomes(self) -> list[MethodResult]:
        level = self.settings.level
        return [
            MethodResult(get_method(key), scores, self.truth, level) for key, scores in self.scores.items()
        ]

    def rates(self) -> pd.DataFrame:
        """One row a method: sensitivity, specificity and accuracy with their 95% intervals."""
        rows = [{"method": o.method.key, "threshold": o.threshold} | o.rates.columns() for o in self.outcomes]
        return pd.DataFrame(rows)

    def splits(self, replicate: int = 0) -> pd.DataFrame:
        """One row a scored split: the truth, and each method's score and verdict in one sample."""
        columns: dict[str, Any] = {"t_separated": self.truth.separated}
        for outcome in self.outcomes:
            key, score = outcome.method.key, outcome.scores[replicate]
            columns[outcome.method.score_column] = score
            columns[f"{key}_verdict"] = np.greater(score, outcome.threshold)
        return split_table(self.model.observed, self.truth.splits, **columns)


@all_cores()
def compare(model: Model, methods: Iterable[str] | None = None, **settings: Any) -> Comparison:
    """Score the model's splits with each method on the same samples. Keywords are those of `Settings`."""
    chosen = Settings().replace(**settings)
    truth = choose_splits(model, chosen.max_splits, chosen.seed)
    scores = {}
    for method in map(get_method, featured_methods() if methods is None else methods):
        scorer = method.build(chosen.training_for(model), silent)
        scores[method.key] = score_replicates(model, chosen, scorer, truth.splits)
    return Comparison(model, chosen, truth, scores)
