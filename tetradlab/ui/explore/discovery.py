"""Recover the model from Explore's first simulated sample."""

import streamlit as st

from tetradlab.data.simulated import draw_samples
from tetradlab.experiments.cell import Cell
from tetradlab.experiments.recovery import Recovery, recovery
from tetradlab.methods.catalogue import get_method
from tetradlab.methods.discovery.discover import find_model
from tetradlab.plots.marks import Mark, Marks
from tetradlab.ui.components.canvas import canvas
from tetradlab.ui.components.progress import when_done
from tetradlab.ui.components.text import bullets
from tetradlab.ui.components.widgets import button
from tetradlab.ui.runtime import jobs, live
from tetradlab.ui.runtime.scheduler import Job
from tetradlab.ui.state.explore import ExploreState


def recovery_job(state: ExploreState) -> Job | None:
    """The search in exactly this scenario's first sample, while it is shown."""
    model, settings = state.diagram.model, state.settings
    if not state.find or state.view != "sample" or len(model.observed) < 4:
        jobs.release("find")
        return None
    seed = settings.sampling.seed

    def work(job: Job) -> Recovery:
        return recovery(find_model(draw_samples(model, settings.process, seed, [0]), job.progress), model)

    seconds = live.affordable_seconds(Cell(model, get_method("discovery"), settings.replace(replicates=1)))
    key = (model, tuple(model.positions.items()), settings.process, seed)
    return jobs.wait_briefly(jobs.request_private("find", key, work, seconds))


def missing_marks(job: Job | None) -> Marks | None:
    if job is None or not job.done or job.future.exception():
        return None
    return Marks(edges=dict.fromkeys(job.result().missing, Mark("warn", "missed")))


def find_panel(job: Job | None) -> None:
    row = st.container(horizontal=True)
    with row:
        button(
            "Back to the sample",
            lambda visit: visit.explore.replace(find=False),
            icon=":material/arrow_back:",
        )
    if job and (found := when_done("Finding a model", job)):
        with row:
            button(
                "Open it in the editor",
                lambda visit: visit.explore.open_model(found.findings.model),
                help="The model that you have now stays in the list of models.",
            )
        _show_recovery(found)


def _show_recovery(found: Recovery) -> None:
    model, rates = found.findings.model, found.rates
    edges = dict.fromkeys(found.findings.undirected, Mark(text="?"))
    edges |= dict.fromkeys(found.extra, Mark("warn", "extra"))
    hint = "“?” marks a direction that the data cannot tell."
    canvas("found", model, Marks(edges=edges), height="max(17rem, 100vh - 26rem)", hint=hint)
    st.markdown(
        f"The found model labels **{rates.accuracy.value:.1%}** of the splits rightly "
        f"(sensitivity {rates.sensitivity}, specificity {rates.specificity}). "
        f"Edges missed: {len(found.missing)}; extra: {len(found.extra)}."
    )
    with st.expander("What was found, in words"):
        bullets(found.findings.lines())
