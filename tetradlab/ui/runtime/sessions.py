"""Clean up after closed tabs: stop their work, drop their data, and give the memory back."""

import asyncio
import gc
import threading
import time
import weakref
from dataclasses import dataclass
from typing import Any

from tetradlab.ui.runtime import streamlit_internals
from tetradlab.ui.runtime.memory import release_freed_memory
from tetradlab.ui.runtime.scheduler import JobScheduler

# A dropped connection often comes back. Streamlit's own disconnectedSessionTTL (120) must be the longest.
STOP_WORK_AFTER, CLOSE_AFTER = 15.0, 60.0
_ROUND_SECONDS = 3


@dataclass(eq=False)
class SessionData:
    """It is emptied when its session closes. Streamlit holds the last session until someone else comes."""

    session: str
    content: Any


class SessionCleaner:
    """It works on the server's event loop, where no visitor can return halfway through a check."""

    def __init__(self, scheduler: JobScheduler) -> None:
        self._scheduler = scheduler
        self._last_seen: dict[str, float] = {}
        self._data: weakref.WeakSet[SessionData] = weakref.WeakSet()
        self._lock = threading.Lock()
        self._next_round: asyncio.TimerHandle | None = None

    def track(self, session: str) -> None:
        if session not in self._last_seen:
            streamlit_internals.call_on_server_loop(lambda: self._start_tracking(session))

    def hold(self, session: str, content: Any) -> SessionData:
        with self._lock:
            self._data.add(data := SessionData(session, content))
        return data

    def clean_up(self, now: float) -> None:
        present = len(self._last_seen)
        for session, seen in list(self._last_seen.items()):
            if streamlit_internals.is_connected(session):
                self._last_seen[session] = now
            elif now - seen > STOP_WORK_AFTER:
                self._scheduler.release_all(session)
                if now - seen > CLOSE_AFTER:
                    self._close(session)
        if len(self._last_seen) < present:
            gc.collect()
        release_freed_memory()

    def _close(self, session: str) -> None:
        streamlit_internals.close_session(session)
        del self._last_seen[session]
        with self._lock:
            for data in self._data:
                if data.session == session:
                    data.content = None

    def _start_tracking(self, session: str) -> None:
        self._last_seen[session] = time.monotonic()
        if self._next_round is None:
            self._round()

    def _round(self) -> None:
        self._next_round = asyncio.get_running_loop().call_later(_ROUND_SECONDS, self._round)
        self.clean_up(time.monotonic())
