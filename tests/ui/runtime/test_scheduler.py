import subprocess
import sys
import threading
import weakref

import numpy as np
import pytest

from tetradlab.ui.runtime.cache import Cache
from tetradlab.ui.runtime.scheduler import Cancelled, JobScheduler


@pytest.fixture
def scheduler():
    return JobScheduler(Cache(1_000_000, 1_000_000))


def endless(started):
    def work(job):
        started.set()
        while True:
            job.progress(0, "Working")
            started.wait()

    return work


def test_thirty_requests_are_one_job(scheduler):
    calls, gate = [], threading.Event()
    jobs = [
        scheduler.request(str(k), "slot", "key", lambda job: calls.append(gate.wait()), 5) for k in range(30)
    ]
    gate.set()
    assert [job.result() for job in jobs] == [None] * 30 and len(calls) == 1


def test_a_shared_part_is_made_once_across_threads(scheduler):
    calls, gate = [], threading.Event()
    threads = [
        threading.Thread(target=scheduler.shared, args=("forest", lambda: calls.append(gate.wait()) or 1))
        for _ in range(30)
    ]
    for thread in threads:
        thread.start()
    gate.set()
    for thread in threads:
        thread.join()
    assert len(calls) == 1


def test_dragging_a_slider_runs_only_the_last_value(scheduler):
    ran, gate = [], threading.Event()
    scheduler.request("1", "slot", "in the way", lambda job: gate.wait(), 5)
    *_, last = (scheduler.request("0", "slot", b, lambda job: ran.append(job.key), 5) for b in range(20))
    gate.set()
    last.result()
    assert ran == [19]


def test_a_closed_tab_cancels_its_work_and_a_long_job_holds_up_no_short_one(scheduler):
    started = threading.Event()
    long = scheduler.request("0", "slot", "long", endless(started), 100)
    started.wait()
    assert scheduler.request("1", "slot", "short", lambda job: 7, 2).future.result(5) == 7
    scheduler.release_all("0")
    assert isinstance(long.future.exception(5), Cancelled) and long.cancelled


def test_training_goes_on_for_whoever_needs_the_same_forest(scheduler):
    training, gate = threading.Event(), threading.Event()

    def work(job):
        job.part = "forest"
        training.set()
        gate.wait()
        job.progress(0.5, "Training")
        return "trained"

    first = scheduler.request("0", "slot", "one model", work, 5, "forest")
    training.wait()
    scheduler.request("0", "slot", "an edited model", lambda job: None, 5, "forest")
    gate.set()
    assert first.result() == "trained"


def test_a_waiting_job_that_is_given_up_lets_go_of_its_data(scheduler):
    gate, data = threading.Event(), np.zeros(10)
    scheduler.request("1", "slot", "in the way", lambda job: gate.wait(), 5)
    job, alive = scheduler.request("0", "slot", "key", data.dot, 5), weakref.ref(data)
    del data
    assert alive() is not None
    scheduler.release("0", "slot")
    assert alive() is None and job.cancelled
    gate.set()


def test_a_long_job_ends_even_while_short_ones_never_do(scheduler):
    started = threading.Event()
    scheduler.request("0", "slot", "short", endless(started), 5)
    started.wait()
    long = scheduler.request("1", "slot", "long", lambda job: [job.progress(0, "") for _ in range(20)], 1000)
    assert len(long.future.result(30)) == 20
    scheduler.release_all("0")


def test_a_running_job_does_not_keep_the_process_alive():
    code = """
import threading
from tetradlab.ui.runtime.cache import Cache
from tetradlab.ui.runtime.scheduler import JobScheduler
started = threading.Event()
scheduler = JobScheduler(Cache(1, 1))
scheduler.request("0", "slot", "key", lambda job: started.set() or threading.Event().wait(), 5)
started.wait()
"""
    assert subprocess.run([sys.executable, "-c", code], timeout=60).returncode == 0
