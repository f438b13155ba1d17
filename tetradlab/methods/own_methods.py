"""Guard a method from a user's notebook, so that a slip in it is an error and never a wrong rate."""

import dataclasses
import functools

import numpy as np

from tetradlab.arrays import Floats
from tetradlab.data.samples import Samples
from tetradlab.errors import DataError, SettingError
from tetradlab.methods.method import Method, Scorer
from tetradlab.methods.training import Training
from tetradlab.model.splits import Splits
from tetradlab.progress import Progress, takes_two_arguments


def guarded(method: Method) -> Method:
    """Partials of module-level functions, so that a result can be pickled if the user's function can."""
    if method.score:
        return dataclasses.replace(method, score=functools.partial(_score, method.key, method.score))
    return dataclasses.replace(method, build=functools.partial(_build, method))


def _build(method: Method, training: Training, progress: Progress) -> Scorer:
    scorer = method.scorer(training, progress)
    if not takes_two_arguments(scorer):
        raise SettingError(f"The `build` of {method.key} must return a function of (samples, splits).")
    return functools.partial(_score, method.key, scorer)


def _score(key: str, scorer: Scorer, samples: Samples, splits: Splits) -> Floats:
    # Copies, since other methods score the same samples; and indices that cannot overflow.
    values, matrices = (
        None if array is None else array.copy() for array in (samples.values, samples.matrices)
    )
    try:
        returned = scorer(Samples(samples.names, samples.n, values, matrices), splits.astype(np.intp))
    except (TypeError, AttributeError) as error:
        if values is None and "NoneType" in str(error):
            raise DataError(f"The method {key} needs the rows, and a matrix does not hold them.") from error
        raise  # a fault in the user's own code, which its traceback shows best
    try:
        scores = np.asarray(returned, dtype=float)
    except (TypeError, ValueError):
        raise SettingError(f"The method {key} must return an array of numbers.") from None
    if scores.shape != (shape := (len(samples), splits.shape[1])):
        raise SettingError(
            f"The method {key} returned the shape {scores.shape}. It must give a score for each sample and "
            f"split, here {shape}."
        )
    if (outside := scores[~((scores >= 0) & (scores <= 1))]).size:
        raise SettingError(f"The method {key} returned {outside[0]:g}. Scores must lie from 0 to 1.")
    return scores
