"""Score the splits of a user's data with any of the methods."""

from collections.abc import Iterable

import pandas as pd

from tetradlab.data.samples import Data, as_samples
from tetradlab.methods.catalogue import get_method
from tetradlab.methods.training import Training
from tetradlab.model.splits import all_splits, split_table
from tetradlab.progress import Progress, silent
from tetradlab.threads import all_cores


@all_cores()
def score_splits(data: Data, methods: Iterable[str], progress: Progress = silent) -> pd.DataFrame:
    """Columns a, b, c, d and one for each method, such as rank_pvalue or general_probability."""
    chosen = [get_method(key) for key in ([methods] if isinstance(methods, str) else methods)]
    samples = as_samples(data)
    for method in chosen:
        if method.needs_rows:
            samples.require_rows(f"The {method.phrase}")
    splits, training = all_splits(len(samples.names)), Training.for_data(samples.n)
    scores = {method.score_column: method.build(training, progress)(samples, splits)[0] for method in chosen}
    return split_table(samples.names, splits, **scores)
