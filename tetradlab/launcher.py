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
    # The page's modules load while the browser is still fetching Streamlit's own code.
    warm_up = threading.Timer(
        0.3, lambda: [importlib.import_module(m) for m in ("tetradlab.ui.live", "scipy.special")]
    )
    warm_up.daemon = True
    warm_up.start()
    cli.main(["run", str(APP_ROOT / "app.py"), *flags], prog_name="streamlit")
