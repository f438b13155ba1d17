"""Recover the model from Explore's first simulated sample."""

import functools

import streamlit as st

from tetradlab.data.samples import Data
from tetradlab.data.simulated import draw_samples
from tetradlab.experiments.cell import Cell
from tetradlab.experiments.recovery import Recovery, recovery
from tetradlab.methods.catalogue import get_method
from tetradlab.plots.marks import Mark, Marks
from tetradlab.sharing.scenario import Scenario
from tetradlab.ui.components.canvas import canvas
from tetradlab.ui.components.search import search_of, search_progress, show_findings, start_search
from tetradlab.ui.runtime import live
from tetradlab.ui.state import workspace


def recovered(scenario: Scenario) -> Recovery | None:
    """What was found in exactly this scenario's first sample, if that is done."""
    job = search_of("find", scenario.settings.samples_key(scenario.model))
    return job.result() if job and job.done and not job.future.exception() else None


def missing_marks(found: Recovery) -> Marks:
    return Marks(edges=dict.fromkeys(found.missing, Mark("warn", "missed")))


def find_panel(scenario: Scenario, found: Recovery | None) -> None:
    job = search_of("find", scenario.settings.samples_key(scenario.model))
    if job is None:
        _offer_search(scenario)
    elif found is None:
        if job.done:
            job.result()  # an error becomes a message
        search_progress("find", job)
    else:
        _show_recovery(found)


def _offer_search(scenario: Scenario) -> None:
    model, settings = scenario.model, scenario.settings
    live.affordable_seconds(Cell(model, get_method("discovery"), settings.replace(replicates=1)))

    def first_sample() -> Data:
        return draw_samples(model, settings.process, settings.sampling.seed, [0])

    def start() -> None:
        compared = functools.partial(recovery, truth=model)
        start_search("find", settings.samples_key(model), first_sample, len(model.observed), compared)

    st.markdown(
        "Hide the graph, and recover it from the first sample alone. The search assumes linear relations, so "
        "it does best at b = 0."
    )
    st.button("Find a model", type="primary", icon=":material/search:", on_click=start)


def _show_recovery(found: Recovery) -> None:
    model, rates = found.findings.model, found.rates
    edges = dict.fromkeys(found.findings.undirected, Mark(text="?"))
    edges |= dict.fromkeys(found.extra, Mark("warn", "extra"))
    hint = "“?” marks a direction that the data cannot tell."
    canvas("found", model, Marks(edges=edges), height="max(19rem, 100vh - 23rem)", hint=hint)
    st.markdown(
        f"The found model labels **{rates.accuracy.value:.1%}** of the splits rightly "
        f"(sensitivity {rates.sensitivity}, specificity {rates.specificity}). "
        f"Edges missed: {len(found.missing)}; extra: {len(found.extra)}."
    )
    help = "Undo brings your model back."
    st.button("Open it in the editor", on_click=workspace.edit_model, args=(model,), help=help)
    with st.expander("What was found, in words"):
        show_findings(found.findings)
