import asyncio
import threading
import time
from unittest.mock import create_autospec

from streamlit import config
from streamlit.runtime import Runtime

from tetradlab.ui.runtime.cache import Cache
from tetradlab.ui.runtime.scheduler import JobScheduler
from tetradlab.ui.runtime.sessions import CLOSE_AFTER, STOP_WORK_AFTER, SessionCleaner


def test_a_closed_tab_loses_its_work_and_then_its_session(monkeypatch):
    runtime, scheduler, gate = (
        create_autospec(Runtime, instance=True),
        JobScheduler(Cache(1, 1)),
        threading.Event(),
    )
    runtime.is_active_session.side_effect = "stays".__eq__
    monkeypatch.setattr(Runtime, "_instance", runtime)
    keeper = SessionCleaner(scheduler)

    async def arrive():
        runtime.stopped = asyncio.Future()
        keeper.track("stays")
        keeper.track("leaves")
        await asyncio.sleep(0)

    asyncio.run(arrive())
    held_data = [keeper.hold(who, "data") for who in ("stays", "leaves")]
    stays, leaves = (
        scheduler.request(who, "slot", who, lambda job: gate.wait(), 5) for who in ("stays", "leaves")
    )
    keeper.clean_up(runtime, time.monotonic() + STOP_WORK_AFTER / 2)
    assert not leaves.done
    keeper.clean_up(runtime, time.monotonic() + STOP_WORK_AFTER + 1)
    assert leaves.cancelled and not runtime.close_session.called and held_data[1].content
    keeper.clean_up(runtime, time.monotonic() + CLOSE_AFTER + 1)
    runtime.close_session.assert_called_once_with("leaves")
    assert [held.content for held in held_data] == ["data", None]
    gate.set()
    assert stays.result()


def test_a_session_is_closed_while_streamlit_can_still_find_it():
    assert config.get_option("server.disconnectedSessionTTL") > 1.5 * CLOSE_AFTER
