"""What the text in a field means."""

import re

import pandas as pd

MISSING = (
    "",
    "NA",
    "na",
    "N/A",
    "n/a",
    "NaN",
    "nan",
    "NAN",
    "NULL",
    "null",
    "None",
    "#N/A",
    "#NULL!",
    ".",
    "-",
    "?",
    "—",
    "–",
)

_NUMBER = re.compile(r"[-+−]?(?:\d[\d.,'\u00a0\u202f]*|[.,]\d+)(?:[eE][-+]?\d+)?")
_PLAIN = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[-+]?[iI]nf"
_GROUPED = r"[-+]?[1-9]\d{{0,2}}(?:\{0}\d{{3}})+"
_BY_DOTS = _GROUPED.format(".") + r"(?:,\d+)?"


def is_number(field: str) -> bool:
    return bool(_NUMBER.fullmatch(field))


def dots_group_thousands(numbers: list[str]) -> bool:
    """Whether a file marks decimals with commas, and has dots only as in 1.234 or 1.234,5."""
    dotted = [number for number in numbers if "." in number]
    decimal_commas = any(
        "," in number and not re.fullmatch(_GROUPED.format(","), number) for number in numbers
    )
    return decimal_commas and bool(dotted) and all(re.fullmatch(_BY_DOTS, number) for number in dotted)


def without_grouping_dots(text: pd.Series) -> pd.Series:
    return text.mask(text.str.strip().str.fullmatch(_BY_DOTS), text.str.replace(".", ""))


def to_numbers(fields: pd.Series) -> tuple[pd.Series, str]:
    """One column of text as numbers, or else the reason why it cannot be read so."""
    fields = fields.astype("str").str.strip()
    fields = fields.mask(fields.isin(MISSING))
    text = fields.str.replace("−", "-").str.replace("(\\d)['\u00a0\u202f ](\\d{3})", r"\1\2", regex=True)
    with_comma = text.str.contains(",", regex=False)
    if with_comma.any():
        by_commas = _GROUPED.format(",")
        if text.str.fullmatch(by_commas + r"\.\d+").any() or text.str.count(",").max() > 1:
            text = text.mask(text.str.fullmatch(by_commas + r"(?:\.\d+)?"), text.str.replace(",", ""))
        elif text[with_comma].str.fullmatch(by_commas).all() and text.str.fullmatch(r"-?\d{3}|.*\..*").any():
            return fields, f"the comma in {fields[with_comma].iloc[0]} could mark decimals or thousands"
        else:
            text = without_grouping_dots(text).str.replace(",", ".")
    unreadable = text.notna() & ~text.str.fullmatch(_PLAIN)
    if unreadable.sum() * 2 > text.notna().sum():
        return fields, "it holds text"
    if unreadable.any():
        row = int(unreadable.to_numpy().argmax())
        return fields, f"data row {row + 1} holds “{fields.iloc[row][:30]}”, which is not a number"
    return text.astype("float64[pyarrow]").astype(float), ""
