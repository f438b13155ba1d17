"""A search for a model: start it, follow it and stop it."""

from collections.abc import Callable, Hashable

import streamlit as st

from tetradlab.data.samples import Data
from tetradlab.methods.discovery.discover import find_model
from tetradlab.methods.discovery.findings import Findings
from tetradlab.methods.discovery.scores import discovery_seconds
from tetradlab.ui.components.progress import watch
from tetradlab.ui.components.text import plain
from tetradlab.ui.runtime import jobs
from tetradlab.ui.runtime.scheduler import Job


def start_search(
    slot: str, about: Hashable, data: Callable[[], Data], variables: int, then: Callable[[Findings], object]
) -> None:
    """`about` says what the search is of, and `then` turns its findings into the job's result."""
    seconds = discovery_seconds(variables)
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
    watch({"Finding a model": job})
    st.button("Stop", icon=":material/stop:", on_click=stop_search, args=(slot,))


def show_findings(findings: Findings) -> None:
    st.markdown("\n".join(f"- {plain(line)}" for line in findings.lines()))
