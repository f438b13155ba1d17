"""Find the separator of delimited text, and cut its first lines into fields."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from tetradlab.data.reading.fields import is_number
from tetradlab.data.reading.limits import check_shape
from tetradlab.errors import DataError

SPACES = " "
_SEPARATORS = ("\t", ";", ",", "|", SPACES)
_SNIFFED_CHARACTERS = 100_000
_SNIFFED_ROWS = 60
_SPACES_HANDICAP = 1.5  # spaces win only with this many times the numbers of another separator


@dataclass(frozen=True)
class Row:
    fields: list[str]
    start: int  # in the text

    @property
    def numbers(self) -> list[str]:
        return [field for field in self.fields if is_number(field)]

    @property
    def filled(self) -> list[str]:
        return [field for field in self.fields if field]


def find_separator(text: str) -> str:
    """The one that gives the most numbers. Spaces must win clearly, since labels hold them too."""

    def numbers(separator: str) -> float:
        try:
            rows = first_rows(text[:_SNIFFED_CHARACTERS], separator, _SNIFFED_ROWS)
        except DataError:
            return -1
        count = sum(len(row.numbers) for row in rows if len(row.fields) > 1)
        return count / _SPACES_HANDICAP if separator == SPACES else count

    head = text[:_SNIFFED_CHARACTERS].partition("\n")[0]
    check_shape(rows=0, columns=max(map(head.count, _SEPARATORS[:-1])))
    return max(_SEPARATORS, key=numbers)


def first_rows(text: str, separator: str, count: int) -> list[Row]:
    """Up to `count` rows that are not empty."""
    rows: list[Row] = []
    start = end = 0

    def lines() -> Iterator[str]:
        nonlocal end
        for line in re.finditer(r"[^\n]+\n?", text):
            end = line.end()
            if not line.group().startswith("# "):
                yield line.group().replace("\t", " ") if separator == SPACES else line.group()

    try:
        for fields in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            check_shape(rows=0, columns=len(fields) - 1)
            row, start = Row([field.strip() for field in fields], start), end
            if row.filled:
                rows.append(row)
            if len(rows) == count:
                break
    except csv.Error as error:
        raise DataError(f"The text cannot be read as a table: {error}.") from None
    return rows
