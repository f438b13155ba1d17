"""The views of a comparison on the Explore page."""

import streamlit as st

from tetradlab.data.export import to_csv
from tetradlab.experiments.comparison import Comparison
from tetradlab.experiments.rates import RATE_NAMES
from tetradlab.model.graph import Edge
from tetradlab.plots.histograms import score_histograms
from tetradlab.plots.relation import relation_figure
from tetradlab.simulation.simulator import draw, simulate
from tetradlab.ui.components.chart import chart
from tetradlab.ui.components.progress import watch
from tetradlab.ui.components.text import facts, plain
from tetradlab.ui.components.widgets import download
from tetradlab.ui.runtime.live import Scores
from tetradlab.wording import counted

_MAX_PLOTTED_ROWS = 20_000
_MAX_DOWNLOADED_VALUES = 10_000_000


def status(comparison: Comparison, scores: Scores, *, explain: bool) -> None:
    """Progress while methods are on their way, and otherwise what the figure rests on."""
    if scores.pending:
        watch(scores.pending)
    elif explain:
        truth, count = comparison.truth, comparison.settings.replicates_for(comparison.model)
        subset = (
            f", on a random {len(truth.separated):,} of the {truth.total:,} splits" if truth.is_subset else ""
        )
        st.caption(f"Mean of {counted(count, 'sample')}{subset}. Bars are 95% intervals.")
    for label, error in scores.refused.items():
        st.error(f"{label}: {plain(error)}", icon=":material/error:")


def rate_table(comparison: Comparison) -> None:
    rows = (
        [o.method.label, *(getattr(o.rates, name).with_interval() for name in RATE_NAMES)]
        for o in comparison.outcomes
    )
    facts(["Method (95% intervals)", *map(str.capitalize, RATE_NAMES)], rows)
    described = comparison.settings.texts()
    download("Rates as CSV", "rates.csv", lambda: to_csv(comparison.rates().assign(**described)))


def score_view(comparison: Comparison) -> None:
    outcomes = {outcome.method.label: outcome for outcome in comparison.outcomes}
    if not outcomes:
        return
    figure_place = st.container()
    labels = list(outcomes)
    label = st.segmented_control(
        "Method", labels, default=labels[0], required=True, label_visibility="collapsed"
    )
    with figure_place:
        chart(score_histograms(outcomes[label]), "scores")


def data_view(comparison: Comparison) -> None:
    model, settings = comparison.model, comparison.settings
    if model.edges:
        figure_place = st.container()
        shown = settings.process.replace(n=min(settings.process.n, _MAX_PLOTTED_ROWS))
        drawn, linear = (
            draw(model, process, settings.sampling.seed, [0]) for process in (shown, shown.replace(b=0))
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        if model.edges:
            degrees = {model.edge_at(*ends): int(arrow.degree[0]) for ends, arrow in drawn.arrows.items()}
            labels = {f"{Edge(*edge)}, degree {degrees[edge]}": edge for edge in model.edges}
            steepest = max(range(len(model.edges)), key=lambda k: degrees[model.edges[k]])
            edge = labels[st.selectbox("Arrow", list(labels), steepest, label_visibility="collapsed")]
            with figure_place:
                chart(relation_figure(drawn, linear, edge, settings.process.b), "relation")
        download(
            "First sample as CSV",
            "sample.csv",
            lambda: to_csv(simulate(model, seed=settings.sampling.seed, **settings.process.values())),
            disabled=settings.process.n * len(model.families) > _MAX_DOWNLOADED_VALUES,
        )
