"""A visitor without a browser, who speaks Streamlit's protocol on loopback."""

import asyncio
import json
import re
import time
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

from tetradlab.model.formats.document import to_document
from tetradlab.model.graph import Model


class Client:
    def __init__(self, port: int, page: str = "", query: str = "") -> None:
        self.port, self.page, self.query = port, page, query
        self.widgets: dict[str, str] = {}  # key or label -> id
        self.states: dict[str, WidgetState] = {}
        self.errors: list[str] = []
        self.session = ""  # which the canvas repeats in its messages
        self.tags: set[bytes] = set()  # every "visitorN" that the server has sent
        self.finished = asyncio.Event()
        self.follow_ups: asyncio.Task[None] | None = None

    async def __aenter__(self) -> "Client":
        self.socket = await connect(f"ws://127.0.0.1:{self.port}/_stcore/stream", max_size=None, proxy=None)
        self.reader = asyncio.create_task(self._read())
        await self.run()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._stop_following()
        await self.socket.close()
        self.reader.cancel()

    async def run(self, *once: WidgetState) -> float:
        """Seconds until the page has been sent."""
        self._stop_following()
        self.finished.clear()
        start = time.perf_counter()
        await self._send(once=once)
        await asyncio.wait_for(self.finished.wait(), 120)
        return time.perf_counter() - start

    async def settle(self) -> None:
        while self.follow_ups or not self.finished.is_set():
            await asyncio.sleep(0.02)

    async def set(self, name: str, **value: Any) -> float:
        self.states[name] = WidgetState(id=self.widgets[name], **value)
        return await self.run()

    async def slide(self, label: str, step: float) -> float:
        return await self.set(label, string_array_value={"data": [f"{step:,g}"]})

    async def press(self, label: str) -> float:
        return await self.run(WidgetState(id=self.widgets[label], trigger_value=True))

    async def draw(self, model: Model) -> float:
        message = {"client": "load", "number": time.time_ns(), "doc": to_document(model), "picked": []}
        message["session"] = self.session
        return await self.set("editor", json_value=json.dumps({"message": message}))

    async def _send(self, once: tuple[WidgetState, ...] = (), fragment: str = "") -> None:
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.query_string = self.page, self.query
        state.fragment_id, state.is_auto_rerun = fragment, bool(fragment)
        state.widget_states.widgets.extend([*self.states.values(), *once])
        await self.socket.send(message.SerializeToString())

    async def _follow(self, interval: float, fragment: str) -> None:
        """What a browser does while the page shows progress."""
        while True:
            await asyncio.sleep(interval)
            await self._send(fragment=fragment)

    def _stop_following(self) -> None:
        if self.follow_ups:
            self.follow_ups.cancel()
        self.follow_ups = None

    async def _read(self) -> None:
        auto_rerun = None
        async for raw in self.socket:
            assert isinstance(raw, bytes)
            self.tags.update(re.findall(rb"visitor\d+x", raw))
            if found := re.search(rb'"session": ?"(\w+)"', raw):
                self.session = found[1].decode()
            message = ForwardMsg.FromString(raw)
            kind = message.WhichOneof("type")
            if kind == "new_session":
                auto_rerun = None
            elif kind == "auto_rerun":
                auto_rerun = message.auto_rerun
            elif kind == "page_info_changed":
                self.query = message.page_info_changed.query_string
            elif kind == "script_finished" and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                self._stop_following()
                if auto_rerun:
                    self.follow_ups = asyncio.create_task(
                        self._follow(auto_rerun.interval, auto_rerun.fragment_id)
                    )
                self.finished.set()
            elif kind == "delta" and (name := message.delta.new_element.WhichOneof("type")):
                self._note(name, getattr(message.delta.new_element, name))

    def _note(self, kind: str, element: Any) -> None:
        if kind == "exception" or (kind == "alert" and element.format == element.ERROR):
            self.errors.append(str(element))
        elif identity := getattr(element, "id", ""):
            self.widgets[identity.split("-", 2)[-1]] = self.widgets[getattr(element, "label", "")] = identity
