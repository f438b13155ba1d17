"""Read rows of data: find the header, and keep the columns that hold measurements."""

import io
import re
from collections import Counter

import numpy as np
import pandas as pd

from tetradlab.data.reading.fields import MISSING, dots_group_thousands, to_numbers, without_grouping_dots
from tetradlab.data.reading.grid import SPACES, Row
from tetradlab.data.reading.limits import check_shape
from tetradlab.data.samples import READING, Reading
from tetradlab.errors import DataError
from tetradlab.wording import counted

_ID_NAME = re.compile(
    r"(?i:(.*[_ .-])?id|row|index|case|obs|subject|participant|respondent|rownames?)|.*[a-z]I[dD]|Unnamed: 0"
)
_SUMMARY_LABEL = r"(?i)(grand )?(totals?|sum|means?|average|sd|median):?"
_ROW_NAMES = "(row names)"
_FIELDS_PER_CHUNK = 500_000
_MAX_FOOTER_ROWS = 6  # of totals and notes under a table
_MIN_COUNTED_ROWS = 10  # a shorter column may rise in steps of one by chance


class _Remainder(io.TextIOBase):
    """The end of a text as a file. StringIO would copy it, at four bytes a character."""

    def __init__(self, text: str, start: int) -> None:
        self.text, self.position = text, start

    def read(self, size: int | None = -1) -> str:
        start = self.position
        self.position = len(self.text) if size is None or size < 0 else start + size
        return self.text[start : self.position]


def read_rows(text: str, separator: str, head: list[Row], notes: list[str]) -> pd.DataFrame:
    """`head` holds the first rows of the text."""
    typical = float(np.median([len(row.numbers) for row in head if row.numbers] or [0]))
    if not typical:
        raise DataError("The file holds no rows of numbers.")
    header, first = _header_and_first_row(head, typical)
    width = Counter(len(row.fields) for row in head[first:]).most_common(1)[0][0]
    if header is None:
        names = [f"V{k + 1}" for k in range(width)]
        notes.append("There is no header, so the columns are named V1, V2 and so on.")
    else:
        names = list(header.fields)
        if width == len(names) + 1 and all(
            row.fields[-1] for row in head[first:] if len(row.fields) == width
        ):
            names.insert(0, "")  # R's write.table gives row names no heading
    skipped = first if header is None else first - 1
    if skipped:
        notes.append(f"Skipped {counted(skipped, 'line')} of titles or labels above the data.")
    check_shape(text.count("\n", head[first].start), len(names))
    grouped = dots_group_thousands([number for row in head[first:] for number in row.numbers])
    try:
        chunks = pd.read_csv(
            _Remainder(text, head[first].start),
            sep=r"\s+" if separator == SPACES else separator,
            names=range(max(len(names), *(len(row.fields) for row in head[first:]))),
            dtype=str if grouped else None,
            na_values=MISSING,
            keep_default_na=False,
            skipinitialspace=True,
            low_memory=False,
            chunksize=_FIELDS_PER_CHUNK // len(names),
        )
        fields = pd.concat(chunk.apply(without_grouping_dots) if grouped else chunk for chunk in chunks)
    except pd.errors.ParserError as error:
        cause = str(error).removeprefix("Error tokenizing data. C error: ").strip()
        raise DataError(f"The rows do not line up. Counting from the first row of data: {cause}.") from None
    extra = fields.iloc[:, len(names) :].notna().any(axis=1).to_numpy()
    if extra.any() or not isinstance(fields.index, pd.RangeIndex):
        raise DataError(
            f"Data row {extra.argmax() + 1} has more cells than the header, which has {len(names)}."
        )
    return measurements(_without_other_rows(fields.iloc[:, : len(names)], names, notes), names, notes)


def measurements(fields: pd.DataFrame, names: list[str], notes: list[str]) -> pd.DataFrame:
    """The numeric columns, with a `Reading` that says which were left out and why."""
    names = [
        " ".join(name.split()) or (f"(column {k + 1})" if k else _ROW_NAMES) for k, name in enumerate(names)
    ]
    counts = Counter(names)
    kept, left_out = {}, {}
    for name, (_, column) in zip(names, fields.items(), strict=True):
        reason = ""
        if column.dtype.kind not in "biuf":
            column, reason = to_numbers(column)
        reason = (
            f"{counts[name]} columns have this name"
            if counts[name] > 1
            else reason or _unusable(name, column)
        )
        if reason:
            left_out[name] = reason
        else:
            kept[name] = column.to_numpy(dtype=float)
    if not kept:
        name, reason = next(iter(left_out.items()), ("", "it is empty"))
        raise DataError(
            f"The file has no usable column of numbers. The first, {name}, was left out: {reason}."
        )
    table = pd.DataFrame(kept, copy=False).dropna(how="all", ignore_index=True)
    table.attrs[READING] = Reading(left_out, tuple(notes))
    return table


def _header_and_first_row(head: list[Row], typical: float) -> tuple[Row | None, int]:
    first = next(k for k, row in enumerate(head) if len(row.numbers) > typical / 2)
    above = [k for k in range(first) if len(head[k].filled) > typical / 2]
    if above:
        header = max(above, key=lambda k: len(head[k].filled) - len(head[k].numbers))
        # The first rows of data may be mostly gaps.
        return head[header], next(k for k in range(header + 1, first + 1) if head[k].numbers)
    numbers = head[first].numbers
    counting = (
        all(map(str.isdecimal, numbers)) and len(numbers) > 3 and set(np.diff(list(map(int, numbers)))) == {1}
    )
    return (head[first], first + 1) if counting and first + 1 < len(head) else (None, first)


def _without_other_rows(fields: pd.DataFrame, names: list[str], notes: list[str]) -> pd.DataFrame:
    """Drop empty rows, repeated headers, and the footnotes and totals under a table."""
    fields = fields.dropna(how="all")
    other = np.zeros(len(fields), dtype=bool)
    if not any(dtype.kind in "biuf" for dtype in fields.dtypes[[bool(name) for name in names]]):
        other = (fields.iloc[:, -1] == names[-1]).to_numpy(copy=True)
    for row in range(len(fields) - 1, max(0, len(fields) - 1 - _MAX_FOOTER_ROWS), -1):
        filled = fields.iloc[row].dropna().astype(str)
        note = (
            filled.index[0] == 0
            and len(filled) < min(3, len(names))
            and re.search(r"[^\W\d]{2}", filled.iloc[0])
        )
        if not (note or re.fullmatch(_SUMMARY_LABEL, filled.iloc[0].strip())):
            break
        other[row] = True
    if other.any():
        notes.append(f"Skipped {counted(int(other.sum()), 'row')} of totals, notes or repeated headings.")
    return fields[~other] if other.any() else fields


def _unusable(name: str, column: pd.Series) -> str:
    low, high = column.min(), column.max()
    if pd.isna(low):
        return "it is empty"
    if low == high:
        return "it is constant"
    if column.dtype.kind == "b":
        return ""
    counts_rows = (
        len(column) >= _MIN_COUNTED_ROWS
        and high - low == len(column) - 1
        and (column.diff().iloc[1:] == 1).all()
    )
    if counts_rows or name == _ROW_NAMES or (_ID_NAME.fullmatch(name) and (column.dropna() % 1 == 0).all()):
        return "it numbers the rows"
    return ""
