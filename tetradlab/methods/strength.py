"""Are the correlations strong enough for tetrads to say anything? Unrelated columns satisfy them all."""

import numpy as np

from tetradlab.arrays import Booleans
from tetradlab.data.samples import Samples
from tetradlab.methods.tetrads import correlation_blocks, two_sided_pvalue
from tetradlab.model.splits import Splits


def unrelated_variables(samples: Samples, level: float) -> Booleans:
    """Those whose strongest correlation is not significant, by Fisher's z with Bonferroni's correction."""
    size = len(samples.names)
    strongest = np.abs(samples.correlations[0] - np.eye(size)).max(axis=1)
    return two_sided_pvalue(np.arctanh(strongest) * (samples.n - 3) ** 0.5) * (size - 1) > level


def any_pairs_related(samples: Samples, splits: Splits, level: float) -> bool:
    """Whether some split's pairs are correlated at all, by Wilks' lambda with Bonferroni's correction."""
    from scipy.special import chdtrc

    smallest = min(
        float((1 - (r.overlap - r.tetrad**2) / r.pair_determinants).min())
        for _, r in correlation_blocks(samples.correlations, splits)
    )
    # Bartlett's approximation for two sets of two variables: the factor n - 1 - (2 + 2 + 1) / 2, on 2 * 2 df.
    statistic = -(samples.n - 3.5) * np.log(max(smallest, 1e-300))
    return bool(chdtrc(4, statistic) * splits.shape[1] < level)
