"""Background work that all visitors share.

Equal requests become one job, results go into the cache, and a job that no visitor still wants stops at its
next checkpoint. Jobs queue by length, so a long one never holds up a short one.
"""

import math
import os
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tetradlab.errors import TetradLabError
from tetradlab.ui.runtime.cache import Cache


class Lane(NamedTuple):
    seconds: float  # the longest job that it takes
    threads: int
    gives_way: bool  # to the jobs of the lanes that do not


_LANES = (
    Lane(0.3, threads=1, gives_way=False),
    Lane(10, threads=1, gives_way=False),
    Lane(120, threads=1, gives_way=True),
    Lane(math.inf, threads=2, gives_way=True),
)
_PAUSE_FOR_PAGES = 0.25
_REST_PER_WORK, _MAX_REST = 3, 2.0  # a job that gives way still works a quarter of the time
_NICENESS = 15


class Cancelled(Exception):
    """Nobody waits for this job any longer."""


@dataclass(eq=False)
class Job:
    key: Hashable
    checkpoint: Callable[["Job"], None]  # may pause the job, or stop it
    part: Hashable = None  # the shared part being made now; whoever needs it keeps the job alive
    share: float = 0.0
    what: str = "Waiting for other work to finish"
    future: Future[Any] = field(default_factory=Future)
    gives_way: bool = False

    def progress(self, share: float, what: str) -> None:
        self.share, self.what = share, what
        self.checkpoint(self)

    @property
    def done(self) -> bool:
        return self.future.done()

    @property
    def cancelled(self) -> bool:
        """A visitor who lost the connection for a while can come back to such a job."""
        return self.done and isinstance(self.future.exception(), Cancelled)

    def result(self) -> Any:
        return self.future.result()


Work = Callable[[Job], Any]


class JobScheduler:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._lock = threading.Condition()
        self._jobs: dict[Hashable, Job] = {}  # waiting or running, by key
        self._queues: dict[Lane, dict[Job, Work]] = {lane: {} for lane in _LANES}
        self._arrival = {lane: threading.Semaphore(0) for lane in _LANES}
        self._making: set[Hashable] = set()
        self._wants: dict[tuple[str, str], tuple[Job, Hashable]] = {}  # by (visitor, slot)
        self._pages = 0
        self._short_jobs: set[Job] = set()  # that are running
        self._thread = threading.local()  # when it last went on from a checkpoint
        self._started: set[Lane] = set()  # a lane's threads start with its first job

    def request(
        self, visitor: str, slot: str, key: Hashable, work: Work, seconds: float, part: Hashable = None
    ) -> Job:
        """The job for `key`, in place of what this visitor wanted in this slot. It may share `part`."""
        with self._lock:
            held = self._wants.get((visitor, slot), (None,))[0]
            job = held if held and held.key == key else self._jobs.get(key)
            if job is None:
                job = Job(key, self._checkpoint)
                if (cached := self._cache.recall(key)) is not None:
                    job.future.set_result(cached)
                else:
                    lane = next(lane for lane in _LANES if seconds <= lane.seconds)
                    job.gives_way = lane.gives_way
                    self._jobs[key], self._queues[lane][job] = job, work
                    self._arrival[lane].release()
                    self._start(lane)
            self._wants[visitor, slot] = job, part
            self._unqueue(held)
            return job

    def release(self, visitor: str, slot: str) -> None:
        with self._lock:
            self._unqueue(self._wants.pop((visitor, slot), (None,))[0])

    def release_all(self, visitor: str) -> None:
        with self._lock:
            for slot in [slot for who, slot in self._wants if who == visitor]:
                self.release(visitor, slot)

    @property
    def is_crowded(self) -> bool:
        return any(self._queues.values())

    def shared(self, key: Hashable, make: Callable[[], Any]) -> Any:
        """The cached value, made once in the calling thread however many ask for it at the same time."""
        with self._lock:
            self._lock.wait_for(lambda: key not in self._making)
            if (cached := self._cache.recall(key)) is not None:
                return cached
            self._making.add(key)
        try:
            value = make()
            self._cache.keep(key, value)
            return value
        finally:
            with self._lock:
                self._making.discard(key)
                self._lock.notify_all()

    @contextmanager
    def page_running(self, count: int = 1) -> Iterator[None]:
        """A page that waits for a job takes itself off the count with -1."""
        with self._lock:
            self._pages += count
            self._lock.notify_all()
        try:
            yield
        finally:
            with self._lock:
                self._pages -= count
                self._lock.notify_all()

    def _checkpoint(self, job: Job) -> None:
        """Let pages and shorter jobs go first, since all share Python's lock. Stop if nobody waits."""
        now = time.monotonic()
        worked = now - getattr(self._thread, "resumed", now)
        with self._lock:
            if job.gives_way:
                self._lock.wait_for(lambda: not self._short_jobs, min(_REST_PER_WORK * worked, _MAX_REST))
            self._lock.wait_for(lambda: self._pages <= 0, _PAUSE_FOR_PAGES)
            self._thread.resumed = time.monotonic()
            if not self._is_wanted(job):
                self._retire(job)
            if self._jobs.get(job.key) is not job:
                raise Cancelled

    def _is_wanted(self, job: Job) -> bool:
        wants = self._wants.values()
        return any(held is job or (part is not None and part == job.part) for held, part in wants)

    def _unqueue(self, job: Job | None) -> None:
        """An unwanted job that has not started goes at once, with the data that its work holds."""
        for queue in self._queues.values():
            if job in queue and not self._is_wanted(job):
                del queue[job]
                self._retire(job)
                job.future.set_exception(Cancelled())

    def _start(self, lane: Lane) -> None:
        if lane not in self._started:
            self._started.add(lane)
            for _ in range(lane.threads):
                # Daemons, so that a long job never keeps the server from ending.
                threading.Thread(target=self._serve, args=(lane,), name="job", daemon=True).start()

    def _serve(self, lane: Lane) -> None:
        if sys.platform == "linux":  # elsewhere a priority belongs to the whole process
            os.nice(_NICENESS)
        while self._arrival[lane].acquire():
            self._run_next(self._queues[lane])

    def _run_next(self, queue: dict[Job, Work]) -> None:
        with self._lock:
            if (job := next(iter(queue), None)) is None:
                return
            work = queue.pop(job)
            if not job.gives_way:
                self._short_jobs.add(job)
        try:
            job.progress(0, "Starting")
            job.future.set_result(work(job))
        except (Cancelled, TetradLabError) as error:
            job.future.set_exception(error.with_traceback(None))  # a traceback would keep the work's arrays
        except Exception as error:
            job.future.set_exception(error)
        finally:
            with self._lock:
                self._retire(job)
                self._short_jobs.discard(job)
                self._lock.notify_all()

    def _retire(self, job: Job) -> None:
        if self._jobs.get(job.key) is job:
            del self._jobs[job.key]
