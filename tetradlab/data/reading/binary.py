"""Excel, SPSS and Stata files, read from memory."""

import csv
import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import pandas as pd

from tetradlab.data.reading.limits import MAX_FILE_ROWS, MAX_WORKBOOK_CELLS, check_bytes, check_shape
from tetradlab.errors import DataError, TetradLabError


def kind_of(content: bytes) -> str:
    """By the first bytes, so that a wrong or missing extension does no harm."""
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "Excel"
    if content.startswith((b"$FL2", b"$FL3")):
        return "SPSS"
    old_stata = len(content) > 3 and 104 <= content[0] <= 115 and content[1] in (1, 2) and content[2] == 1
    return "Stata" if old_stata or content.startswith(b"<stata_dta>") else "text"


def read_statistics_file(content: bytes, kind: str) -> pd.DataFrame:
    """Values that the file declares missing become NaN, and labelled values stay numbers."""
    import pyreadstat

    read = pyreadstat.read_sav if kind == "SPSS" else pyreadstat.read_dta
    with _reading(kind):
        described = read(io.BytesIO(content), metadataonly=True)[1]
        check_shape(described.number_rows or 0, described.number_columns)
        table = read(io.BytesIO(content), row_limit=MAX_FILE_ROWS + 1)[0]
    check_shape(*table.shape)
    return table


def workbook_text(content: bytes, sheet: str | None, notes: list[str]) -> str:
    """A sheet as tab-separated text, to be read like any other. By default, the first with a table."""
    with _reading("Excel"):
        sheets = _sheets(content)
        if sheet is not None and sheet not in sheets:
            raise DataError(f"The workbook has no sheet {sheet}. It has {', '.join(sheets)}.")
        for name in sheets if sheet is None else [sheet]:
            text, numbers = _as_text(sheets[name])
            if numbers >= 10 or sheet or len(sheets) == 1:
                notes += [f"Read the sheet “{name}”, one of {len(sheets)}."] * (len(sheets) > 1)
                return text
    raise DataError("No sheet of the workbook holds a table of numbers.")


def _sheets(content: bytes) -> dict[str, Iterable[Iterable[Any]]]:
    if not content.startswith(b"PK"):
        frames = pd.read_excel(io.BytesIO(content), sheet_name=None, header=None, engine="xlrd")
        return {
            str(name): frame.astype(object).where(frame.notna(), None).to_numpy()
            for name, frame in frames.items()
        }
    import openpyxl

    check_bytes(
        sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(content)).infolist()),
        "Unpacked, the workbook",
    )
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    for page in book.worksheets:
        page.reset_dimensions()  # the stated size is often wrong
    return {page.title: page.iter_rows(values_only=True) for page in book.worksheets}


def _as_text(rows: Iterable[Iterable[Any]]) -> tuple[str, int]:
    text, numbers, count = io.StringIO(), 0, 0
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in map(list, rows):
        while row and row[-1] is None:
            row.pop()
        if row:
            count += 1
            check_shape(count, len(row), MAX_WORKBOOK_CELLS)
            numbers += (
                sum(isinstance(cell, int | float) or str(cell)[:1].isdigit() for cell in row)
                if numbers < 10
                else 0
            )
            writer.writerow(row)
    return text.getvalue(), numbers


@contextmanager
def _reading(kind: str) -> Iterator[None]:
    try:
        yield
    except TetradLabError:
        raise
    except Exception as error:  # each library has its own many ways to say that a file is damaged
        raise DataError(f"The file cannot be read as {kind}: {str(error)[:200]}") from error
