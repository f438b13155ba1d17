import threading

import numpy as np
import pytest

from tetradlab.ui.workshop import Cancelled, Workshop


@pytest.fixture
def present():
    return set(map(str, range(30)))


@pytest.fixture
def workshop(present):
    workshop = Workshop(1_000_000, present.__contains__)
    yield workshop
    workshop.close()


def endless(started):
    def work(job):
        started.set()
        while True:
            job.progress(0, "Working")
            started.wait()

    return work


def test_thirty_requests_are_one_job(workshop):
    calls, gate = [], threading.Event()
    jobs = [
        workshop.request(str(k), "slot", "key", lambda job: calls.append(gate.wait()), 5) for k in range(30)
    ]
    gate.set()
    assert [job.result() for job in jobs] == [None] * 30 and len(calls) == 1


def test_a_shared_part_is_made_once_across_threads(workshop):
    calls, gate = [], threading.Event()
    threads = [
        threading.Thread(target=workshop.shared, args=("forest", lambda: calls.append(gate.wait())))
        for _ in range(30)
    ]
    for thread in threads:
        thread.start()
    gate.set()
    for thread in threads:
        thread.join()
    assert len(calls) == 1


def test_dragging_a_slider_runs_only_the_last_value(workshop):
    ran, gate = [], threading.Event()
    workshop.request("1", "slot", "in the way", lambda job: gate.wait(), 5)
    *_, last = (workshop.request("0", "slot", b, lambda job: ran.append(job.key), 5) for b in range(20))
    gate.set()
    last.result()
    assert ran == [19]


def test_a_closed_tab_cancels_its_work_and_a_long_job_holds_up_no_short_one(workshop, present):
    started = threading.Event()
    long = workshop.request("0", "slot", "long", endless(started), 100)
    started.wait()
    assert workshop.request("1", "slot", "short", lambda job: 7, 2).future.result(5) == 7
    present.remove("0")
    workshop.forget_absent_visitors(grace=0)
    assert isinstance(long.future.exception(5), Cancelled) and long.cancelled


def test_training_goes_on_for_whoever_needs_the_same_forest(workshop):
    training, gate = threading.Event(), threading.Event()

    def work(job):
        job.part = "forest"
        training.set()
        gate.wait()
        job.progress(0.5, "Training")
        return "trained"

    first = workshop.request("0", "slot", "one model", work, 5, "forest")
    training.wait()
    workshop.request("0", "slot", "an edited model", lambda job: None, 5, "forest")
    gate.set()
    assert first.result() == "trained"


def test_the_cache_is_bounded_in_bytes(workshop):
    for key in range(10):
        workshop.shared(key, lambda: np.zeros(400_000, dtype=np.uint8))
    assert [key for key in range(10) if workshop.has(key)] == [8, 9]
    assert len(workshop.shared("huge", lambda: np.zeros(2_000_000))) and not workshop.has("huge")
