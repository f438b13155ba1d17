"""Background work that all visitors share.

Equal requests become one job, results go into a cache that is bounded in bytes, and a job that no visitor
still wants stops at its next checkpoint. Jobs queue by length, so a long one never holds up a short one.
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache

from tetradlab.errors import TetradLabError

_LANES = ((1.0, 1), (10.0, 1), (float("inf"), 2))  # (up to this many seconds, threads)
_MAX_PAUSE = 0.25
_GRACE = 15.0  # a dropped connection often comes back


class Cancelled(Exception):
    """Nobody waits for this job any longer."""


@dataclass(eq=False)
class Job:
    key: Hashable
    workshop: "Workshop"
    part: Hashable = None  # the shared part being made now; whoever needs it keeps the job alive
    share: float = 0.0
    what: str = "Waiting for other work to finish"
    future: Future[Any] = field(default_factory=Future)

    def progress(self, share: float, what: str) -> None:
        self.share, self.what = share, what
        self.workshop.checkpoint(self)

    @property
    def done(self) -> bool:
        return self.future.done()

    @property
    def cancelled(self) -> bool:
        """A visitor who lost the connection for a while can come back to such a job."""
        return self.done and isinstance(self.future.exception(), Cancelled)

    def result(self) -> Any:
        return self.future.result()


class Workshop:
    def __init__(self, cache_bytes: int, is_present: Callable[[str], bool]) -> None:
        self._cache: LRUCache[Hashable, Any] = LRUCache(
            cache_bytes, lambda v: getattr(v, "nbytes", 0) + 10_000
        )
        self._is_present = is_present
        self._lock = threading.Condition()
        self._running: dict[Hashable, Job] = {}
        self._making: set[Hashable] = set()
        self._wants: dict[tuple[str, str], tuple[Job, Hashable]] = {}  # by (visitor, slot)
        self._last_seen: dict[str, float] = {}
        self._pages = 0
        self._lanes = [(limit, ThreadPoolExecutor(threads, "job", _be_nice)) for limit, threads in _LANES]

    def request(
        self,
        visitor: str,
        slot: str,
        key: Hashable,
        work: Callable[[Job], Any],
        seconds: float,
        part: Hashable = None,
    ) -> Job:
        """The job for `key`, in place of what this visitor wanted in this slot. It may share `part`."""
        with self._lock:
            held = self._wants.get((visitor, slot), (None,))[0]
            job = held if held and held.key == key else self._running.get(key)
            if job is None:
                job = Job(key, self)
                if key in self._cache:
                    job.future.set_result(self._cache[key])
                else:
                    self._running[key] = job
                    next(lane for limit, lane in self._lanes if seconds <= limit).submit(self._run, job, work)
            self._wants[visitor, slot] = job, part
            self._last_seen[visitor] = time.monotonic()
            return job

    def release(self, visitor: str, slot: str) -> None:
        with self._lock:
            self._wants.pop((visitor, slot), None)

    def has(self, key: Hashable) -> bool:
        with self._lock:
            return key in self._cache

    def shared(self, key: Hashable, make: Callable[[], Any]) -> Any:
        """The cached value, made once in the calling thread however many ask for it at the same time."""
        with self._lock:
            self._lock.wait_for(lambda: key not in self._making)
            if key in self._cache:
                return self._cache[key]
            self._making.add(key)
        try:
            value = make()
            with self._lock:
                if self._cache.getsizeof(value) <= self._cache.maxsize:
                    self._cache[key] = value
            return value
        finally:
            with self._lock:
                self._making.discard(key)
                self._lock.notify_all()

    def checkpoint(self, job: Job) -> None:
        """Stop a job that nobody wants, and let pages go first: they share Python's lock with it."""
        with self._lock:
            self._lock.wait_for(lambda: self._pages <= 0, _MAX_PAUSE)
            wants = self._wants.values()
            if not any(held is job or (part is not None and part == job.part) for held, part in wants):
                self._retire(job)
            if self._running.get(job.key) is not job:
                raise Cancelled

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

    def forget_absent_visitors(self, grace: float = _GRACE) -> bool:
        """Returns whether there were any."""
        now = time.monotonic()
        with self._lock:
            seen = {v: now if self._is_present(v) else at for v, at in self._last_seen.items()}
            self._last_seen = {visitor: at for visitor, at in seen.items() if now - at <= grace}
            self._wants = {who: want for who, want in self._wants.items() if who[0] in self._last_seen}
            return len(self._last_seen) < len(seen)

    def close(self) -> None:
        """Stop every job, so that the process can end."""
        with self._lock:
            self._running.clear()

    def _run(self, job: Job, work: Callable[[Job], Any]) -> None:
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

    def _retire(self, job: Job) -> None:
        if self._running.get(job.key) is job:
            del self._running[job.key]


def _be_nice() -> None:
    if sys.platform == "linux":  # elsewhere a priority belongs to the whole process
        os.nice(15)
