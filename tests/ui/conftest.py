import concurrent.futures
import time

import pytest
from streamlit.testing.v1 import AppTest

from tetradlab.paths import APP_ROOT
from tetradlab.ui.runtime.jobs import SCHEDULER


class Page(AppTest):
    def settle(self):
        """Rerun until no background work is left."""
        deadline = time.monotonic() + 120
        while self.run().get("progress"):
            assert time.monotonic() < deadline
            # Background work pauses while a page runs, so let it finish first.
            concurrent.futures.wait([job.future for job in list(SCHEDULER._jobs.values())], timeout=10)
        assert not self.exception, self.exception
        return self

    def click(self, label):
        next(button for button in self.button if button.label == label).click()
        return self.settle()

    def choose(self, kind, label, value):
        return next(widget for widget in self.get(kind) if widget.label == label).set_value(value)

    def view(self, name):
        """Open a tab, by its label. AppTest has no gesture for that."""
        keys = self.session_state.store.keys
        self.session_state[next(key for widget, key in keys.items() if widget.startswith("tabs"))] = name
        return self.settle()

    @property
    def link(self):
        return {
            key: value if isinstance(value, str) else value[0] for key, value in self.query_params.items()
        }

    @property
    def words(self):
        kinds = (self.markdown, self.caption, self.error, self.info, self.success)
        texts = [element.value for kind in kinds for element in kind] + [
            e.proto.body for e in self.get("html")
        ]
        return " ".join(texts).replace("\\", "").replace("\u2060", "")


@pytest.fixture
def open_page():
    def open_(name, **link):
        page = Page(str(APP_ROOT / "pages" / f"{name}.py"), default_timeout=60)
        page.query_params.update({"distributions": "20", "weights": "10", "trees": "10"} | link)
        return page.settle()

    return open_
