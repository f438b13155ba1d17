"""This visitor's side of the scheduler: ask for work, and show its progress without blocking the page."""

import concurrent.futures
import itertools
from collections.abc import Callable, Hashable, Mapping
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from tetradlab.threads import using_threads
from tetradlab.ui.runtime.cache import Cache
from tetradlab.ui.runtime.scheduler import Job, JobScheduler, Work
from tetradlab.ui.runtime.sessions import SessionCleaner

_POLL_SECONDS = 0.25

CACHE = Cache(small_bytes=50_000_000, large_bytes=150_000_000)
SCHEDULER = JobScheduler(CACHE)
SESSIONS = SessionCleaner(SCHEDULER)


def visitor() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def request(slot: str, key: Hashable, work: Work, seconds: float, part: Hashable = None) -> Job:
    """Work whose result other visitors may be given too."""

    def shared(job: Job) -> Any:
        with using_threads(1 if SCHEDULER.is_crowded else 2):  # more threads than cores slow the pages down
            return SCHEDULER.shared(key, lambda: work(job))

    return SCHEDULER.request(visitor(), slot, key, shared, seconds, part)


def at_once(slot: str, key: Hashable, work: Work) -> Any:
    """The result of shared work that is so quick that the page does it itself."""
    release(slot)
    return SCHEDULER.shared(key, lambda: work(Job(key, checkpoint=lambda job: None)))


def request_private(slot: str, key: Hashable, work: Work, seconds: float) -> Job:
    """Work that only this visitor can reach, and that is never cached."""
    return SCHEDULER.request(visitor(), slot, (visitor(), slot, key), work, seconds)


def release(slot: str) -> None:
    SCHEDULER.release(visitor(), slot)


def wait_briefly(job: Job) -> Job:
    """Give quick work a moment, which spares the page a second run."""
    with SCHEDULER.page_running(-1):
        concurrent.futures.wait([job.future], _POLL_SECONDS)
    return job


def when_done(label: str, job: Job) -> Any:
    """The job's result, or None with its progress on the page."""
    if job.done:
        return job.result()
    watch({label: job})
    return None


def watch(jobs: Mapping[str, Job], changed: Callable[[], bool] = lambda: False) -> None:
    """Show progress by label, and rerun the page when a job ends or `changed` says so."""
    if not jobs:
        return
    calls = itertools.count()

    @st.fragment(run_every=_POLL_SECONDS)
    def follow() -> None:
        bar = st.empty()
        is_page_run = next(calls) == 0
        while True:
            label, job = next(iter(jobs.items()))
            bar.progress(min(1.0, job.share), f"{label}: {job.what.lower()}…")
            if is_page_run:
                return
            # Waiting here costs less than polling, and any gesture interrupts it.
            futures = [job.future for job in jobs.values()]
            if concurrent.futures.wait(futures, 0.3, concurrent.futures.FIRST_COMPLETED).done or changed():
                st.rerun()

    follow()
