import json
import os
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.browser import chromium, chromium_path, serve, settle

expect.set_options(timeout=30_000)

CENTRE = """(svg, id) => {
    const node = [...svg.children].find((g) => g.dataset.id === id);
    const box = node.querySelector(".shape").getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""

# Lets a test cut the connection. Without its session's id, the next one is given a new session.
SOCKETS = """{
    const Socket = WebSocket;
    window.WebSocket = class extends Socket {
        constructor(url, protocols) {
            super(url, window.loseSession ? protocols.slice(0, 2) : protocols);
            window.socket = this;
        }
    };
}"""


class Visitor:
    """A page, with the gestures that the tests use."""

    def __init__(self, page):
        self.page = page

    def node(self, name):
        return self.page.locator(f"g.node[data-id={json.dumps(json.dumps(name))}] .shape").first

    def centre(self, name):
        # Each repaint replaces the nodes, so ask the diagram, which stays.
        self.node(name).wait_for()
        return self.page.locator("svg.diagram").first.evaluate(CENTRE, json.dumps(name))

    def click(self, *names):
        for name in names:
            self.page.mouse.click(*self.centre(name))

    def click_arrow(self, source, target):
        (x, y), (u, v) = self.centre(source), self.centre(target)
        self.page.mouse.click((x + u) / 2, (y + v) / 2)

    def drag(self, source, target):
        start, end = self.centre(source), self.centre(target) if isinstance(target, str) else target
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True).first

    def press(self, *labels):
        for label in labels:
            self.button(label).click()

    def tab(self, label):
        self.page.get_by_role("tab", name=label).click()
        self.settle()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option).first.click()
        self.settle()

    def download(self, label):
        with self.page.expect_download() as started:
            self.page.get_by_test_id("stDownloadButton").filter(has_text=label).get_by_role(
                "button"
            ).first.click()
        return started.value.path()

    def sees(self, text):
        expect(self.page.get_by_test_id("stMain").get_by_text(text).first).to_be_visible()

    def go(self, title):
        self.page.get_by_test_id("stHeader").get_by_role("link", name=title).click()
        self.settle()

    def slide(self, label, share):
        box = self.page.get_by_test_id("stSlider").filter(has_text=label)
        thumb = box.get_by_test_id("stSliderThumbValue").locator("..")
        track = thumb.locator("..").bounding_box()
        thumb.hover()
        self.page.mouse.down()
        self.page.mouse.move(track["x"] + share * track["width"], track["y"] + track["height"] / 2)
        self.page.mouse.up()

    def type(self, label, text):
        self.page.get_by_role("textbox", name=label).first.fill(text)
        self.page.keyboard.press("Tab")
        self.settle()

    def upload(self, name, table):
        file = {"name": name, "mimeType": "text/csv", "buffer": table.to_csv().encode()}
        self.page.locator("input[type=file]").set_input_files(file)
        self.sees(f"{name}. Read {len(table):,} rows")
        self.settle()

    def connection(self, is_up):
        state = expect(self.page.get_by_test_id("stApp"))
        check = state.to_have_attribute if is_up else state.not_to_have_attribute
        check("data-test-connection-state", "CONNECTED")

    @contextmanager
    def cut(self, lose_session=False):
        self.page.context.set_offline(True)
        self.page.evaluate("(lose) => { window.loseSession = lose; window.socket.close(); }", lose_session)
        self.connection(is_up=False)
        yield
        self.page.context.set_offline(False)
        self.connection(is_up=True)

    def reload(self):
        self.page.reload()
        self.settle()

    @property
    def link(self):
        self.settle()
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def settle(self):
        settle(self.page)

    @property
    def headline(self):
        self.settle()
        return self.page.locator(".st-key-headline").inner_text()


@pytest.fixture(scope="session")
def browser():
    if not chromium_path() and not os.environ.get("CI"):
        pytest.skip("Chromium is not on PATH, and CHROMIUM is not set")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser):
    with serve() as running:
        yield running


@pytest.fixture(scope="session")
def profile(browser):
    """Shared, so that Streamlit's scripts are compiled once. The app keeps nothing beyond one tab."""
    return browser.new_context()


@pytest.fixture
def visit(browser, profile, server):
    """Open a link in a new tab. Script errors and requests to other hosts fail the test."""
    pages, problems = [], []

    def open_(link="?methods=wishart", **options):
        page = browser.new_page(**options) if options else profile.new_page()
        pages.append(page)
        page.add_init_script(SOCKETS)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on(
            "request",
            lambda r: (
                r.url.startswith(("http://127.0.0.1", "blob:", "data:", "file:")) or problems.append(r.url)
            ),
        )
        page.goto(link if "://" in link else server.url + link)
        return Visitor(page if link.startswith("file:") else settle(page))

    yield open_
    for page in pages:
        problems += [found.inner_text() for found in page.get_by_test_id("stException").all()]
    for page in {*pages, *profile.pages}:
        page.close()
    profile.set_offline(False)
    assert not problems
