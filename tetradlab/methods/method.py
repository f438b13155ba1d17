"""The one interface of every method that judges splits."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple

import pandas as pd

from tetradlab.arrays import Floats
from tetradlab.data.samples import Data, Samples, as_samples
from tetradlab.errors import SettingError
from tetradlab.methods.forest.settings import ForestSettings
from tetradlab.methods.training import Training
from tetradlab.model.splits import Splits, all_splits, split_table
from tetradlab.progress import Progress, takes_two_arguments

# Gives (samples, splits) scores from 0 to 1. A score above the threshold means "t-separated".
Scorer = Callable[[Samples, Splits], Floats]
JointScorer = Callable[[Samples, Splits], Sequence[Floats]]  # the scores of several scorers at once

CLASSIFIER_THRESHOLD = 0.5


class Workload(NamedTuple):
    """What the time to score one sample depends on."""

    n: int
    variables: int
    splits: int
    forest: ForestSettings


def closed_form_seconds(work: Workload) -> float:
    """Like every estimate of time, it is rough, and for one core."""
    return 4e-8 * work.splits


@dataclass(frozen=True, kw_only=True)
class Trainer:
    """What training costs, and how scorers that differ only in the settings `nested` share it."""

    seconds: Callable[[Training], float]
    bytes: Callable[[Training], float]
    nested: tuple[str, ...]
    build_together: Callable[[Sequence[Training], Progress], JointScorer]


class Style(NamedTuple):
    """How a method shows in a figure."""

    label: str
    colour: str
    symbol: str


@dataclass(frozen=True, eq=False, repr=False)
class Method:
    """A way to judge splits. Make one to put your own beside ours in `compare`, `sweep` or `score_splits`.

    Parameters
    ----------
    key : str
        Its name in tables.
    score : callable, optional
        `score(samples, splits)` returns scores from 0 to 1, of shape (samples, splits), where high means
        t-separated. `samples` is a batch of `Samples`, and `a, b, c, d = splits` are arrays of columns.
    kind : {"test", "classifier"}
        A test's scores are p-values, and are held against the level. A classifier's are held against 0.5.
    build : callable, optional
        In place of `score`, for a method that learns: `build(training, progress)` returns such a function.
        It is called for each different `Training`. `progress(share, what)` may be called or ignored.
    needs_rows : bool
        Whether to refuse a covariance matrix, whose `Samples` have no `values`.
    label, colour, symbol : str, optional
        Its name, Plotly colour and Plotly marker in figures.
    summary, strength, position, featured : optional
        For the app: one sentence of help, what ends "it is ahead because it ...", its place in lists,
        and whether it shows before the visitor chooses.
    seconds, trainer : optional
        Rough costs, from which work is queued and shared.

    Examples
    --------
    >>> import numpy as np
    >>> import tetradlab as tl
    >>> def small_tetrads(samples, splits):
    ...     r, (a, b, c, d) = samples.correlations, splits
    ...     return np.exp(-20 * np.abs(r[:, a, c] * r[:, b, d] - r[:, a, d] * r[:, b, c]))
    >>> small = tl.Method("small", small_tetrads, kind="classifier")
    >>> tl.compare("one-t-separation", ["wishart", small], b=0).rates().method.tolist()
    ['wishart', 'small']
    """

    key: str
    score: Scorer | None = None
    _: KW_ONLY
    kind: Literal["test", "classifier"] | None = None  # required: its absence gets our own message
    build: Callable[[Training, Progress], Scorer] | None = None
    needs_rows: bool = False
    seconds: Callable[[Workload], float] = closed_form_seconds
    trainer: Trainer | None = None
    # How it is shown. No score depends on these.
    label: str = ""
    colour: str = ""
    symbol: str = ""
    summary: str = ""
    strength: str = ""
    position: int = 100
    featured: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.key, str) or not self.key.strip():
            raise SettingError(f"A method's key is its name in tables, and cannot be {repr(self.key)[:60]}.")
        if self.kind not in ("test", "classifier"):
            raise SettingError(f'kind must be "test" or "classifier", not {repr(self.kind)[:60]}.')
        given = [function for function in (self.score, self.build) if function is not None]
        if len(given) != 1 or not takes_two_arguments(given[0]):
            raise SettingError(
                f"The method {self.key} needs one function: either score(samples, splits) or "
                "build(training, progress)."
            )
        object.__setattr__(self, "label", str(self.label or self.key))

    def scorer(self, training: Training | None, progress: Progress) -> Scorer:
        """Trained, if this method learns; only then does it need a `training`."""
        if self.score:
            return self.score
        assert self.build and training
        return self.build(training, progress)

    def threshold(self, level: float) -> float:
        return level if self.kind == "test" else CLASSIFIER_THRESHOLD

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

    @property
    def style(self) -> Style:
        return Style(self.label, self.colour, self.symbol)

    def __repr__(self) -> str:
        return f"<Method {self.key}: a {self.kind}>"


def classify_with(scorer: Scorer, data: Data) -> pd.DataFrame:
    samples = as_samples(data)
    splits = all_splits(len(samples.names))
    return split_table(samples.names, splits, probability=scorer(samples, splits)[0])
