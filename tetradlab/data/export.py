"""Write tables and files."""

import io
import json
import os
from pathlib import Path

import pandas as pd

from tetradlab.errors import SettingError

_MANY_VALUES = 10_000  # a larger table is worth the import of pyarrow
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def to_csv(table: pd.DataFrame) -> str:
    """CSV in which text that a spreadsheet would run as a formula has an apostrophe in front."""
    safe = table.rename(columns=_as_text)
    for column in safe.select_dtypes(exclude=["number", "bool"]):
        safe[column] = safe[column].map(_as_text)
    if safe.size > _MANY_VALUES and all(dtype == "float64" for dtype in safe.dtypes):
        import pyarrow.csv  # ten times as fast as pandas, and the same for plain numbers

        body = io.BytesIO()
        columns = pyarrow.Table.from_pandas(safe, preserve_index=False)
        pyarrow.csv.write_csv(columns, body, pyarrow.csv.WriteOptions(include_header=False))
        return to_csv(safe.head(0)) + body.getvalue().decode()
    return safe.to_csv(index=False, lineterminator="\n")


def to_json(table: pd.DataFrame) -> str:
    """A list of rows, with null for an undefined value. Unlike pandas' writer, this keeps every digit."""
    rows = table.astype(object).where(table.notna(), None).to_dict("records")
    return "[\n" + ",\n".join(map(json.dumps, rows)) + "\n]\n"


def write_text(path: Path, text: str) -> None:
    """In one step, so that an interruption leaves the old file or the new one, and never half of one."""
    target = path.resolve()
    draft = (
        target.with_name(f".{target.name}.{os.getpid()}.part")
        if target.is_file() or not target.exists()
        else target
    )
    try:
        draft.write_text(text, encoding="utf-8", newline="")
        draft.replace(target)
    except OSError as error:
        raise SettingError(f"Cannot write {path}: {error.strerror}.") from None


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value
