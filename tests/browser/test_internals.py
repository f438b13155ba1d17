"""What ui/runtime/streamlit_internals.py relies on, against a real server."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.browser import serve


@pytest.fixture
def url(browser):
    with serve(str(Path(__file__).with_name("internals_page.py"))) as running:
        yield running.url


def test_a_closed_tab_is_noticed_and_its_session_can_be_freed(visit, browser, url):
    with browser.new_context() as leaving:
        page = leaving.new_page()
        page.goto(url)
        expect(page.get_by_text("1 connected, 1 in memory")).to_be_visible()
        staying = visit(url)
        staying.sees("2 connected, 2 in memory")
    staying.settle()
    staying.press("Look")
    staying.sees("1 connected, 2 in memory")
    staying.press("Close the others")
    staying.settle()
    staying.press("Look")
    staying.sees("1 connected, 1 in memory")
    staying.sees("A container is a Container: True")


def test_an_upload_stays_off_disk_and_can_be_forgotten(visit, url):
    visitor = visit(url)
    file = {"name": "large.csv", "mimeType": "text/csv", "buffer": b"1" * 3_000_000}
    visitor.page.locator("input[type=file]").set_input_files(file)
    visitor.sees("3000000 bytes, 0 written to disk")
    visitor.sees("1 upload kept")
    visitor.press("Forget")
    visitor.sees("0 upload kept")


def test_a_new_session_learns_the_keys_of_the_browsers_widgets(visit, url):
    visitor = visit(url)
    visitor.sees("the browser had: []")
    with visitor.cut(lose_session=True):
        pass
    visitor.press("Look")
    visitor.sees("the browser had: ['a-switch']")
