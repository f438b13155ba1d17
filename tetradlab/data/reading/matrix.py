"""Recognise a covariance or correlation matrix: full or a triangle, with or without names."""

import re

import numpy as np
import pandas as pd

from tetradlab.arrays import Floats
from tetradlab.data.reading.fields import MISSING, is_number, to_numbers
from tetradlab.data.reading.grid import Row
from tetradlab.data.samples import Samples, require_numbers, table_of
from tetradlab.errors import DataError, SampleSizeNeeded, require_type
from tetradlab.options import Option

SAMPLE_SIZE = Option(int, "Sample size", "", low=10, high=10**9)

_SUMMARY_LABEL = re.compile(r"(?i)means?|m|sds?|std\.? ?dev\.?|n")
_MAX_TITLE_ROWS = 4
_ROUNDING = 0.011  # of a correlation printed with two decimals
_MIN_EIGENVALUE = 1e-10  # a smaller one is zero but for rounding
# A column of labels marks a matrix if it repeats this many of the header's names, and covers these shares.
_MIN_NAMED_ROWS = 3
_MIN_SHARE_OF_NAMES = 0.7
_MIN_SHARE_OF_ROWS = 0.5


def find_matrix(rows: list[Row]) -> pd.DataFrame | None:
    """The matrix in these rows, or None if they are neither named nor shaped like one."""
    named = _by_names(rows)
    return _by_shape(rows) if named is None else named


def _by_names(rows: list[Row]) -> pd.DataFrame | None:
    """A column that repeats the header's names marks a matrix, in any order and whatever else is there."""
    for position, header in enumerate(rows[: _MAX_TITLE_ROWS + 1]):
        columns = {name: k for k, name in enumerate(header.fields) if name and not is_number(name)}
        below = [row.fields for row in rows[position + 1 :] if len(row.fields) == len(header.fields)]
        needed = max(
            _MIN_NAMED_ROWS,
            _MIN_SHARE_OF_NAMES * (len(columns) - 1),
            _MIN_SHARE_OF_ROWS * len(rows[position + 1 :]),
        )
        for label in range(len(header.fields)):
            named = {fields[label]: fields for fields in below if columns.get(fields[label], label) != label}
            if len(named) >= needed:
                entries = [fields[columns[name]] for fields in named.values() for name in named]
                return _completed(_numbers(entries).reshape(len(named), -1), list(named))
    return None


def _by_shape(rows: list[Row]) -> pd.DataFrame | None:
    """By the count of numbers in each row, which also works where the fields do not line up."""
    header_names = {field for row in rows[:_MAX_TITLE_ROWS] for field in row.fields[1:]}

    def is_extra(row: Row, last: bool) -> bool:
        summary_or_footnote = _SUMMARY_LABEL.fullmatch(row.fields[0]) if row.numbers else last
        return bool(summary_or_footnote) and row.fields[0] not in header_names

    rows = [row for row in rows if not is_extra(row, last=False)]
    while rows and is_extra(rows[-1], last=True):
        rows.pop()
    for first in range(min(_MAX_TITLE_ROWS + 1, len(rows) - 2)):
        body = [row.numbers for row in rows[first:]]
        if [numbers[:1] for numbers in body] == [[str(k + 1)] for k in range(len(body))]:
            body = [numbers[1:] for numbers in body]  # numbered rows
        values = _fill(body)
        if values is not None and (body[0] or len(rows[first].filled) <= 2):
            return _completed(values, _names(rows[first:], rows[first - 1] if first else None))
        if len(rows[first].numbers) > 2 and first:
            break  # past the titles and the header
    return None


def from_matrix(matrix: pd.DataFrame | np.ndarray, n: int | None) -> Samples:
    """Use a covariance or correlation matrix as data.

    Methods that need the rows, such as the classifiers and the robust test, refuse the result.

    Parameters
    ----------
    matrix : DataFrame or ndarray
        Square and symmetric, up to rounding. The variables take a DataFrame's column names, or X1, X2 and
        so on for an array.
    n : int
        The number of rows that the matrix came from, at least 10.

    Returns
    -------
    Samples

    Raises
    ------
    DataError
        If the matrix is not square, numeric, symmetric and positive definite.
    SampleSizeNeeded
        If `n` is None.

    Examples
    --------
    >>> import tetradlab as tl
    >>> rows = tl.simulate(tl.preset("one-t-separation"), n=400)
    >>> tl.from_matrix(rows.cov(), n=400)
    <Samples: 1 sample of 4 variables (X1, X2, X3, X4), n = 400, as correlations>
    """
    require_type(
        matrix, pd.DataFrame | np.ndarray, "A matrix must be a DataFrame or a NumPy array", DataError
    )
    table = table_of(matrix) if isinstance(matrix, np.ndarray) else matrix.infer_objects()
    if table.empty:
        raise DataError("The matrix is empty.")
    require_numbers(table)
    names, values = tuple(map(str, table.columns)), table.to_numpy(dtype=float)
    if values.shape[0] != values.shape[1] or not np.isfinite(values).all():
        raise DataError("A covariance matrix must be square and hold only finite numbers.")
    if len(set(names)) < len(names):
        raise DataError(f"The matrix names {max(names, key=names.count)} more than once.")
    if (variances := values.diagonal()).min() <= 0:
        name = names[int(variances.argmin())]
        raise DataError(
            f"The table is square, like a covariance matrix, but the variance of {name} is not positive."
        )
    r = values / np.outer(np.sqrt(variances), np.sqrt(variances))

    def worst(badness: Floats) -> tuple[int, int, str]:
        i, j = map(int, np.unravel_index(badness.argmax(), badness.shape))
        return i, j, f"{names[i]} and {names[j]}"

    if np.abs(r - r.T).max() > _ROUNDING:
        i, j, pair = worst(np.abs(r - r.T))
        both = f"{values[i, j]:g} and {values[j, i]:g}"
        raise DataError(
            f"The table is square, like a covariance matrix, but not symmetric: {pair} have {both}."
        )
    r = (r + r.T) / 2
    if (off_diagonal := np.abs(r - np.eye(len(r)))).max() >= 1:
        i, j, pair = worst(off_diagonal)
        raise DataError(f"The matrix is not positive definite: {pair} have a correlation of {r[i, j]:.3g}.")
    eigenvalues, vectors = np.linalg.eigh(r)
    if eigenvalues[0] <= _MIN_EIGENVALUE:
        involved = ", ".join(names[i] for i in np.argsort(-np.abs(vectors[:, 0]))[:3])
        raise DataError(
            f"The matrix is not positive definite: its smallest eigenvalue is {eigenvalues[0]:.2g}, mostly "
            f"through {involved}. Look for a typing mistake, a sum score or pairwise deletion."
        )
    if n is None:
        raise SampleSizeNeeded(
            f"This is a matrix of {len(names)} variables. Give the sample size n that it came from."
        )
    return Samples(names, SAMPLE_SIZE.check("n", n), matrices=r[None])


def _fill(body: list[list[str]]) -> Floats | None:
    size = len(body)
    counts = [len(numbers) for numbers in body]
    full = np.ones((size, size), dtype=bool)
    shapes = (full, np.tril(full), np.triu(full), np.tril(full, k=-1), np.triu(full, k=1))
    shape = next((shape for shape in shapes if shape.sum(axis=1).tolist() == counts), None)
    if shape is None:
        return None
    values = np.full((size, size), np.nan)
    values[shape] = _numbers([field for numbers in body for field in numbers])
    return values


def _numbers(fields: list[str]) -> Floats:
    numbers, problem = to_numbers(pd.Series([field.rstrip("*") for field in fields]))  # papers add stars
    if problem:
        raise DataError(f"The matrix cannot be read: {re.sub(r'data row [0-9]+', 'a cell', problem)}.")
    return numbers.to_numpy(dtype=float, copy=True)


def _completed(values: Floats, names: list[str]) -> pd.DataFrame:
    """Mirror a triangle, whether the other half is empty or zero. Correlations may lack their diagonal."""
    lower = np.tri(len(values), k=-1, dtype=bool)
    for half in (lower, lower.T):
        if not np.nan_to_num(values[half]).any() and not np.isnan(values.T[half]).all():
            values[half] = np.nan
            break
    values = np.where(np.isnan(values), values.T, values)
    if np.isnan(values.diagonal()).all() and not (np.abs(values) > 1).any():
        np.fill_diagonal(values, 1)
    if np.isnan(values).any():
        i, j = np.argwhere(np.isnan(values))[0]
        raise DataError(f"The matrix has no value for {names[i]} with {'itself' if i == j else names[j]}.")
    return pd.DataFrame(values, index=names, columns=names)


def _names(body: list[Row], above: Row | None) -> list[str]:
    labels = [row.fields[0] for row in body]
    labelled = not any(is_number(label) or label in MISSING for label in labels)
    header = above.filled[-len(body) :] if above and 0 <= len(above.filled) - len(body) <= 1 else []
    if labelled and header and header != labels and sorted(header) == sorted(labels):
        raise DataError("The matrix has its rows in another order than its columns.")
    if header and not (labelled and all(map(is_number, header))):
        return header
    return labels if labelled else [f"V{k + 1}" for k in range(len(body))]
