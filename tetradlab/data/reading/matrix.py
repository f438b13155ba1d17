"""Recognise a covariance or correlation matrix: full or a triangle, with or without names."""

import re

import numpy as np
import pandas as pd

from tetradlab.arrays import Floats
from tetradlab.data.reading.cells import MISSING, is_number, to_numbers
from tetradlab.data.reading.grid import Row
from tetradlab.data.samples import Samples
from tetradlab.errors import DataError, SampleSizeNeeded
from tetradlab.options import Option

SAMPLE_SIZE = Option(int, "Sample size", "", low=10, high=10**9)

_SUMMARY_LABEL = re.compile(r"(?i)means?|m|sds?|std\.? ?dev\.?|n")
_MAX_TITLE_ROWS = 4
_ROUNDING = 0.011  # of a correlation printed with two decimals


def find_matrix(rows: list[Row]) -> pd.DataFrame | None:
    """The matrix that these rows end in, or None if they are not shaped like one."""
    header_names = {cell for row in rows[:_MAX_TITLE_ROWS] for cell in row.cells[1:]}
    rows = [
        r
        for r in rows
        if not (r.numbers and _SUMMARY_LABEL.fullmatch(r.cells[0]) and r.cells[0] not in header_names)
    ]
    while rows and not rows[-1].numbers and rows[-1].cells[0] not in header_names:
        rows = rows[:-1]  # a footnote
    for first in range(min(_MAX_TITLE_ROWS + 1, len(rows) - 2)):
        body = [row.numbers for row in rows[first:]]
        if [numbers[:1] for numbers in body] == [[str(k + 1)] for k in range(len(body))]:
            body = [numbers[1:] for numbers in body]  # numbered rows
        cells = _fill(body)
        if cells is not None and (body[0] or len(rows[first].filled) <= 2):
            names = _names(rows[first:], rows[first - 1] if first else None)
            return pd.DataFrame(cells, index=names, columns=names)
        if len(rows[first].numbers) > 2 and first:
            break  # past the titles and the header
    return None


def from_matrix(matrix: pd.DataFrame, n: int | None) -> Samples:
    """Check a square table of covariances or correlations, which came from `n` rows."""
    names, values = tuple(map(str, matrix.columns)), matrix.to_numpy(dtype=float)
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
    if eigenvalues[0] <= 1e-10:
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
    shapes = (full, np.tril(full), np.triu(full), np.tril(full, -1), np.triu(full, 1))
    shape = next((shape for shape in shapes if shape.sum(axis=1).tolist() == counts), None)
    if shape is None:
        return None
    numbers, problem = to_numbers(pd.Series([cell for numbers in body for cell in numbers]))
    if problem:
        raise DataError(f"The matrix cannot be read: {problem}.")
    cells = np.eye(size)  # a correlation table may leave out its diagonal
    cells[shape] = numbers
    if not (np.tril(cells, -1).any() and np.triu(cells, 1).any()):
        cells += cells.T - np.diag(cells.diagonal())
    return cells


def _names(body: list[Row], above: Row | None) -> list[str]:
    labels = [row.cells[0] for row in body]
    labelled = not any(is_number(label) or label in MISSING for label in labels)
    header = above.filled[-len(body) :] if above and 0 <= len(above.filled) - len(body) <= 1 else []
    if labelled and header and header != labels and sorted(header) == sorted(labels):
        raise DataError("The matrix has its rows in another order than its columns.")
    if header and not (labelled and all(map(is_number, header))):
        return header
    return labels if labelled else [f"V{k + 1}" for k in range(len(body))]
