"""Each feature of the pages at nine sizes, in Chromium: python -m benchmarks.page_sizes [seed]

A time runs from the gesture until the page has all its results and the browser has drawn them.
"""

import functools
import time
from collections.abc import Callable
from urllib.parse import urlencode

from playwright.sync_api import Browser, Page

import tetradlab as tl
from benchmarks.browser import IDLE, chromium, serve, settle
from benchmarks.sizes import Case, time_by_size
from tetradlab.model.splits import valid_split
from tetradlab.sharing.links import to_link
from tetradlab.sharing.scenario import Scenario

# A slow frame counts as busy, because the browser draws after the script has ended.
_WATCH = f"""() => {{
    const idle = {IDLE};
    window.quiet = new Promise((resolve) => document.addEventListener("pointerup", () => {{
        const start = performance.now();
        let busy = start, last = start;
        const look = () => {{
            const now = performance.now();
            if (!idle() || now - last > 40) busy = now;
            last = now;
            if (now - busy > 600) resolve((busy - start) / 1000);
            else requestAnimationFrame(look);
        }};
        requestAnimationFrame(look);
    }}, {{ once: true, capture: true }}));
}}"""


class Timer:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.times: dict[str, float | None] = {}

    def gesture(self, name: str, act: Callable[[], object]) -> None:
        """The clock starts when the mouse button comes up."""
        self.page.evaluate(_WATCH)
        act()
        elapsed = self.page.evaluate("window.quiet")
        self.times[name] = None if self.page.get_by_test_id("stAlertContentError").count() else elapsed

    def click(self, name: str, role: str, label: str) -> None:
        self.gesture(name, self.page.get_by_role(role, name=label).last.click)  # type: ignore[arg-type]

    def download(self, name: str, label: str) -> None:
        start = time.perf_counter()
        button = self.page.get_by_test_id("stDownloadButton").filter(has_text=label).get_by_role("button")
        if not button.count() or button.first.is_disabled():
            self.times[name] = None
            return
        with self.page.expect_download() as started:
            button.first.click()
        started.value.path()
        self.times[name] = time.perf_counter() - start

    def go(self, role: str, label: str) -> None:
        self.page.get_by_role(role, name=label).last.click()  # type: ignore[arg-type]
        settle(self.page)


def explore(timer: Timer) -> None:
    timer.click("Explore: new samples, with Wishart", "button", "Draw again")
    timer.click("Explore: add the general classifier", "button", "General classifier")
    timer.click("Explore: add the forest, untrained", "button", "Embedding forest")
    timer.click("Explore: Why", "tab", "Why")
    timer.click("Explore: all splits", "button", "All splits")
    for tab in ("Scores", "Sample"):
        timer.click(f"Explore: {tab}", "tab", tab)
    timer.download("Explore: the sample as CSV", "CSV")
    timer.click("Explore: Find a model", "button", "Find a model")
    timer.click("Explore: Share", "button", "Share")
    timer.page.keyboard.press("Escape")
    timer.go("tab", "Result")
    timer.click("Explore: an edit, with all three methods", "button", "+ Latent")
    timer.go("button", "Undo")


def classifier(timer: Timer) -> None:
    timer.click("Classifier: Inside the forest", "link", "Classifier")
    for tab in ("Other graphs", "Change the noise"):
        timer.click(f"Classifier: {tab}", "tab", tab)


def experiments(timer: Timer) -> None:
    timer.go("link", "Explore")
    timer.go("button", "Embedding forest")
    timer.go("link", "Experiments")
    timer.click("Experiments: 6 values of b, Wishart and general", "button", "Run")
    timer.download("Experiments: the report", "Report")


def your_data(timer: Timer, case: Case) -> None:
    page = timer.page

    def upload() -> None:
        with page.expect_file_chooser() as chooser:
            page.get_by_test_id("stFileUploader").get_by_role("button", name="Upload").last.click()
        chooser.value.set_files(case.file)
        page.get_by_text(f"Read {case.n:,} rows").wait_for()

    timer.go("link", "Your data")
    start = time.perf_counter()
    upload()
    timer.times["Your data: upload"] = time.perf_counter() - start
    timer.go("tab", "Text")
    page.get_by_role("textbox", name="Model text").fill(tl.to_lavaan(case.model))
    timer.gesture("Your data: the verdict on a typed model", page.locator(".st-key-headline").click)
    timer.click("Your data: Misfit", "tab", "Misfit")
    timer.download("Your data: the report", "Report")
    *firsts, last = (page.locator(f"g.node[data-id='\"{name}\"'] .shape") for name in case.model.observed[:4])
    for node in firsts:
        node.click(force=True)
    timer.gesture("Your data: Why", lambda: last.click(force=True))
    timer.go("tab", "Find a model")
    timer.click("Your data: Find a model", "button", "Find a model")


def times(browser: Browser, url: str, case: Case) -> dict[str, float | None]:
    seed, observed = len(case.model.observed), case.model.observed  # a new forest for each case
    split = valid_split(observed[:2] + observed[-2:], observed)
    scenario = Scenario(case.model, tl.Settings(n=case.n, training_seed=seed), ("wishart",), split)
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        timer = Timer(context.new_page())
        timer.page.set_default_timeout(120_000)
        timer.page.goto(f"{url}?{urlencode(to_link(scenario))}")
        settle(timer.page)
        for part in (explore, classifier, experiments):
            part(timer)
        your_data(timer, case)
    return timer.times


if __name__ == "__main__":
    with chromium() as launched, serve() as server:
        time_by_size(functools.partial(times, launched, server.url))
