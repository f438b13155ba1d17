"""What goes into each report."""

from collections.abc import Mapping, Sequence

import pandas as pd
import plotly.graph_objects as go

from tetradlab.experiments.rates import RATE_NAMES, Rate
from tetradlab.experiments.settings import Settings
from tetradlab.experiments.sweep.run import SweepRun
from tetradlab.experiments.thesis.designs import EXPERIMENTS, SCALES
from tetradlab.experiments.thesis.published import SOURCE, beside_published
from tetradlab.methods.catalogue import get_method
from tetradlab.methods.confirmatory.confirmation import Confirmation
from tetradlab.methods.training import Training
from tetradlab.plots.diagram import to_svg
from tetradlab.plots.marks import confirmation_marks, split_marks
from tetradlab.plots.reports.html import Section, html_report
from tetradlab.plots.sweeps import model_title
from tetradlab.plots.thesis import thesis_figures
from tetradlab.simulation.process import Process
from tetradlab.teaching.quiz import QUESTION_KINDS, question

WORKSHEET_QUESTIONS = 12
_READING = (
    "Sensitivity is the share of t-separated splits that a method keeps, and specificity the share of the "
    "other splits that it rejects. Bars are 95% intervals across samples."
)


def sweep_report(
    title: str, run: SweepRun, figures: Mapping[str, go.Figure], first: Sequence[Section] = ()
) -> str:
    table = run.table()
    varied = [name for name in Settings.options() if table[name].nunique() > 1]
    unfinished = [f"Unfinished: {len(table):,} of {len(run.cells):,} cells."] * (len(table) < len(run.cells))
    models = {cell.name: cell.model for cell in run.cells}
    sections = [
        *first,
        Section("Results", [*unfinished, _READING], figures=figures),
        *(Section(model_title(name), diagram=to_svg(model), style="card") for name, model in models.items()),
        Section("Settings", table=_fixed_settings(table.drop(columns=varied))),
        Section("All cells", ["With 95% intervals."], table=_cells(table, varied), style="cells"),
    ]
    return html_report(title, sections)


def _fixed_settings(table: pd.DataFrame) -> pd.DataFrame:
    """Without the forest's, unless it took part."""
    trains = any(get_method(key).trainer for key in set(table.method))
    unused = set() if trains else Training.options().keys() - Process.options().keys()
    rows = [
        (spec.label, name, str(table[name].iloc[0]))
        for name, spec in Settings.options().items()
        if name in table and name not in unused
    ]
    return pd.DataFrame(rows, columns=["Setting", "Keyword", "Value"])


def _cells(table: pd.DataFrame, varied: Sequence[str]) -> pd.DataFrame:
    columns = {"Model": table.model.map(model_title), "Method": [get_method(k).label for k in table.method]}
    columns |= {name: table[name] for name in varied}
    for name in RATE_NAMES:
        rates = table[[name, f"{name}_low", f"{name}_high", f"{name}_sd"]].to_numpy()
        columns[name.capitalize()] = [Rate(*row).with_interval(1) for row in rates]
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


def worksheet(seed: int, level: int) -> str:
    """The first questions of a quiz, with the answer key on a page of its own."""
    questions = {number: question(seed, level, number) for number in range(1, WORKSHEET_QUESTIONS + 1)}
    cards = [
        Section(
            f"{number}. {asked.prompt}", diagram=to_svg(asked.model, split_marks(asked.split)), style="card"
        )
        for number, asked in questions.items()
    ]
    key = Section(
        "Answer key", [f"{number}. {asked.key}" for number, asked in questions.items()], style="new-page"
    )
    return html_report(f"{QUESTION_KINDS[level]} (question set {seed})", [*cards, key])
