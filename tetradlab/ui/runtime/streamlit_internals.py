"""Every use of what Streamlit does not promise to keep. tests/browser/test_internals.py tries each one.

requirements.txt holds Streamlit to the minor version that those tests have passed on.
"""

import asyncio
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import cast

from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime import Runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state.common import user_key_from_element_id
from streamlit.web import cli

Container = DeltaGenerator  # what st.container() returns


def run_server(script: Path, options: Mapping[str, object]) -> None:
    """`streamlit run`, in this process."""
    flags = [f"--{name}={value}" for name, value in options.items()]
    cli.main(["run", str(script), *flags], prog_name="streamlit")


def session_id() -> str:
    """Of the visitor whose page is running."""
    context = get_script_run_ctx()
    return context.session_id if context else ""


def widget_keys_in_browser() -> set[str]:
    """Of the widgets whose values came with this run. In a session's first run, those of a lost session."""
    context = get_script_run_ctx()
    ids = list(context.session_state._state._new_widget_state.states) if context else []
    return {key for key in map(user_key_from_element_id, ids) if key}


def call_on_server_loop(function: Callable[[], object]) -> None:
    """Sessions come and go on that loop. Without a server, as in a test of one page, nothing is called."""
    if Runtime.exists():
        cast(asyncio.Future[None], Runtime.instance().stopped).get_loop().call_soon_threadsafe(function)


def is_connected(session: str) -> bool:
    return Runtime.instance().is_active_session(session)


def close_session(session: str) -> None:
    """Left alone, Streamlit lets a session expire only when another one closes."""
    Runtime.instance().close_session(session)


def network_address() -> str:
    """This machine's, from its own routing table. Nothing is sent."""
    return net_util.get_internal_ip() or "localhost"


def never_look_up_external_address() -> None:
    """Streamlit would ask a service on the internet, to print it and to check where a request comes from."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def keep_uploads_off_disk() -> None:
    """Otherwise an upload over 1 MB passes through a temporary file."""
    MultiPartParser.spool_max_size = 0  # no limit


def forget_upload(file_id: str) -> None:
    """Otherwise its bytes stay for the whole session."""
    context = get_script_run_ctx()
    if context and isinstance(files := context.uploaded_file_mgr, MemoryUploadedFileManager):
        files.remove_file(context.session_id, file_id)
