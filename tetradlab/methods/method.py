"""The one interface of every method that judges splits."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from tetradlab.arrays import Floats
from tetradlab.data.samples import Samples
from tetradlab.methods.training import Training
from tetradlab.model.splits import Splits
from tetradlab.progress import Progress

# Gives (samples, splits) scores from 0 to 1. A score above the threshold means "t-separated".
Scorer = Callable[[Samples, Splits], Floats]

CLASSIFIER_THRESHOLD = 0.5


@dataclass(frozen=True, kw_only=True)
class Method:
    """A module in `catalogue/` that defines `METHOD` appears on every page, sweep and command."""

    key: str
    label: str
    summary: str  # one sentence of help
    kind: Literal["test", "classifier"]  # a test scores with p-values, a classifier with probabilities
    build: Callable[[Training, Progress], Scorer]
    colour: str  # colour-blind safe, on light and dark
    symbol: str  # a Plotly marker, so that colour is never the only signal
    position: int  # in legends and lists
    trained: bool = False  # whether `build` reads the training settings
    needs_rows: bool = False
    featured: bool = False  # shown before the user chooses

    @property
    def score_name(self) -> str:
        return "p-value" if self.kind == "test" else "probability"

    def threshold(self, level: float) -> float:
        return level if self.kind == "test" else CLASSIFIER_THRESHOLD
