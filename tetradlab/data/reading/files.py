"""The one way in for data files and pasted text."""

import numbers
import os
import re
from pathlib import Path

import pandas as pd

from tetradlab.data.decoding import decode
from tetradlab.data.reading.binary import kind_of, read_statistics_file, workbook_text
from tetradlab.data.reading.grid import find_separator, first_rows
from tetradlab.data.reading.limits import MAX_FILE_BYTES, check_bytes
from tetradlab.data.reading.matrix import find_matrix, from_matrix
from tetradlab.data.reading.table import measurements, read_rows
from tetradlab.data.samples import NamedData, reading_of
from tetradlab.errors import DataError, SettingError, require_type
from tetradlab.pasted import without_fence

_HEAD_ROWS = 60  # read first, to tell a matrix from rows and to find the header
_ROWS_AROUND_A_MATRIX = 12  # room for titles, means and footnotes
_GROWING_ROWS = 10  # this many rows, each one number longer than the last, look like a lower triangle
_MAX_TRIANGLE_ROWS = 2100  # a little over the limit on columns


def read_data(source: str | Path | bytes, n: int | None = None, *, sheet: str | None = None) -> NamedData:
    r"""Read rows of data, or a covariance or correlation matrix, from CSV, TSV, Excel, SPSS or Stata.

    The format, separator, decimal mark and header are recognised from the content. See docs/formats.md.

    Parameters
    ----------
    source : str, Path or bytes
        The file's path, or its content.
    n : int, optional
        The sample size. A matrix needs it.
    sheet : str, optional
        The name of a workbook's sheet. By default, the first that holds a table of numbers.

    Returns
    -------
    DataFrame or Samples
        For rows, a DataFrame of the numeric columns, with gaps as NaN; `reading_of` says what was left out.
        For a matrix, what `from_matrix` returns.

    Raises
    ------
    DataError
        If the file cannot be read, is too large, or holds no usable numbers.
    SampleSizeNeeded
        If the file holds a matrix and `n` is not given.

    Examples
    --------
    >>> import tetradlab as tl
    >>> tl.read_data(b"x;y\n1,5;2\n0,5;NA\n2,5;4")
         x    y
    0  1.5  2.0
    1  0.5  NaN
    2  2.5  4.0
    >>> tl.read_data(b"a b c d\n1\n.5 1\n.4 .3 1\n.2 .1 .6 1", n=213)
    <Samples: 1 sample of 4 variables (a, b, c, d), n = 213, as correlations>
    """
    require_type(source, str | os.PathLike | bytes, "read_data takes a path or a file's bytes", DataError)
    require_type(n, numbers.Real | None, "n must be a whole number", SettingError)
    require_type(sheet, str | None, "sheet must be the name of a sheet", SettingError)
    content = source if isinstance(source, bytes) else _file_content(Path(source))
    check_bytes(len(content))
    kind = kind_of(content)
    notes: list[str] = []
    if kind in ("SPSS", "Stata"):
        table = read_statistics_file(content, kind)
        if len(table) > table.shape[1] + _ROWS_AROUND_A_MATRIX:
            return _as_rows(measurements(table, list(map(str, table.columns)), notes), n)
        text = table.to_csv(sep="\t", index=False, lineterminator="\n")  # it may be a matrix
    elif kind == "Excel":
        text = workbook_text(content, sheet, notes)
    else:
        text = decode(content).replace("\r\n", "\n").replace("\r", "\n")
        text = re.sub(r'\A"?sep=.*\n', "", text).rstrip("\x1a")  # Excel's hint, and DOS's end of file
        text = without_fence(text)

    separator = find_separator(text) if kind == "text" else "\t"
    head = first_rows(text, separator, _HEAD_ROWS)
    # A lower triangle starts narrow, so its first rows do not show how wide it will be.
    counts = [len(row.numbers) for row in head]
    last = counts[-_GROWING_ROWS:]
    is_growing = len(head) == _HEAD_ROWS and last == list(range(last[0], last[0] + _GROWING_ROWS))
    most_rows = _MAX_TRIANGLE_ROWS if is_growing else max(counts, default=0) + _ROWS_AROUND_A_MATRIX
    rows = head if most_rows < _HEAD_ROWS else first_rows(text, separator, most_rows + 1)
    if len(rows) <= most_rows and (matrix := find_matrix(rows)) is not None:
        return from_matrix(matrix, n)
    return _as_rows(read_rows(text, separator, head, notes), n)


def _as_rows(table: pd.DataFrame, n: int | None) -> pd.DataFrame:
    columns = table.shape[1] + sum("not a number" in reason for reason in reading_of(table).left_out.values())
    if len(table) == columns > 3:
        raise DataError(
            "The table is square, like a covariance matrix, but some cell is empty or not a number."
        )
    if n is not None and n != len(table):
        raise DataError(
            f"n is only for a covariance matrix, and this file holds {len(table):,} rows of data."
        )
    return table


def _file_content(path: Path) -> bytes:
    if "\0" in str(path):
        raise DataError("A path cannot hold a null character. Pass a file's content as bytes.")
    try:
        check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise DataError(f"Cannot read {str(path)[:200]}: {error.strerror}.") from None
