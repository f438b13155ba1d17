"""Wishart's test on normal scores, which undo any monotone distortion of a single variable."""

from tetradlab.arrays import Floats
from tetradlab.data.samples import Samples
from tetradlab.methods.method import Method
from tetradlab.methods.normal_scores import normal_scores
from tetradlab.methods.tests.wishart import wishart_pvalues
from tetradlab.model.splits import Splits


def normal_score_pvalues(samples: Samples, splits: Splits) -> Floats:
    scores = normal_scores(samples.require_rows("A test on normal scores"))
    # Columns with the same ranks would otherwise leave a variance of zero.
    shrunk = (1 - 1e-9) * Samples(samples.names, samples.n, scores).correlations
    return wishart_pvalues(Samples(samples.names, samples.n, matrices=shrunk), splits)


METHOD = Method(
    key="normal-scores",
    label="Wishart on normal scores",
    summary="Wishart's test, after replacing each variable by the normal quantiles of its ranks.",
    kind="test",
    build=lambda training, progress: normal_score_pvalues,
    seconds=lambda t, variables, splits: 4e-8 * splits + variables * (3e-5 + 6e-8 * t.n),
    colour="#8F7BE8",
    symbol="cross",
    position=60,
    needs_rows=True,
)
