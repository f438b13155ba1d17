"""A page that shows what each use of Streamlit's internals does. test_internals.py serves it."""

import asyncio
import gc
import tempfile
import weakref
from concurrent.futures import Future

import streamlit as st

from tetradlab.ui.runtime import streamlit_internals as internals


class Held:
    pass


@st.cache_resource
def seen():
    internals.keep_uploads_off_disk()
    spilled, rollover = [], tempfile.SpooledTemporaryFile.rollover
    tempfile.SpooledTemporaryFile.rollover = lambda file: spilled.append(1) or rollover(file)
    return {}, spilled


def on_server_loop(function):
    result = Future()
    internals.call_on_server_loop(lambda: result.set_result((asyncio.get_running_loop(), function())))
    return result.result(10)[1]


def main():
    sessions, spilled = seen()
    st.session_state.setdefault("inherited", sorted(internals.widget_keys_in_browser()))
    sessions[internals.session_id()] = weakref.ref(st.session_state.setdefault("held", Held()))
    st.text(f"At the start the browser had: {st.session_state.inherited}")
    st.button("Look")
    st.toggle("Switch", key="a-switch")
    if st.button("Close the others"):
        for session in sessions.keys() - {internals.session_id()}:
            on_server_loop(lambda session=session: internals.close_session(session))
    gc.collect()
    connected = on_server_loop(lambda: sum(map(internals.is_connected, sessions)))
    st.text(f"{connected} connected, {sum(held() is not None for held in sessions.values())} in memory")
    st.text(f"A container is a Container: {isinstance(st.container(), internals.Container)}")

    file = st.file_uploader("File")
    st.text(f"{getattr(file, 'size', 'No')} bytes, {len(spilled)} written to disk")
    if file:
        manager = st.runtime.get_instance()._uploaded_file_mgr
        if st.button("Forget"):
            internals.forget_upload(file.file_id)
        st.text(f"{len(manager.get_files(internals.session_id(), [file.file_id]))} upload kept")


if __name__ == "__main__":
    main()
