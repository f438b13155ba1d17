"""Start the app."""

import importlib
import threading

from tetradlab.paths import APP_ROOT


def launch(host: str, port: int | None, open_browser: bool) -> None:
    from streamlit.web import cli

    # With an address set, Streamlit binds to it alone and does not look up the machine's external one.
    flags = [
        "--server.address",
        host,
        "--server.headless",
        str(not open_browser),
        "--browser.gatherUsageStats",
        "false",
    ]
    flags += ["--server.port", str(port)] if port else []
    threading.Thread(target=_warm_up, daemon=True).start()
    cli.main(["run", str(APP_ROOT / "app.py"), *flags], prog_name="streamlit")


def _warm_up() -> None:
    """Load the first page's modules while the server starts and the browser fetches Streamlit's code."""
    for module in ("pandas", "scipy.special", "tetradlab.ui.runtime.live"):
        importlib.import_module(module)
