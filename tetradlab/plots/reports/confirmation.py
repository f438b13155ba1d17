"""The report on a model that was tested on data."""

from collections.abc import Sequence

import pandas as pd

from tetradlab.methods.confirmatory.confirmation import Confirmation
from tetradlab.model.splits import split_name
from tetradlab.plots.diagram import to_svg
from tetradlab.plots.marks import confirmation_marks
from tetradlab.plots.reports.html import Section, html_report
from tetradlab.plots.reports.numbers import percentage, pvalue, signed

_MAX_PAIRS = 10
_ADJUSTED = "Holm-adjusted p-value"


def confirmation_report(result: Confirmation, level: float, about_data: Sequence[str]) -> str:
    diagram = to_svg(result.model, confirmation_marks(result, level))
    sections = [
        Section("Verdict", [result.verdict(level), result.blame(level), *result.details()], diagram),
        Section("Data", about_data),
    ]
    if result.status == "tested":
        share = "The share of the statistic that goes when a {} is left free, the largest first."
        pairs = result.pairs.head(_MAX_PAIRS)
        extent = f"The first {len(pairs)} of {len(result.pairs):,}." if len(result.pairs) > len(pairs) else ""
        by_pair = _shares("Pair", pairs["first"] + " and " + pairs["second"], pairs)
        by_variable = _shares("Variable", result.variables.variable, result.variables)
        intervals = "Tetrads of correlations, the smallest p-value first."
        sections += [
            Section("Pairs", [f"{share.format('pair')} {extent}".strip()], table=by_pair),
            Section("Variables", [share.format("variable")], table=by_variable),
            Section("Implied tetrads", [intervals], table=_tetrads(result.tetrads.sort_values("pvalue"))),
        ]
    return html_report("Confirmatory tetrad analysis", sections)


def _shares(heading: str, names: pd.Series, rows: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            heading: names,
            "Share of the statistic": rows.share.map(percentage),
            _ADJUSTED: rows.adjusted_pvalue.map(pvalue),
        }
    )


def _tetrads(rows: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Split": list(map(split_name, rows.a, rows.b, rows.c, rows.d)),
            "Tetrad": rows.tetrad.map(signed),
            "95% interval": rows.low.map(signed) + " to " + rows.high.map(signed),
            "p-value": rows.pvalue.map(pvalue),
            _ADJUSTED: rows.adjusted_pvalue.map(pvalue),
        }
    )
