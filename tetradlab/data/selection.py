"""Take a model's variables from the data."""

import difflib
from collections.abc import Sequence

import numpy as np
import pandas as pd

from tetradlab.data.samples import Data, Samples, as_named, as_samples, reading_of, refuse_matrix, table_of
from tetradlab.errors import DataError, require_type
from tetradlab.simulation.process import MIN_ROWS
from tetradlab.simulation.simulator import SEED
from tetradlab.wording import counted

_SUM_SCORE_EIGENVALUE = 1e-5  # above zero, to allow for a total that was rounded
_MIN_WEIGHT = 0.02  # a column with a smaller share of the largest weight is not named as part of a sum
_LISTED_COLUMNS = 8  # in one message


def column_names(data: Data) -> list[str]:
    data = as_named(data)
    return list(map(str, data.names if isinstance(data, Samples) else data.columns))


def with_model_names(data: Data, observed: Sequence[str]) -> Data:
    """Name an array's columns for a model: X1, X2 and so on if the model uses those, or else in its order."""
    if not isinstance(data, np.ndarray):
        return data
    table = table_of(data)
    numbered, wanted = [_loose(name) for name in table.columns], [_loose(name) for name in observed]
    by_number, by_order = set(wanted) <= set(numbered), len(wanted) == len(numbered)
    if by_number and by_order and wanted != numbered:
        k = next(k for k, name in enumerate(wanted) if name != numbered[k])
        cause = (
            f"Column {k + 1} of the array could be X{k + 1}, by its number, or {observed[k]}, by the order "
            "of the model's variables."
        )
    elif by_number:
        return table
    elif by_order:
        return table.set_axis(list(observed), axis=1)
    else:
        stray = next(name for name in observed if _loose(name) not in numbered)
        cause = (
            f"The array has {counted(len(numbered), 'column')} for the model's "
            f"{counted(len(wanted), 'observed variable')}, and nothing says which column is {stray}."
        )
    raise DataError(f"{cause} Pass a DataFrame with named columns.")


def match_columns(data: Data, names: Sequence[str]) -> list[int]:
    data = as_named(data)
    columns = column_names(data)
    indices = [_find(name, columns, reading_of(data).left_out) for name in names]
    for position, index in enumerate(indices):
        if index in indices[:position]:
            raise DataError(
                f"{names[indices.index(index)]} and {names[position]} both mean the column {columns[index]}."
            )
    return indices


def select(data: Data, names: Sequence[str], min_rows: int = MIN_ROWS) -> Samples:
    """These variables under these names, without the rows that have a gap in one of them."""
    data = as_named(data)
    indices = match_columns(data, names)
    if isinstance(data, Samples):
        if data.values is not None:
            return Samples(tuple(names), data.n, values=data.values[:, indices])
        return Samples(tuple(names), data.n, matrices=data.correlations[:, indices][:, :, indices])
    refuse_matrix(data)
    chosen = data.iloc[:, indices].set_axis(list(names), axis=1).dropna()
    if min_rows <= len(chosen) < MIN_ROWS:  # the caller has its own answer to so few rows
        return Samples(tuple(names), len(chosen), values=np.zeros((1, len(names), len(chosen))))
    return as_samples(chosen)


def require_full_rank(samples: Samples) -> None:
    """Name a column that is a weighted sum of others, such as a total score."""
    if samples.n <= len(samples.names):
        raise DataError(f"Too few rows: {len(samples.names)} variables need more than {samples.n}.")
    eigenvalues, vectors = np.linalg.eigh(samples.correlations[0])
    if eigenvalues[0] < _SUM_SCORE_EIGENVALUE:
        weights = np.abs(vectors[:, 0])
        involved = weights > _MIN_WEIGHT * weights.max()
        total, *parts = (samples.names[i] for i in np.argsort(-weights) if involved[i])
        parts.sort(key=samples.names.index)
        raise DataError(f"{total} is a sum score of {', '.join(parts)}. Leave one of these columns out.")


def _loose(name: str) -> str:
    return name.strip().casefold()


def _find(name: str, columns: list[str], left_out: dict[str, str]) -> int:
    """The column with this name, or the only one that differs just in case or outer spaces."""
    require_type(name, str, "A variable's name must be text", DataError)
    loose = _loose(name)
    matches = [i for i, column in enumerate(columns) if column == name]
    matches = matches or [i for i, column in enumerate(columns) if _loose(column) == loose]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise DataError(
            f"{name} could mean any of the columns {', '.join(repr(columns[i]) for i in matches)}."
        )
    for column, reason in left_out.items():
        if column.casefold() == loose:
            raise DataError(f"The column {column} was left out: {reason}.")
    by_loose_name = {_loose(column): column for column in columns}
    if near := difflib.get_close_matches(loose, by_loose_name, n=5, cutoff=0.5):
        offer = f"Near names: {', '.join(by_loose_name[match] for match in near)}"
    else:
        offer = f"Its columns start with {', '.join(columns[:_LISTED_COLUMNS])}"
    raise DataError(f"The data has no column {name}. {offer}.")


def halves(data: Data, seed: int = 0) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Split the rows at random: one half to find a model in, and one to test it on.

    A test of a model on the rows that suggested it is not valid.

    Parameters
    ----------
    data : DataFrame or ndarray
        Rows by columns. An array's columns are named X1, X2 and so on.
    seed : int, default 0
        The same seed gives the same halves.

    Returns
    -------
    first, second : DataFrame
        With an odd number of rows, the second has one more.

    Raises
    ------
    DataError
        If the data is a covariance matrix, which has no rows.

    Examples
    --------
    >>> import tetradlab as tl
    >>> first, second = tl.halves(tl.simulate(tl.preset("one-t-separation"), n=101))
    >>> first.shape, second.shape
    ((50, 4), (51, 4))
    """
    data = as_named(data)
    if isinstance(data, Samples):
        raise DataError("Only rows can be split in halves, and a covariance matrix does not hold them.")
    refuse_matrix(data)
    shuffled = data.sample(frac=1, random_state=SEED.check("seed", seed))
    return shuffled.iloc[: len(data) // 2], shuffled.iloc[len(data) // 2 :]


def describe_data(data: Data) -> list[str]:
    """What was read, in sentences."""
    data = as_named(data)
    if isinstance(data, Samples):
        return [f"Read a matrix of {len(data.names):,} variables, from n = {data.n:,}."]
    reading, gaps = reading_of(data), int(data.isna().any(axis=1).sum())
    lines = [f"Read {len(data):,} rows of {data.shape[1]:,} numeric columns.", *reading.notes]
    if gaps:
        lines.append(f"Rows with a gap: {gaps:,}. A row is dropped only for a gap in a column that is used.")
    by_reason: dict[str, list[str]] = {}
    for column, reason in reading.left_out.items():
        by_reason.setdefault(reason, []).append(column)
    for reason, columns in by_reason.items():
        listed = ", ".join(columns[:_LISTED_COLUMNS])
        if len(columns) > _LISTED_COLUMNS:
            listed += f" and {len(columns) - _LISTED_COLUMNS:,} more"
        lines.append(f"Left out {listed}: {reason}.")
    return lines
