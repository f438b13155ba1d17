import asyncio
import threading
import time

from streamlit import config

from tetradlab.ui.runtime import streamlit_internals
from tetradlab.ui.runtime.cache import Cache
from tetradlab.ui.runtime.scheduler import JobScheduler
from tetradlab.ui.runtime.sessions import CLOSE_AFTER, STOP_WORK_AFTER, SessionCleaner


def test_a_closed_tab_loses_its_work_and_then_its_session(monkeypatch):
    scheduler, gate, closed = JobScheduler(Cache(1, 1)), threading.Event(), []
    monkeypatch.setattr(streamlit_internals, "is_connected", "stays".__eq__)
    monkeypatch.setattr(streamlit_internals, "close_session", closed.append)
    monkeypatch.setattr(streamlit_internals, "call_on_server_loop", lambda function: function())
    cleaner = SessionCleaner(scheduler)

    async def arrive():
        cleaner.track("stays")
        cleaner.track("leaves")

    asyncio.run(arrive())
    held = [cleaner.hold(who, "data") for who in ("stays", "leaves")]
    stays, leaves = (
        scheduler.request(who, "slot", who, lambda job: gate.wait(), 5) for who in ("stays", "leaves")
    )
    cleaner.clean_up(time.monotonic() + STOP_WORK_AFTER / 2)
    assert not leaves.done
    cleaner.clean_up(time.monotonic() + STOP_WORK_AFTER + 1)
    assert leaves.cancelled and not closed and held[1].content
    cleaner.clean_up(time.monotonic() + CLOSE_AFTER + 1)
    assert closed == ["leaves"] and [data.content for data in held] == ["data", None]
    gate.set()
    assert stays.result()


def test_a_session_is_closed_while_streamlit_can_still_find_it():
    assert config.get_option("server.disconnectedSessionTTL") > 1.5 * CLOSE_AFTER
