"""The one interface of every method that judges splits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from tetradlab.arrays import Floats
from tetradlab.data.samples import Samples
from tetradlab.methods.training import Training
from tetradlab.model.splits import Splits
from tetradlab.progress import Progress

# Gives (samples, splits) scores from 0 to 1. A score above the threshold means "t-separated".
Scorer = Callable[[Samples, Splits], Floats]
JointScorer = Callable[[Samples, Splits], Sequence[Floats]]  # the scores of several variants at once

CLASSIFIER_THRESHOLD = 0.5


@dataclass(frozen=True, kw_only=True)
class Trainer:
    """What training costs, and how variants that differ only in the settings `nested` share it."""

    seconds: Callable[[Training], float]
    bytes: Callable[[Training], float]
    nested: tuple[str, ...]
    build_together: Callable[[Sequence[Training], Progress], JointScorer]


@dataclass(frozen=True, kw_only=True)
class Method:
    """A module in `catalogue/` that defines `METHOD` appears on every page, sweep and command."""

    key: str
    label: str
    summary: str  # one sentence of help
    strength: str = ""  # for a classifier that needs no training: ends "it is ahead because it ..."
    kind: Literal["test", "classifier"]  # a test scores with p-values, a classifier with probabilities
    build: Callable[[Training, Progress], Scorer]
    colour: str  # colour-blind safe, on light and dark
    symbol: str  # a Plotly marker, so that colour is never the only signal
    position: int  # in legends and lists
    # Rough seconds on one core for one sample, from the settings and its numbers of variables and splits.
    seconds: Callable[[Training, int, int], float] = lambda t, variables, splits: 4e-8 * splits
    trainer: Trainer | None = None  # for a method whose `build` reads the training settings
    needs_rows: bool = False
    featured: bool = False  # shown before the user chooses

    @property
    def score_name(self) -> str:
        return "p-value" if self.kind == "test" else "probability"

    @property
    def score_column(self) -> str:
        return f"{self.key}_{self.score_name.replace('-', '')}"

    @property
    def phrase(self) -> str:
        """The label in the middle of a sentence."""
        return self.label if self.label.startswith("Wishart") else self.label[0].lower() + self.label[1:]

    def threshold(self, level: float) -> float:
        return level if self.kind == "test" else CLASSIFIER_THRESHOLD
