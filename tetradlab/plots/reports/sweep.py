"""The report on a sweep, or on one of the thesis's experiments."""

from collections.abc import Mapping, Sequence

import pandas as pd
import plotly.graph_objects as go

from tetradlab.experiments.rates import RATE_NAMES, Rate
from tetradlab.experiments.settings import Settings
from tetradlab.experiments.sweep.run import SweepRun
from tetradlab.experiments.thesis.designs import EXPERIMENTS, SCALES
from tetradlab.experiments.thesis.published import SOURCE, beside_published
from tetradlab.methods.catalogue import get_method
from tetradlab.methods.forest.settings import ForestSettings
from tetradlab.plots.diagram import to_svg
from tetradlab.plots.reports.html import Section, html_report
from tetradlab.plots.sweeps import model_title
from tetradlab.plots.thesis import thesis_figures

_READING = (
    "Sensitivity is the share of t-separated splits that a method keeps, and specificity the share of the "
    "other splits that it rejects. Bars are 95% intervals across samples."
)


def sweep_report(
    title: str, run: SweepRun, figures: Mapping[str, go.Figure], first: Sequence[Section] = ()
) -> str:
    table = run.table()
    varied = [name for name in Settings.options() if table[name].nunique() > 1]
    unfinished = (
        f"Unfinished: {len(table):,} of {len(run.cells):,} cells." if len(table) < len(run.cells) else ""
    )
    models = {cell.name: cell.model for cell in run.cells}
    sections = [
        *first,
        Section("Results", [unfinished, _READING], figures=figures),
        *(Section(model_title(name), diagram=to_svg(model), style="card") for name, model in models.items()),
        Section("Settings", table=_fixed_settings(table.drop(columns=varied))),
        Section("All cells", ["With 95% intervals."], table=_cells(table, varied), style="cells"),
    ]
    return html_report(title, sections)


def _fixed_settings(table: pd.DataFrame) -> pd.DataFrame:
    """Without the forest's, unless it took part."""
    trains = any(get_method(key).build for key in set(table.method))
    unused = {} if trains else ForestSettings.options()
    rows = [
        (spec.label, name, str(table[name].iloc[0]))
        for name, spec in Settings.options().items()
        if name in table and name not in unused
    ]
    return pd.DataFrame(rows, columns=["Setting", "Keyword", "Value"])


def _cells(table: pd.DataFrame, varied: Sequence[str]) -> pd.DataFrame:
    columns = {"Model": table.model.map(model_title), "Method": [get_method(k).label for k in table.method]}
    columns |= {name: table[name] for name in varied}
    rows = table.to_dict("records")
    for name in RATE_NAMES:
        columns[name.capitalize()] = [Rate.in_row(row, name).with_interval(1) for row in rows]
    scored = zip(table.splits_scored, table.splits, strict=True)
    return pd.DataFrame(columns | {"Splits": [f"{some:,} of {every:,}" for some, every in scored]})


def thesis_report(key: str, scale: str, run: SweepRun) -> str:
    experiment, table = EXPERIMENTS[key], run.table()
    numbers = beside_published(key, table) if len(table) == len(run.cells) else pd.DataFrame()
    paragraphs = [
        f"Published in {SOURCE}: {experiment.finding}",
        f"Run at the {scale} scale: {SCALES[scale].description}.",
    ]
    about = Section(
        "Beside the thesis", [*paragraphs, experiment.differences], table=numbers if len(numbers) else None
    )
    return sweep_report(experiment.title, run, thesis_figures(table), [about])
