"""Wishart's test on normal scores, which undo any monotone distortion of a single variable."""

from tetradlab.arrays import Floats
from tetradlab.data.samples import Samples
from tetradlab.methods.method import Workload
from tetradlab.methods.normal_scores import normal_scores
from tetradlab.methods.tests.wishart import wishart_pvalues
from tetradlab.model.splits import Splits


def normal_score_pvalues(samples: Samples, splits: Splits) -> Floats:
    scores = normal_scores(samples.require_rows("A test on normal scores"))
    # Columns with the same ranks would otherwise leave a variance of zero.
    shrunk = (1 - 1e-9) * Samples(samples.names, samples.n, scores).correlations
    return wishart_pvalues(Samples(samples.names, samples.n, matrices=shrunk), splits)


def normal_score_seconds(work: Workload) -> float:
    return 4e-8 * work.splits + work.variables * (3e-5 + 6e-8 * work.n)
