"""The data on the Your data page, and how to tell that it holds the same rows as other data."""

import functools
import hashlib
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from tetradlab.data.examples import EXAMPLES
from tetradlab.data.samples import NamedData
from tetradlab.data.selection import column_names, match_columns
from tetradlab.errors import DataError
from tetradlab.ui.runtime.sessions import SessionData


class Digest(NamedTuple):
    rows: str  # the same in any order of the rows
    order: str  # the same only if the random halves are


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    held: SessionData
    token: str = field(default_factory=lambda: uuid.uuid4().hex)  # stands for the data in the keys of jobs
    _digests: dict[tuple[str, ...], Digest | None] = field(default_factory=dict)

    @property
    def data(self) -> NamedData:
        return self.held.content

    @property
    def has_rows(self) -> bool:
        return isinstance(self.data, pd.DataFrame)

    @property
    def columns(self) -> list[str]:
        return column_names(self.data)

    def has_columns(self, names: Sequence[str]) -> bool:
        try:
            match_columns(self.data, names)
        except DataError:
            return False
        return True

    def digest(self, columns: tuple[str, ...]) -> Digest | None:
        """Of these columns alone, whatever the file is called; None if it lacks one."""
        if columns not in self._digests:
            self._digests[columns] = _digest(self.data, columns) if self.has_columns(columns) else None
        return self._digests[columns]


@functools.cache
def example_dataset(key: str) -> Dataset:
    return Dataset(EXAMPLES[key].title, SessionData("", EXAMPLES[key].data))


def _digest(data: NamedData, columns: Sequence[str]) -> Digest:
    indices = match_columns(data, columns)
    if isinstance(data, pd.DataFrame):
        hashes = pd.util.hash_pandas_object(data.iloc[:, indices].astype(float), index=False).to_numpy()
        return Digest(str(hashes.sum()), hashlib.sha256(hashes.tobytes()).hexdigest()[:16])
    correlations = data.correlations[0][np.ix_(indices, indices)].round(6) + 0.0
    return Digest(hashlib.sha256(correlations.tobytes()).hexdigest()[:16], "")
