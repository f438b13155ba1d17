"""Guard a method from a user's notebook, so that a slip in it is an error and never a wrong rate."""

import dataclasses

import numpy as np

from tetradlab.arrays import Floats
from tetradlab.data.samples import Samples
from tetradlab.errors import SettingError
from tetradlab.methods.method import Method, Scorer
from tetradlab.methods.training import Training
from tetradlab.model.splits import Splits
from tetradlab.progress import Progress


def guarded(method: Method) -> Method:
    def build(training: Training, progress: Progress) -> Scorer:
        scorer = method.scorer(training, progress)
        if not callable(scorer):
            raise SettingError(f"The `build` of {method.key} must return a function of (samples, splits).")
        return _guarded_scorer(method.key, scorer)

    if method.score:
        return dataclasses.replace(method, score=_guarded_scorer(method.key, method.score))
    return dataclasses.replace(method, build=build)


def _guarded_scorer(key: str, scorer: Scorer) -> Scorer:
    def score(samples: Samples, splits: Splits) -> Floats:
        # Copies, since other methods score the same samples; and indices that cannot overflow.
        values, matrices = (None if a is None else a.copy() for a in (samples.values, samples.matrices))
        returned = scorer(Samples(samples.names, samples.n, values, matrices), splits.astype(np.intp))
        try:
            scores = np.asarray(returned, dtype=float)
        except (TypeError, ValueError):
            raise SettingError(f"The method {key} must return an array of numbers.") from None
        if scores.shape != (shape := (len(samples), splits.shape[1])):
            raise SettingError(
                f"The method {key} returned the shape {scores.shape}. It must give a score for each "
                f"sample and split, here {shape}."
            )
        if (outside := scores[~((scores >= 0) & (scores <= 1))]).size:
            raise SettingError(f"The method {key} returned {outside[0]:g}. Scores must lie from 0 to 1.")
        return scores

    return score
