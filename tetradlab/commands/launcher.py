"""Start the app."""

import importlib
import threading

from tetradlab.paths import APP_ROOT


def launch(host: str, port: int | None, open_browser: bool) -> None:
    from tetradlab.ui.runtime.memory import share_one_arena
    from tetradlab.ui.runtime.streamlit_internals import network_address, run_server

    options = {
        "server.address": host,
        # What is printed and opened: for a class, the address at which copied links work for the others.
        "browser.serverAddress": network_address() if host in ("0.0.0.0", "::") else host,
        "server.headless": not open_browser,
        "browser.gatherUsageStats": False,
    }
    if port:
        options["server.port"] = port
    share_one_arena()
    threading.Thread(target=_warm_up, daemon=True).start()
    run_server(APP_ROOT / "app.py", options)


def _warm_up() -> None:
    """Load the first page's modules while the server starts and the browser fetches Streamlit's code."""
    for module in ("pandas", "scipy.special", "tetradlab.ui.runtime.live", "tetradlab.ui.state.visit"):
        importlib.import_module(module)
