"""Excel, SPSS and Stata files, read from memory."""

import csv
import fnmatch
import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import pandas as pd

from tetradlab.data.reading.limits import (
    MAX_FILE_ROWS,
    MAX_WORKBOOK_CELLS,
    check_bytes,
    check_shape,
    check_size,
)
from tetradlab.errors import DataError, TetradLabError

Sheets = dict[str, Iterable[Iterable[Any]]]  # rows of values, by name

_BYTES_PER_CHUNK = 1_000_000
_NUMBERS_IN_A_TABLE = 10  # a sheet with fewer is taken for a cover


def kind_of(content: bytes) -> str:
    """By the first bytes, so that a wrong or missing extension does no harm."""
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "Excel"
    if content.startswith((b"$FL2", b"$FL3")):
        return "SPSS"
    # Before Stata 13, a file starts with its format's number, its byte order and a 1.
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
        sheets = _sheets(content) if content.startswith(b"PK") else _old_sheets(content)
        if sheet is not None and sheet not in sheets:
            raise DataError(f"The workbook has no sheet {sheet}. It has {', '.join(sheets)}.")
        for name in sheets if sheet is None else [sheet]:
            text, numbers = _as_text(sheets[name])
            if numbers >= _NUMBERS_IN_A_TABLE or sheet or len(sheets) == 1:
                if len(sheets) > 1:
                    notes.append(f"Read the sheet “{name}”, one of {len(sheets)}.")
                return text
    raise DataError("No sheet of the workbook holds a table of numbers.")


def _old_sheets(content: bytes) -> Sheets:
    import xlrd

    book = xlrd.open_workbook(file_contents=content, ragged_rows=True, logfile=io.StringIO())

    def value(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        if cell.ctype == xlrd.XL_CELL_NUMBER and cell.value.is_integer():
            return int(cell.value)  # as a heading, 1 must not become 1.0
        return None if cell.value == "" else cell.value

    return {page.name: (map(value, row) for row in page.get_rows()) for page in book.sheets()}


def _sheets(content: bytes) -> Sheets:
    import openpyxl

    _check_unpacked(zipfile.ZipFile(io.BytesIO(content)))
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    for page in book.worksheets:
        page.reset_dimensions()  # the stated size is often wrong
    return {page.title: page.iter_rows(values_only=True) for page in book.worksheets}


def _check_unpacked(archive: zipfile.ZipFile) -> None:
    """Counting the tags of values takes a small part of the time that reading them does."""
    check_bytes(sum(entry.file_size for entry in archive.infolist()), "Unpacked, the workbook")
    values = 0
    for name in fnmatch.filter(archive.namelist(), "*/worksheets/*.xml"):
        with archive.open(name) as sheet:
            while chunk := sheet.read(_BYTES_PER_CHUNK):
                values += chunk.count(b"</v>")
                check_size("cells", values, MAX_WORKBOOK_CELLS)


def _as_text(rows: Iterable[Iterable[Any]]) -> tuple[str, int]:
    text, numbers, count = io.StringIO(), 0, 0
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in map(list, rows):
        while row and row[-1] is None:
            row.pop()
        if row:
            count += 1
            check_shape(count, len(row), max_cells=MAX_WORKBOOK_CELLS)
            if numbers < _NUMBERS_IN_A_TABLE:
                numbers += sum(isinstance(value, int | float) or str(value)[:1].isdigit() for value in row)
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
