"""“Find a model”: the button with its progress, and its use on Explore's simulated sample."""

import functools
from collections.abc import Callable, Hashable

import streamlit as st

from tetradlab.data.samples import Data
from tetradlab.data.simulated import draw_samples
from tetradlab.experiments.recovery import Recovery, recovery
from tetradlab.methods.catalogue import get_method
from tetradlab.methods.discovery.discover import find_model
from tetradlab.methods.discovery.findings import Findings
from tetradlab.plots.marks import Mark, Marks
from tetradlab.sharing.scenario import Scenario
from tetradlab.ui.components.canvas import canvas
from tetradlab.ui.components.text import plain
from tetradlab.ui.runtime import jobs, live
from tetradlab.ui.runtime.scheduler import Job
from tetradlab.ui.state import workspace


def start_search(
    slot: str, about: Hashable, data: Callable[[], Data], variables: int, then: Callable[[Findings], object]
) -> None:
    """`about` says what the search is of, and `then` turns its findings into the job's result."""
    seconds = get_method("discovery").seconds(workspace.current().settings, variables, 0)
    job = jobs.request_private(slot, object(), lambda job: then(find_model(data(), job.progress)), seconds)
    st.session_state[slot] = (about, job)
    jobs.wait_briefly(job)


def stop_search(slot: str) -> None:
    jobs.release(slot)
    st.session_state.pop(slot, None)


def search_of(slot: str, about: Hashable) -> Job | None:
    """The search in this slot, unless it was of something else."""
    searched, job = st.session_state.get(slot, (about, None))
    if searched != about or (job and job.cancelled):
        stop_search(slot)
        return None
    return job


def search_progress(slot: str, job: Job) -> None:
    jobs.watch({"Finding a model": job})
    st.button("Stop", icon=":material/stop:", on_click=stop_search, args=(slot,))


def show_findings(findings: Findings) -> None:
    st.markdown("\n".join(f"- {plain(line)}" for line in findings.lines()))


def recovered(scenario: Scenario) -> Recovery | None:
    """What was found in exactly this scenario's first sample, if that is done."""
    job = search_of("find", scenario.settings.sampling_for(scenario.model))
    return job.result() if job and job.done and not job.future.exception() else None


def missing_marks(found: Recovery) -> Marks:
    return Marks(edges=dict.fromkeys(found.missing, Mark("warn", "missed")))


def find_panel(scenario: Scenario, found: Recovery | None) -> None:
    job = search_of("find", scenario.settings.sampling_for(scenario.model))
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
    live.affordable_seconds(get_method("discovery"), model, settings.replace(replicates=1))

    def first_sample() -> Data:
        return draw_samples(model, settings, settings.seed, [0])

    def start() -> None:
        compared = functools.partial(recovery, truth=model)
        start_search("find", settings.sampling_for(model), first_sample, len(model.observed), compared)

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
        f"Links missed: {len(found.missing)}; extra: {len(found.extra)}."
    )
    help = "Undo brings your model back."
    st.button("Open it in the editor", on_click=workspace.edit_model, args=(model,), help=help)
    with st.expander("What was found, in words"):
        show_findings(found.findings)
