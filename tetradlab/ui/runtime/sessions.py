"""Clear up after closed tabs: stop their work, drop their data, and give the memory back."""

import asyncio
import ctypes
import gc
import platform
import threading
import time
import weakref
from dataclasses import dataclass
from typing import Any, cast

from streamlit.runtime import Runtime

from tetradlab.ui.runtime.scheduler import JobScheduler

# A dropped connection often comes back. Streamlit's own disconnectedSessionTTL (120) must be the longest.
STOP_WORK_AFTER, CLOSE_AFTER = 15.0, 60.0
_ROUND_SECONDS = 3
_M_ARENA_MAX = -8  # from glibc's malloc.h

# glibc keeps what each thread has freed in an arena of its own, which for a class is hundreds of megabytes.
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
if _GLIBC:
    _GLIBC.mallopt(_M_ARENA_MAX, 1)


@dataclass(eq=False)
class SessionData:
    """It is emptied when its visitor has left. Streamlit holds the last session until someone else comes."""

    visitor: str
    content: Any


class SessionCleaner:
    """It works on the server's event loop, where no visitor can return halfway through a check."""

    def __init__(self, scheduler: JobScheduler) -> None:
        self._scheduler = scheduler
        self._last_seen: dict[str, float] = {}
        self._held_data: weakref.WeakSet[SessionData] = weakref.WeakSet()
        self._lock = threading.Lock()
        self._next_round: asyncio.TimerHandle | None = None

    def track(self, visitor: str) -> None:
        if visitor not in self._last_seen and Runtime.exists():
            runtime = Runtime.instance()
            loop = cast(asyncio.Future[None], runtime.stopped).get_loop()
            loop.call_soon_threadsafe(self._welcome, runtime, visitor)

    def hold(self, visitor: str, content: Any) -> SessionData:
        with self._lock:
            self._held_data.add(held := SessionData(visitor, content))
        return held

    def clean_up(self, runtime: Runtime, now: float) -> None:
        present = len(self._last_seen)
        for visitor, seen in list(self._last_seen.items()):
            if runtime.is_active_session(visitor):
                self._last_seen[visitor] = now
            elif now - seen > STOP_WORK_AFTER:
                self._scheduler.release_all(visitor)
                if now - seen > CLOSE_AFTER:
                    self._close(runtime, visitor)
        if len(self._last_seen) < present:
            gc.collect()
        if _GLIBC:
            _GLIBC.malloc_trim(0)

    def _close(self, runtime: Runtime, visitor: str) -> None:
        runtime.close_session(visitor)  # Streamlit lets a session expire only when another one closes
        del self._last_seen[visitor]
        with self._lock:
            for held in self._held_data:
                if held.visitor == visitor:
                    held.content = None

    def _welcome(self, runtime: Runtime, visitor: str) -> None:
        self._last_seen[visitor] = time.monotonic()
        if self._next_round is None:
            self._round(runtime)

    def _round(self, runtime: Runtime) -> None:
        self._next_round = asyncio.get_running_loop().call_later(_ROUND_SECONDS, self._round, runtime)
        self.clean_up(runtime, time.monotonic())
