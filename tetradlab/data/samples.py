"""Data as every method takes it: checked, standardised, and a batch of samples at a time."""

import itertools
import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from tetradlab.arrays import Floats, standardise
from tetradlab.errors import DataError, require_type
from tetradlab.model.graph import MAX_OBSERVED
from tetradlab.simulation.process import MIN_ROWS
from tetradlab.wording import counted

READING = "tetradlab_reading"
_PERFECT_CORRELATION = 1 - 1e-10
_SHOWN_NAMES = 120  # characters of names in a repr
_REAL_KINDS = "biuf"  # NumPy's codes for booleans, integers and floats


@dataclass(frozen=True, eq=False)
class Samples:
    """One or more samples of the same variables, as standardised rows or only as correlations.

    `from_matrix` returns one, as does `read_data` for a file with a matrix. Pass it on as `data`. The
    constructor checks nothing, so use those two rather than calling it.

    Attributes
    ----------
    names : tuple of str
        The variables.
    n : int
        The number of rows in each sample.
    values : ndarray of shape (samples, variables, n), or None
        Each variable has mean 0 and variance 1. None for data that came as a matrix.
    correlations : ndarray of shape (samples, variables, variables)

    Examples
    --------
    >>> import tetradlab as tl
    >>> import numpy as np
    >>> samples = tl.from_matrix(np.eye(4) + 1, n=200)
    >>> samples
    <Samples: 1 sample of 4 variables (X1, X2, X3, X4), n = 200, as correlations>
    >>> samples.correlations[0, 0].round(2).tolist()
    [1.0, 0.5, 0.5, 0.5]
    """

    names: tuple[str, ...]
    n: int
    values: Floats | None = None
    matrices: Floats | None = None  # the correlations, for data that has no rows

    def __repr__(self) -> str:
        held = "correlations" if self.values is None else "rows"
        names = textwrap.shorten(", ".join(self.names), _SHOWN_NAMES, placeholder=" …")
        size = f"{counted(len(self), 'sample')} of {counted(len(self.names), 'variable')}"
        return f"<Samples: {size} ({names}), n = {self.n:,}, as {held}>"

    def __len__(self) -> int:
        return len(self.correlations if self.values is None else self.values)

    def __getitem__(self, which: slice) -> "Samples":
        require_type(which, slice, "Samples are selected by a slice", DataError)
        if self.values is None:
            return Samples(self.names, self.n, matrices=self.correlations[which])
        return Samples(self.names, self.n, values=self.values[which])

    @cached_property
    def correlations(self) -> Floats:
        """Shape (samples, variables, variables)."""
        if self.matrices is not None:
            return self.matrices
        values = self.require_rows("A correlation")
        return values @ values.transpose(0, 2, 1) / self.n

    def require_rows(self, who: str) -> Floats:
        if self.values is None:
            raise DataError(f"{who} needs the rows of the data, and a covariance matrix does not hold them.")
        return self.values


NamedData = pd.DataFrame | Samples
Data = NamedData | np.ndarray  # an array is rows by columns, which are named X1, X2 and so on


@dataclass(frozen=True)
class Reading:
    r"""What happened on the way from a file to a table. It travels in the table's `attrs`.

    Attributes
    ----------
    left_out : dict of str to str
        Each column that was left out, with the reason.
    notes : tuple of str
        Sentences on anything else that was skipped or assumed.

    Examples
    --------
    >>> import tetradlab as tl
    >>> tl.reading_of(tl.read_data(b"Wave 1\nx,y,z\n1.5,2,7\n0.5,4,7"))
    Reading(left_out={'z': 'it is constant'}, notes=('Skipped 1 line of titles or labels above the data.',))
    """

    left_out: dict[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


def reading_of(data: Data) -> Reading:
    r"""What did `read_data` leave out, skip or assume?

    Parameters
    ----------
    data : DataFrame, ndarray or Samples

    Returns
    -------
    Reading
        Empty for a matrix, and for data that did not come from `read_data`.

    Examples
    --------
    >>> import tetradlab as tl
    >>> data = tl.read_data(b"id,school,score\n1,north,2.5\n2,south,4.0")
    >>> tl.reading_of(data).left_out
    {'id': 'it numbers the rows', 'school': 'it holds text'}
    """
    return getattr(as_named(data), "attrs", {}).get(READING) or Reading()


def as_named(data: Data) -> NamedData:
    """An array as a table with the columns X1, X2 and so on, and other data as it is."""
    require_type(
        data, Data, "Data must be a pandas DataFrame, a NumPy array or come from read_data", DataError
    )
    return table_of(data) if isinstance(data, np.ndarray) else data


def table_of(array: np.ndarray) -> pd.DataFrame:
    if array.ndim != 2:
        raise DataError(
            f"An array needs two dimensions, rows by columns; this one has the shape {array.shape}."
        )
    if array.dtype.kind not in _REAL_KINDS:
        raise DataError(f"An array must hold real numbers; this one has the dtype {array.dtype}.")
    return pd.DataFrame(array, columns=[f"X{k + 1}" for k in range(array.shape[1])])


def as_samples(data: Data) -> Samples:
    """Check what a user passed as `data`, naming the columns that are at fault.

    A table from `read_data` loses its rows with gaps. In any other table a gap is an error.
    """
    data = as_named(data)
    if isinstance(data, Samples):
        _check_shape(data.names, data.n)
        return data
    if READING in data.attrs:
        data = data.dropna()
    names = tuple(map(str, data.columns.tolist()))
    _check_shape(names, len(data))
    require_numbers(data)
    values = np.ascontiguousarray(data.to_numpy(dtype=float, copy=True).T)
    low, high = values.min(axis=1), values.max(axis=1)
    _refuse(names, np.isnan(low), "Missing values")
    _refuse(names, np.isinf(low) | np.isinf(high), "Infinite values")
    _refuse(names, low == high, "A constant has no correlations: there is only one value")
    values /= np.maximum(high, -low)[:, None]  # so that squares neither overflow nor vanish
    refuse_matrix(data)
    samples = Samples(names, len(data), values=standardise(values)[None])
    copies = np.abs(samples.correlations[0]) > _PERFECT_CORRELATION
    _refuse(names, copies.sum(axis=1) > 1, "Duplicate columns: a perfect correlation")
    return samples


def require_numbers(table: pd.DataFrame) -> None:
    other = np.array([dtype.kind not in _REAL_KINDS for dtype in table.dtypes])
    _refuse(list(map(str, table.columns)), other, "Values that are not numbers")


def refuse_matrix(table: pd.DataFrame) -> None:
    """A symmetric table would otherwise pass for a few rows of data."""
    if len(table) == table.shape[1] >= 4 and all(dtype.kind in _REAL_KINDS for dtype in table.dtypes):
        values = table.to_numpy(dtype=float)
        if np.allclose(values, values.T):
            raise DataError(
                "This table is a covariance matrix. Pass it through from_matrix, with its sample size."
            )


def _check_shape(names: Sequence[str], rows: int) -> None:
    if len(names) < 4:
        raise DataError(f"A tetrad needs four variables; the data has {len(names)}.")
    if len(names) > MAX_OBSERVED:
        raise DataError(f"The data has {len(names):,} variables; choose at most {MAX_OBSERVED} of them.")
    if rows < MIN_ROWS:
        raise DataError(f"Too few rows: the data has {rows}, and at least {MIN_ROWS} are needed.")
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise DataError(f"{count} columns are named {name}.")


def _refuse(names: Sequence[str], at_fault: np.ndarray, problem: str) -> None:
    if at_fault.any():
        raise DataError(f"{problem} in {', '.join(itertools.compress(names, at_fault))}.")
