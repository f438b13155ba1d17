"""The splits of a set of variables, in the row order that every per-split result shares.

A split ab|cd is a column (a, b, c, d) of variable indices, so `a, b, c, d = splits` unpacks them.
Quartets come as `itertools.combinations` gives them, and (w, x, y, z) gives wx|yz, wy|xz, wz|xy.
"""

import functools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from tetradlab.arrays import Integers

Splits = Integers  # shape (4, number of splits)
NamedSplit = tuple[str, str, str, str]

_SPLITS_OF_A_QUARTET = np.array([[0, 0, 0], [1, 2, 3], [2, 1, 1], [3, 3, 2]])


def count_splits(variables: int) -> int:
    return 3 * math.comb(variables, 4)


@functools.lru_cache(maxsize=6)
def all_splits(variables: int) -> Splits:
    """Every split, read-only and one byte an index: widen a block before doing arithmetic on it."""
    subsets = np.arange(variables, dtype=np.int8)[None]
    for _ in range(3):
        last = subsets[-1].astype(np.intp)
        followers = variables - 1 - last
        offsets = np.repeat(np.cumsum(followers) - followers - last - 1, followers)
        following = (np.arange(len(offsets)) - offsets).astype(np.int8)
        subsets = np.vstack([np.repeat(subsets, followers, axis=1), following])
    splits = subsets[_SPLITS_OF_A_QUARTET].transpose(0, 2, 1).reshape(4, -1)
    splits.flags.writeable = False
    return splits


def in_table_order(split: Integers) -> Splits:
    """One split as `all_splits` writes it. The forest's score depends on that order."""
    return np.concatenate(sorted(np.sort(split.reshape(2, 2)).tolist()))[:, None]


def valid_split(names: Sequence[str] | None, observed: Sequence[str]) -> NamedSplit | None:
    """The names as a split, if they are four different observed variables."""
    if names is None or not len(names) == len(set(names) & set(observed)) == 4:
        return None
    a, b, c, d = names
    return a, b, c, d


def split_table(names: Sequence[str], splits: Splits, **columns: Any) -> pd.DataFrame:
    """A table with the names of each split in the categorical columns a, b, c, d, then `columns`."""
    dtype = pd.CategoricalDtype(pd.Index(list(names)))
    variables = {
        column: pd.Categorical.from_codes(codes.copy(), dtype=dtype, validate=False)
        for column, codes in zip("abcd", splits, strict=True)
    }
    return pd.DataFrame(variables | columns, copy=False)


def split_name(a: str, b: str, c: str, d: str) -> str:
    return f"{a}, {b} | {c}, {d}"
