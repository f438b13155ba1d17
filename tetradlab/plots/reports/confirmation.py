"""The report on a model that was tested on data."""

from collections.abc import Sequence

from tetradlab.methods.confirmatory.confirmation import Confirmation
from tetradlab.plots.diagram import to_svg
from tetradlab.plots.marks import confirmation_marks
from tetradlab.plots.reports.html import Section, html_report


def confirmation_report(result: Confirmation, level: float, about_data: Sequence[str]) -> str:
    diagram = to_svg(result.model, confirmation_marks(result, level))
    sections = [
        Section("Verdict", [result.verdict(level), result.blame(level), *result.details()], diagram),
        Section("Data", about_data),
    ]
    if result.status == "tested":
        share = "The share of the statistic that goes when it is left free, with a Holm-adjusted p-value."
        intervals = "Tetrads of correlations with 95% intervals and Holm-adjusted p-values, the worst first."
        sections += [
            Section("Pairs", [share], table=result.pairs.head(10)),
            Section("Variables", [share], table=result.variables),
            Section("Implied tetrads", [intervals], table=result.tetrads.sort_values("pvalue")),
        ]
    return html_report("Confirmatory tetrad analysis", sections)
