import numpy as np
import pandas as pd

import tetradlab as tl
from tetradlab.experiments.truth import choose_splits
from tetradlab.ui.runtime.cache import Cache


def kept(cache, keys):
    return [key for key in keys if cache.recall(key) is not None]


def test_each_shelf_is_bounded_and_small_results_do_not_push_out_a_large_one():
    cache = Cache(1_000_000, 1_000_000)
    for key in "abc":
        cache.keep(key, np.zeros(400_000, dtype=np.uint8))
    for key in range(100):
        cache.keep(key, np.zeros(90_000, dtype=np.uint8))
    cache.keep("huge", np.zeros(2_000_000))
    assert kept(cache, [*"abc", "huge", *range(100)]) == ["b", "c", *range(90, 100)]


def test_tables_and_labels_count_with_their_size():
    cache = Cache(50_000, 50_000)
    cache.keep("table", pd.DataFrame({"x": np.zeros(10_000)}))
    cache.keep("truth", choose_splits(tl.preset("large-pure"), 15_000, 0))
    assert not kept(cache, ["table", "truth"])
