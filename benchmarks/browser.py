"""Serve the app on loopback and open it in Chromium. The browser tests use this too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from playwright.sync_api import Browser, Page, sync_playwright

from tetradlab.paths import APP_ROOT

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
IDLE = """() =>
    document.querySelector('[data-test-script-state=notRunning] [data-testid=stMain] .stElementContainer')
    && !document.querySelector('[data-testid=stProgress], [data-testid=stSkeleton]')"""


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}/"


def chromium_path() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def serve(script: str | None = None, *flags: str, port: int | None = None) -> Iterator[Server]:
    """The app through its own command, or another Streamlit script."""
    if port is None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
    command = ["tetradlab", "--no-browser", "--port", str(port)]
    if script:  # with Streamlit's defaults, apart from `flags`
        command = [
            "streamlit",
            "run",
            script,
            f"--server.port={port}",
            "--server.address=127.0.0.1",
            "--server.headless=true",
            "--browser.gatherUsageStats=false",
            *flags,
        ]
    process = subprocess.Popen(
        [sys.executable, "-m", *command],
        cwd=APP_ROOT / "benchmarks" if script else APP_ROOT,
        stdout=subprocess.DEVNULL,
        env=os.environ | {"STREAMLIT_LOGGER_LEVEL": "error"},
    )
    try:
        deadline = time.monotonic() + 60
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("The server did not start.")
            time.sleep(0.02)
        yield Server(port, process.pid)
    finally:
        process.kill()
        process.wait()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=_QUIET)


def settle(page: Page) -> Page:
    """Wait until no script runs and no background work is shown."""
    for _ in range(3):
        page.wait_for_timeout(120)
        page.wait_for_function(IDLE, timeout=120_000)
    return page
